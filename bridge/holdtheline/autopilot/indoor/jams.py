"""Units that mingle in a corridor block each other. So they queue, or failing that shuffle on by turns or back out."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import dist, inf

from holdtheline.autopilot.indoor.errands import Errand
from holdtheline.autopilot.indoor.tactics import toward
from holdtheline.autopilot.pilot import Wish
from holdtheline.autopilot.routes import patrol
from holdtheline.geometry import Base
from holdtheline.refusal import Refused
from holdtheline.rulesets.indoor.charge import CHARGE
from holdtheline.rulesets.indoor.complexes import area_at
from holdtheline.rulesets.indoor.game import Figure, IndoorGame, gap, some
from holdtheline.rulesets.indoor.movement import MOVE, Move, plan_move, preview_march
from holdtheline.rulesets.indoor.placement import meeting
from holdtheline.rulesets.indoor.turns import running, units_of

HAMPERED = 3
CRAWL = 0.5
"""A unit whose models average less than this in a move has got nowhere."""
JOSTLING = 0.75
ELBOW_ROOM = 1.25


def in_the_way(game: IndoorGame, errand: Errand, yet_to_move: Sequence[str]) -> list[Figure]:
    """The friends in corridors nearby that it should keep behind. It squeezes past to an objective or a combat."""
    models = game.models(errand.unit)
    joining = game.locked if errand.way.length <= MOVE + CHARGE else frozenset()
    return [
        friend
        for unit in units_of(game, models[0].side)
        if not (errand.objective or unit in yet_to_move or unit in joining or some(game.models(unit), "sentry_gun"))
        for friend in game.models(unit)
        if dist(friend.at, errand.way.path.points[0]) < 2 * MOVE and area_at(game, friend.at).kind == "corridor"
    ]


def headway(game: IndoorGame, errand: Errand, friends: Sequence[Figure]) -> float:
    """How far its foremost model can go before it meets one of these; infinite if this move meets none."""
    radius, path = game.models(errand.unit)[0].radius, errand.way.path.cut(MOVE)
    start, onward = path.points[0], path.at(ELBOW_ROOM)
    meetings = (
        meeting(game.terrain, path, Base(friend.at, friend.radius + ELBOW_ROOM), radius)
        for friend in friends
        if dist(friend.at, onward) < dist(friend.at, start)
    )
    return min((inches for inches in meetings if inches is not None), default=inf)


def untangling(
    game: IndoorGame, units: list[str], sent: Container[str], errand_of: Callable[[str], Errand | None]
) -> Iterator[Wish]:
    """Each of these moves is known to cover ground, so they come to an end with the units' six inches."""
    for unit in _tangled(game, units, sent, HAMPERED):
        errand = errand_of(unit)
        moves = islice(toward(game, errand, Move), 1) if errand and errand.way.length > MOVE / 2 else ()
        yield from (("move", move) for move in moves if _covers_ground(game, unit, move))
    battle = running(game)
    home = [battle.entries[battle.side]] if battle.entries and battle.turn % 3 else []
    for unit in _tangled(game, units, sent, CRAWL):
        retreats = (Move(by=unit, to=goal) for goal in [*home, *patrol(game, battle.turn)])
        yield from (("move", move) for move in retreats if _covers_ground(game, unit, move))


def _tangled(game: IndoorGame, units: list[str], sent: Container[str], inches: float) -> list[str]:
    """Those side by side whose models have averaged less than this, though one of them was sent all the way."""
    free = [unit for unit in units if not game.did(unit).halted and not some(game.models(unit), "sentry_gun")]
    slow = [unit for unit in free if sum(game.did(unit).walked.values()) < inches * len(game.models(unit))]
    pairs = ((one, other) for one in slow if one in sent for other in slow if other != one)
    return list(dict.fromkeys(unit for pair in pairs if _mingled(game, *pair) for unit in pair))


def _mingled(game: IndoorGame, one: str, other: str) -> bool:
    return any(gap(a, b) < JOSTLING for a in game.models(one) for b in game.models(other))


def _covers_ground(game: IndoorGame, unit: str, move: Move) -> bool:
    with suppress(Refused):
        places = preview_march(game, plan_move(game, move)).places
        return sum(dist(game.tokens[name].at, at) for name, at in places.items()) >= CRAWL * len(game.models(unit))
    return False
