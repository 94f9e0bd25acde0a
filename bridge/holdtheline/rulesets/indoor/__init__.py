"""Squads inside a complex, on the fifth edition's infantry game."""
