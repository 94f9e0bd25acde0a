"""Each unit's wishes in each phase, best first. The first that the rules allow is played."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from math import dist

from holdtheline.autopilot.indoor.appraisal import Appraiser, against_door, priced
from holdtheline.autopilot.indoor.errands import Errand, closest, enemy_units
from holdtheline.autopilot.pilot import Wish
from holdtheline.geometry import Base
from holdtheline.model import Point
from holdtheline.refusal import Refused
from holdtheline.rulesets.indoor.aiming import RAPID_RANGE
from holdtheline.rulesets.indoor.charge import CHARGE, Charge, Strike, plan_charge
from holdtheline.rulesets.indoor.complexes import area_at
from holdtheline.rulesets.indoor.cover import in_room
from holdtheline.rulesets.indoor.doors import hopeful
from holdtheline.rulesets.indoor.game import Activity, Figure, IndoorGame, gap, half_or_more, some
from holdtheline.rulesets.indoor.lines import ahead
from holdtheline.rulesets.indoor.missions import HOLDING_REACH
from holdtheline.rulesets.indoor.movement import MOVE, Move, Run
from holdtheline.rulesets.indoor.placement import base, near, within
from holdtheline.rulesets.indoor.shooting import Shoot, plan_volley
from holdtheline.rulesets.indoor.turns import running

MOST_TARGETS = 4
CONTACT = 24
"""This near to the enemy, it weighs standing against advancing."""
STAND_OFF = 2
FILE = 0.7
"""The length of corridor that a model takes up in a close column."""
SHELTERS = [(heading, inches) for inches in (2.5, 5) for heading in range(0, 360, 45)]

FindErrand = Callable[[], Errand | None]
"""Finding the way is dear, and seldom needed outside the Movement phase."""


def moves(appraiser: Appraiser, game: IndoorGame, errand: Errand) -> Iterator[Wish]:
    unit, models = errand.unit, game.models(errand.unit)
    if errand.objective and any(near(game.terrain, Base(errand.goal, 0), base(m), HOLDING_REACH - 1) for m in models):
        return
    if errand.enemy and errand.way.length <= CONTACT and not errand.locked_door(game):
        here = _best_volley(game, unit)
        strung_out = running(game).turn % 2 and _is_strung_out(models, errand)
        forward = _prospect(appraiser, _advanced(game, errand), unit) if here or strung_out else 0
        if here and here >= forward:
            spot = _shelter(game, models, game.models(errand.enemy))
            yield from [("move", Move(by=unit, to=spot))] if spot else ()
            return
        if strung_out and not forward:
            yield "move", Move(by=unit, to=errand.way.path.at(1))
    yield from (("move", command) for command in toward(game, errand, Move))


def _is_strung_out(models: list[Figure], errand: Errand) -> bool:
    """Then it closes up every other turn, so as not to meet the enemy one model at a time."""
    return max(dist(model.at, errand.way.path.points[0]) for model in models) > 1 + FILE * len(models)


def _advanced(game: IndoorGame, errand: Errand) -> IndoorGame:
    """Roughly as a move would leave it: each model six inches along its own way, and none too near."""
    field = hopeful(game).field(errand.goal)
    paths = ((model, field.path(model.at)) for model in game.models(errand.unit))
    ways = enumerate(sorted(((model, path) for model, path in paths if path), key=lambda way: way[1].length))
    moved = (model.but(at=path.at(min(MOVE, path.length - STAND_OFF - rank / 2))) for rank, (model, path) in ways)
    return game.with_tokens(*moved).but(activity={errand.unit: Activity(halted=True)})


def _best_volley(game: IndoorGame, unit: str) -> float:
    return max((worth for worth, _ in _volleys(_in_phase(game, "shooting"), unit)), default=0.0)


def _prospect(appraiser: Appraiser, game: IndoorGame, unit: str) -> float:
    """The best that it could do in the rest of this turn."""
    game = _in_phase(game, "shooting")
    assaults = [
        gain + _volley(game, unit, enemy, then_charge=True)
        for gain, enemy in _charges(appraiser, game, unit)
        if within(game, *closest(game.models(unit), game.models(enemy)), CHARGE)
    ]
    return max([_best_volley(game, unit), *assaults])


def toward(game: IndoorGame, errand: Errand, kind: type[Move]) -> Iterator[Move]:
    unit, way = errand.unit, errand.way
    if target := errand.locked_door(game) or errand.enemy:
        yield kind(by=unit, target=target)
    else:
        yield kind(by=unit, to=errand.goal)
    # A locked door may lie beyond an untried one, and a lone model has to be told exactly where to stop.
    for share in (1, 0.9, 0.6, 0.3):
        place = way.path.at(share * min(way.path.length, MOVE))
        if spot := game.terrain.nearest_fit(place, game.models(unit)[0].radius, (), 1):
            yield kind(by=unit, to=spot)


def _shelter(game: IndoorGame, models: list[Figure], targets: list[Figure]) -> Point | None:
    """A place in a room from which it could go on shooting, unless moving would silence a heavy weapon."""
    heavy = any(weapon.type == "heavy" for model in models for _, weapon in game.arms(model))
    if heavy or half_or_more(in_room(game, model) for model in models):
        return None
    model, target = closest(models, targets)
    spots = (ahead(model.at, heading, inches) for heading, inches in SHELTERS)
    return next(
        (
            spot
            for spot in spots
            if CHARGE < dist(spot, target.at) <= RAPID_RANGE
            and area_at(game, spot).kind == "room"
            and game.terrain.clear(model.at, spot)
            and game.terrain.sees(spot, target.at)
        ),
        None,
    )


def _in_phase(game: IndoorGame, phase: str) -> IndoorGame:
    """For asking the rules what a later phase of this turn would allow."""
    return game.but(fight=running(game).but(phase=phase))


def _by_distance(game: IndoorGame, unit: str, most: float) -> list[str]:
    models = game.models(unit)
    gaps = ((gap(*closest(models, game.models(enemy))), enemy) for enemy in enemy_units(game, models[0].side))
    return [enemy for inches, enemy in sorted(gaps) if inches <= most]


def _volley(game: IndoorGame, unit: str, target: str, *, then_charge: bool = False) -> float:
    with suppress(Refused):
        volley = plan_volley(game, Shoot(by=unit, target=target, then_charge=then_charge))
        return priced(volley.worth, game.models(target))
    return 0.0


def _volleys(game: IndoorGame, unit: str) -> list[tuple[float, str]]:
    """The worth of firing at each unit that it can hurt, best first."""
    longest = max((weapon.range for model in game.models(unit) for _, weapon in game.arms(model)), default=0)
    worths = ((_volley(game, unit, enemy), enemy) for enemy in _by_distance(game, unit, longest + 1))
    return sorted(islice((each for each in worths if each[0] > 0), MOST_TARGETS), reverse=True)


def _charges(appraiser: Appraiser, game: IndoorGame, unit: str) -> list[tuple[float, str]]:
    """The units in reach that are worth charging, best first. With no gun that can hurt one, any charge is."""
    found = []
    for enemy in _by_distance(game, unit, 2 * CHARGE if game.options.mixed else CHARGE + 1):
        gain = appraiser.of_charge(game, unit, enemy)
        if gain > 0 or some(game.models(unit), "feeding") or not appraiser.of_fire(game, unit, enemy, 1):
            found.append((gain, enemy))
    return sorted(found, reverse=True)


def _may_charge(game: IndoorGame, unit: str, target: str) -> bool:
    with suppress(Refused):
        return bool(plan_charge(_in_phase(game, "assault"), Charge(by=unit, target=target)))
    return False


def shots(appraiser: Appraiser, game: IndoorGame, unit: str, find_errand: FindErrand) -> Iterator[Wish]:
    volleys = _volleys(game, unit)
    best = volleys[0][0] if volleys else 0.0
    for gain, enemy in _charges(appraiser, game, unit):
        if gain + _volley(game, unit, enemy, then_charge=True) >= best and _may_charge(game, unit, enemy):
            yield "shoot", Shoot(by=unit, target=enemy, then_charge=True)
            return
    yield from (("shoot", Shoot(by=unit, target=enemy)) for _, enemy in volleys)
    errand = find_errand() if game.options.mixed or _any_locked(game) else None
    if errand and (door := errand.locked_door(game)):
        fire, blows = against_door(game, unit, door)
        batters = blows > fire and errand.way.path.length <= CHARGE
        yield from [("shoot", Shoot(by=unit, target=door, then_charge=batters))] if fire else ()
    elif errand and game.options.mixed and errand.way.length > CHARGE + 1:
        yield from (("run", command) for command in toward(game, errand, Run))


def charges(appraiser: Appraiser, game: IndoorGame, unit: str, find_errand: FindErrand) -> Iterator[Wish]:
    yield from (("charge", Charge(by=unit, target=enemy)) for _, enemy in _charges(appraiser, game, unit))
    errand = find_errand() if _any_locked(game) else None
    if errand and (door := errand.locked_door(game)) and against_door(game, unit, door)[1]:
        yield "charge", Charge(by=unit, target=door)
        yield "strike", Strike(by=unit, target=door)


def _any_locked(game: IndoorGame) -> bool:
    return any(door.state == "locked" for door in game.doors.values())
