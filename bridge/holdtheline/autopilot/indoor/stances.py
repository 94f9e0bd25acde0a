"""Where a unit near the enemy should stand: what it could do from there, less what could be done to it."""

from itertools import compress
from math import inf
from typing import NamedTuple

from holdtheline.autopilot.indoor.appraisal import Appraiser, closest, longest_range
from holdtheline.autopilot.indoor.errands import Errand, enemy_units, is_free
from holdtheline.model import Point
from holdtheline.rulesets.indoor.charge import CHARGE
from holdtheline.rulesets.indoor.doors import hopeful
from holdtheline.rulesets.indoor.game import Figure, IndoorGame, gap
from holdtheline.rulesets.indoor.movement import MOVE
from holdtheline.rulesets.indoor.placement import within
from holdtheline.rulesets.indoor.turns import running

WARINESS = 0.4
"""How much a charge that it may suffer counts against what it can do now."""
PATIENCE = 30
"""Its wariness wears off over this many turns, or two autopilots would wait for each other for ever."""
EAGERNESS = 0.5
"""The points that an inch toward the enemy is worth, to a unit with nothing to attack from where it stands."""
STAND_OFF = 2
SHORT_MOVES = (3, 0.5)
"""For the foremost model. The others close up on it."""


class Outlook(NamedTuple):
    gain: float
    """Of its best volley or charge in this turn."""
    threat: float
    """Of the worst charge that it invites."""


def best_stance(appraiser: Appraiser, game: IndoorGame, errand: Errand, headway: float) -> Point | None:
    """The point to head for, which may be the errand's own goal; None to stand still."""
    wariness = WARINESS * max(0, 1 - running(game).turn / PATIENCE)

    def outlook(goal: Point | None) -> Outlook:
        there = _imagined(game, errand, goal) if goal else game
        return _outlook(appraiser, there, errand.unit, wariness, moved=goal is not None)

    path = errand.way.path
    onward = errand.goal if headway == inf else path.at(headway) if headway else None
    progress = {None: 0.0, onward: min(MOVE, headway)}
    outlooks = {goal: outlook(goal) for goal in progress}
    if outlooks[None].gain or outlooks[onward].threat:
        most = min(headway, path.length - STAND_OFF)
        progress |= {path.at(inches): inches for inches in SHORT_MOVES if inches < most}
    if outlooks[None].threat and (home := running(game).entries.get(running(game).side)):
        progress[home] = -MOVE

    def worth(goal: Point | None) -> float:
        gain, threat = outlooks.get(goal) or outlook(goal)
        return gain - threat + (0 if outlooks[None].gain else EAGERNESS * progress[goal])

    return max(progress, key=worth)


def _imagined(game: IndoorGame, errand: Errand, goal: Point) -> IndoorGame:
    """Roughly as a move would leave it: each model up to six inches along its own way, two abreast."""
    field, short = hopeful(game).field(goal), STAND_OFF if goal == errand.goal else 0
    paths = ((model, field.path(model.at)) for model in game.models(errand.unit))
    ways = enumerate(sorted(((model, path) for model, path in paths if path), key=lambda way: way[1].length))
    return game.with_tokens(
        *(
            model.but(at=path.at(max(0, min(MOVE, path.length - short - rank * model.radius))))
            for rank, (model, path) in ways
        )
    )


def _outlook(appraiser: Appraiser, game: IndoorGame, unit: str, wariness: float, *, moved: bool) -> Outlook:
    models = game.models(unit)
    reach = max(MOVE + CHARGE, longest_range(game, models))
    volley, threat, assaults = 0.0, 0.0, []
    for enemy in enemy_units(game, models[0].side):
        enemies, free = game.models(enemy), enemy not in game.locked
        model, foe = closest(models, enemies)
        if gap(model, foe) > reach:
            continue
        reaches = _lines_of_fire(game, models, enemies) if free else []
        volley = max(volley, appraiser.of_fire(game, reaches, enemy, moved=moved))
        if within(game, model, foe, CHARGE) and (gain := appraiser.of_charge(game, unit, enemy)) > 0:
            assaults.append(gain + appraiser.of_fire(game, reaches, enemy, moved=moved, then_charge=True))
        if wariness and is_free(game, enemy) and within(game, model, foe, MOVE + CHARGE):
            threat = max(threat, appraiser.of_threat(game, unit, enemy))
    waiting = Outlook(volley, wariness * threat)
    return Outlook(max(assaults), 0) if assaults and max(assaults) >= waiting.gain - waiting.threat else waiting


def _lines_of_fire(game: IndoorGame, models: list[Figure], enemies: list[Figure]) -> list[tuple[Figure, float]]:
    """The models that see an enemy, each with its range to the nearest."""
    seen = game.terrain.sight([model.at for model in models], [enemy.at for enemy in enemies]).tolist()
    return [
        (model, min(gap(model, enemy) for enemy in compress(enemies, row)))
        for model, row in zip(models, seen, strict=True)
        if any(row)
    ]
