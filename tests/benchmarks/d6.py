"""The exact odds of a `d6` shot beside dyce, and the rules' own cost in a crowd."""

from collections.abc import Iterator

from dyce import H, P

from holdtheline.dice import SeededDice, wild
from holdtheline.rulesets.common import Action
from holdtheline.rulesets.d6 import RULESET, odds
from holdtheline.rulesets.d6.commands import Shoot
from holdtheline.rulesets.d6.wounds import LEVELS, wound_level
from tests.benchmarks.measure import Row, median_ms
from tests.rulesets.d6.fights import foe, marine, skirmish

SHOT = Shoot(by="marine", target="foe")
DEPTH = 12


def dyce_wild(dice):
    """A roll's totals, built with dyce's own operators and weighed in whole numbers."""
    again = H(6)
    for _ in range(DEPTH):
        again = mixed([*(H([face]) for face in range(1, 6)), again + 6])
    others = (dice - 1) @ H(6)
    fumble = ((dice - 1) @ P(6)).h(slice(-1))
    return mixed([fumble, *(others + face for face in range(2, 6)), others + 6 + again])


def mixed(equally_likely):
    common = max(each.total for each in equally_likely)
    counts = {}
    for each in equally_likely:
        for outcome, count in each.items():
            counts[outcome] = counts.get(outcome, 0) + count * (common // each.total)
    return H(counts)


def dyce_shot(pools):
    """5D against 15, a 3D dodge, then 4D against 5D, with no head shot."""
    attack, dodge, damage = pools[5], pools[3], pools[4]
    hits = H({total: count for total, count in attack.items() if total >= 15})
    lands = hits.ge(dodge)[True] / (attack.total * dodge.total)
    margins = damage - pools[5]
    outcomes = dict.fromkeys(LEVELS, 0.0) | {"none": 1 - lands}
    for margin, count in margins.items():
        outcomes[wound_level(margin)] += lands * count / margins.total
    return outcomes


def forget():
    for cached in (wild._plain, wild._without_highest, wild.first_throw, wild.totals, odds.wound_chances):
        cached.cache_clear()


def odds_rows():
    game = skirmish().table.game
    plan = RULESET.verbs["shoot"].plan(game, SHOT)

    def ours():
        return odds.odds(game, plan, {"head": False})["outcomes"]

    def all_pools():
        return {dice: dyce_wild(dice) for dice in (3, 4, 5)}

    pools = all_pools()
    theirs = dyce_shot(pools)
    assert all(abs(ours()[level] - theirs[level]) < 1e-9 for level in LEVELS)
    job = "Exact odds of a whole D6 shot"
    yield Row(f"{job}, each pool's totals kept", median_ms(ours), median_ms(lambda: dyce_shot(pools)), "dyce", 10, True)
    cold = median_ms(ours, reset=forget)
    yield Row(f"{job}, nothing kept", cold, median_ms(lambda: dyce_shot(all_pools()), 15), "dyce", 10, True)


def shot_among(count):
    crowd = [foe((30 + 3 * (number % 20), 3 * (number // 20)), f"extra{number}") for number in range(count - 2)]
    game, source = skirmish(marine(), foe(), *crowd).table.game, SeededDice(1)

    def shots():
        for _ in range(20):
            RULESET.perform(Action(game, source), "shoot", RULESET.verbs["shoot"].plan(game, SHOT))

    return median_ms(shots) / 20


def rows() -> Iterator[Row]:
    yield from odds_rows()
    yield Row("The rules of a D6 shot among 120 tokens", shot_among(120), shot_among(12), "12 tokens", 1.5)
