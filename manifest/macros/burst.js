// The selected token fires a burst at its target.
const [by] = holdTheLine.selected({ required: true });
const [target] = holdTheLine.targets({ required: true });
await holdTheLine.shoot({ by, target, auto: true });
