"""Is this fight fair? The question, and its answer."""

from typing import Any

from pydantic import Field

from holdtheline.model import Model, Name

MOST_RUNS = 1_000_000
MOST_RUNS_AT_A_TABLE = 10_000
MOST_TURNS = 1_000
MOST_VALUES = 8
DEFAULT_TURNS = 50


class Compare(Model):
    """One option, and the values to set side by side."""

    option: Name
    values: tuple[Any, ...] = Field(min_length=1, max_length=MOST_VALUES)


class Simulate(Model):
    """Play a table's game out many times by autopilot, from where it stands. The game itself does not change.

    Gives a `Report`, or with `compare` a `Comparison`. Meanwhile `simulating` notifications tell `done` of `total`.
    """

    table: Name | None = None
    runs: int = Field(default=200, ge=1, le=MOST_RUNS_AT_A_TABLE)
    turns: int = Field(default=DEFAULT_TURNS, ge=1, le=MOST_TURNS)
    """The cap on rounds or game turns, which stands in for the clock."""
    seed: int | None = None
    compare: Compare | None = None
    seconds: float = Field(default=60, gt=0, le=600)
    """After this long it stops, and reports the fights played so far."""


class Estimate(Model):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float


class Report(Model):
    runs: int
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate
    length: Estimate
    """In rounds or game turns."""
    capped: int
    """The fights that the cap on turns ended."""
    losses: dict[str, Estimate]
    """By side, the tokens put out of action in one fight."""
    strength: dict[str, int]
    """By side, the tokens at the start."""
    turns: int
    seed: int
    value: Any = None
    """Of the option compared."""


class Comparison(Model):
    option: str
    reports: tuple[Report, ...]
