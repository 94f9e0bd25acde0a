// The selected token attacks its target: a blow if it can strike one, or else a shot.
const [by] = holdTheLine.selected({ required: true });
const [target] = holdTheLine.targets({ required: true });
const { actions } = await holdTheLine.legal({ by, target });
const canStrike = actions.some((action) => action.legal && action.method === "strike");
await holdTheLine[canStrike ? "strike" : "shoot"]({ by, target });
