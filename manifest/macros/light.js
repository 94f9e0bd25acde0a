// Sets the light of the whole map.
const light = await holdTheLine.choose(holdTheLine.say("macro.light"), ["bright", "dim", "dark"]);
if (light) await holdTheLine.edit({ map: { light } });
