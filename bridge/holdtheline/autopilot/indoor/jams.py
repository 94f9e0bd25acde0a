"""Two units that have mingled in a corridor block each other. They shuffle on by turns, or else back out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from math import dist

from holdtheline.autopilot.indoor.errands import Errand
from holdtheline.autopilot.indoor.tactics import toward
from holdtheline.autopilot.pilot import Wish
from holdtheline.autopilot.routes import patrol
from holdtheline.refusal import Refused
from holdtheline.rulesets.indoor.game import IndoorGame, gap
from holdtheline.rulesets.indoor.movement import MOVE, Move, plan_move, preview_march
from holdtheline.rulesets.indoor.turns import running

HAMPERED = 3
CRAWL = 0.5
"""A unit whose models average less than this in a move has got nowhere."""
JOSTLING = 0.75


def untangling(game: IndoorGame, units: list[str], errand_of: Callable[[str], Errand | None]) -> Iterator[Wish]:
    """Each of these moves is known to cover ground, so they come to an end with the units' six inches."""
    for unit in _tangled(game, units, HAMPERED):
        errand = errand_of(unit)
        moves = islice(toward(game, errand, Move), 1) if errand and errand.way.length > MOVE / 2 else ()
        yield from (("move", move) for move in moves if _covers_ground(game, unit, move))
    battle = running(game)
    home = [battle.entries[battle.side]] if battle.entries and battle.turn % 3 else []
    for unit in _tangled(game, units, CRAWL):
        retreats = (Move(by=unit, to=goal) for goal in [*home, *patrol(game, battle.turn)])
        yield from (("move", move) for move in retreats if _covers_ground(game, unit, move))


def _tangled(game: IndoorGame, units: list[str], inches: float) -> Iterable[str]:
    """Those side by side that were both sent somewhere, and whose models have averaged less than this."""
    sent = [unit for unit in units if unit in game.activity and not game.did(unit).halted]
    slow = [unit for unit in sent if sum(game.did(unit).walked.values()) < inches * len(game.models(unit))]
    return dict.fromkeys(unit for pair in combinations(slow, 2) if _mingled(game, *pair) for unit in pair)


def _mingled(game: IndoorGame, one: str, other: str) -> bool:
    return any(gap(a, b) < JOSTLING for a in game.models(one) for b in game.models(other))


def _covers_ground(game: IndoorGame, unit: str, move: Move) -> bool:
    with suppress(Refused):
        places = preview_march(game, plan_move(game, move)).places
        return sum(dist(game.tokens[name].at, at) for name, at in places.items()) >= CRAWL * len(game.models(unit))
    return False
