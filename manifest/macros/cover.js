// The selected token shoots its target, with the cover that the GM sets in place of the map's.
const [by] = holdTheLine.selected({ required: true });
const [target] = holdTheLine.targets({ required: true });
const cover = await holdTheLine.choose(holdTheLine.say("macro.cover"), ["none", "light", "heavy"]);
if (cover) await holdTheLine.shoot({ by, target, overrule: { cover } });
