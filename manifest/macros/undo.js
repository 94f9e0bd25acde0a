// Takes back the last action.
await holdTheLine.undo();
