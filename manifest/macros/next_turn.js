// Passes to the next turn or phase.
await holdTheLine.end_turn();
