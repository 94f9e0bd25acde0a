// The selected token or unit charges its target.
const [by] = holdTheLine.selected({ required: true });
const [target] = holdTheLine.targets({ required: true });
await holdTheLine.charge({ by, target });
