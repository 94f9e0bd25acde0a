"""Die codes, the source of faces and exact distributions."""

from holdtheline.dice.source import FACES, Dice, LiveDice, SeededDice

__all__ = ["FACES", "Dice", "LiveDice", "SeededDice"]
