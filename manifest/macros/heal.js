// Clears the wounds of the selected tokens.
for (const target of holdTheLine.selected({ required: true })) await holdTheLine.heal({ target });
