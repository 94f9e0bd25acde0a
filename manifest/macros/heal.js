// Clears the wounds of the selected tokens.
const { ruleset } = await holdTheLine.state();
for (const target of holdTheLine.selected({ required: true })) {
  if (ruleset === "d6") {
    await holdTheLine.heal({ target });
  } else {
    await holdTheLine.mark({ target, condition: "dead", on: false });
    await holdTheLine.edit({ tokens: [{ id: target, wounds: 0 }] });
  }
}
