// Starts the fight, or ends the one that is running.
const { started } = await holdTheLine.tracker();
await (started ? holdTheLine.end() : holdTheLine.start());
