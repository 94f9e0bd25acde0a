"""Die codes, the source of faces and exact distributions."""

from holdtheline.dice.code import NO_DICE, DieCode
from holdtheline.dice.source import FACES, Dice, LiveDice, SeededDice

__all__ = ["FACES", "NO_DICE", "Dice", "DieCode", "LiveDice", "SeededDice"]
