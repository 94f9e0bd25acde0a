"""What a volley or a combat is worth, in points of the enemy's list, by the rules' own expected wounds."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import replace
from statistics import fmean

from holdtheline.autopilot.memory import Memory
from holdtheline.rulesets.indoor.aiming import range_of, shots_of
from holdtheline.rulesets.indoor.attacks import AUTOMATIC, shot, to_hit_shooting
from holdtheline.rulesets.indoor.combat import Engagement, blows, steps, strikes
from holdtheline.rulesets.indoor.complexes import inside
from holdtheline.rulesets.indoor.cover import sheltered
from holdtheline.rulesets.indoor.doors import door_defence
from holdtheline.rulesets.indoor.game import Activity, Figure, IndoorGame, every
from holdtheline.rulesets.indoor.saves import Defence, defence_of, expected

UNPRICED = 10
"""The points of a model whose profile gives none."""
CAUTION = 0.9
"""How much its own losses count against the enemy's."""
JOINING = 0.2
"""Likewise against a unit that is already locked, whose blows fall on a friend otherwise."""
LATER_ROUNDS = 1.5
"""How long a combat is expected to last after its first round."""
MOST_ENGAGED = 8
"""About as many of a unit as get to strike among walls."""


def price_of_wound(models: Sequence[Figure]) -> float:
    return fmean((model.profile.points or UNPRICED) / model.profile.w for model in models)


def priced(wounds: float, models: Sequence[Figure]) -> float:
    """Wounds beyond those that the unit has left are worth nothing."""
    return min(wounds, sum(model.wounds_left for model in models)) * price_of_wound(models)


def losses(game: IndoorGame, combat: Engagement, holding: Set[str]) -> dict[str, float]:
    """The points that each unit can expect to lose in a round. Its dice thin out with its losses at earlier steps."""
    wounds = {unit: sum(model.wounds_left for model in game.models(unit)) for unit in combat.units}
    lost = dict.fromkeys(combat.units, 0.0)
    for _, step in steps(blows(game, combat, holding)):
        left = {unit: max(0.0, 1 - lost[unit] / wounds[unit]) for unit in lost}
        for blow in step:
            lost[blow.target] += left[blow.by] * blow.dice * expected(blow.attack, combat.defences[blow.target])
    return {unit: priced(lost[unit], game.models(unit)) for unit in lost}


def margin(game: IndoorGame, lost: dict[str, float], side: str, caution: float = 1) -> float:
    return sum(points * (-caution if game.models(unit)[0].side == side else 1) for unit, points in lost.items())


def _kit(models: Sequence[Figure]) -> Hashable:
    return tuple((model.id, model.wounds, model.conditions) for model in models)


class Appraiser:
    def __init__(self) -> None:
        self._memory = Memory()

    def of_charge(self, game: IndoorGame, unit: str, target: str) -> float:
        """What the combat gains, if the target holds the line or fights as suits it best."""
        chargers, targets = game.models(unit), game.models(target)
        free = target not in game.locked
        covered = free and not every(chargers, "assault_grenades") and sheltered(game, targets)
        may_hold = free and inside(game, targets)
        caution = CAUTION if free else JOINING
        key = "charge", _kit(chargers), _kit(targets), covered, may_hold, caution
        return self._memory.recall(key, _charge, game, unit, target, covered, may_hold, caution)

    def of_fire(self, game: IndoorGame, unit: str, target: str, reach: int) -> float:
        """If every model stood still, that many inches from a target in the open."""
        models, targets = game.models(unit), game.models(target)

        def work_out() -> float:
            return priced(_fire(game, models, defence_of(target, targets), reach), targets)

        return self._memory.recall(("fire", _kit(models), _kit(targets), reach), work_out)


def _charge(game: IndoorGame, unit: str, target: str, covered: bool, may_hold: bool, caution: float) -> float:
    game = game.but(activity={unit: Activity(charged=target)})
    pairs = ((unit, target), (target, unit))
    opponents = {model.id: other for own, other in pairs for model in game.models(own)[:MOST_ENGAGED]}
    defences = {name: defence_of(name, game.models(name)) for name in (unit, target)}
    combat = Engagement((unit, target), opponents, defences, frozenset([target] * covered), {})
    choices = [set(), {target}] if may_hold else [set[str]()]
    side = game.models(unit)[0].side
    first = min(margin(game, losses(game, combat, holding), side, caution) for holding in choices)
    later = losses(game.but(activity={}), replace(combat, in_cover=frozenset()), set())
    return first + LATER_ROUNDS * margin(game, later, side, caution)


def _fire(game: IndoorGame, models: Sequence[Figure], defence: Defence, reach: float) -> float:
    def best(model: Figure) -> float:
        hit, strength = to_hit_shooting(model.profile.bs), model.profile.s
        return max(
            (
                shots_of(weapon, reach) * expected(shot(name, weapon, strength, hit, reach), defence)
                for name, weapon in game.arms(model)
                if weapon.is_gun and "barrage" not in weapon.rules and range_of(model, weapon, False) >= reach
            ),
            default=0.0,
        )

    return sum(best(model) for model in models if model.profile.bs)


def against_door(game: IndoorGame, unit: str, door: str) -> tuple[float, float]:
    """The hits that would break it: from the unit's guns at close range, and from its blows."""
    models, defence = game.models(unit), door_defence(game, door)

    def best_blow(model: Figure) -> float:
        ways = strikes(game, model, AUTOMATIC, defence)
        return max((dice * expected(attack, defence) for attack, dice, _ in ways), default=0.0)

    return _fire(game, models, defence, 1), sum(map(best_blow, models[:MOST_ENGAGED]))
