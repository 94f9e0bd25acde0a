// Checks each side's army list.
const { tokens } = await holdTheLine.state();
for (const side of new Set(tokens.map((token) => token.side))) {
  const { points, faults } = await holdTheLine.check_list({ side });
  const verdict = faults.map(({ key, values }) => holdTheLine.say(key, values)).join(" ");
  holdTheLine.notify(
    holdTheLine.say(verdict ? "ui.list.faulty" : "ui.list.legal", {
      side,
      points,
      verdict,
    }),
  );
}
