"""The chain of an attack written again with icepool's exact fractions, sharing nothing with the engine."""

from functools import cache

import icepool
from icepool import d6

DEPTH = 14
FLOORS = {"dead": 16, "mortally_wounded": 13, "incapacitated": 9, "wounded": 4, "stunned": 0}
LEVELS = [*FLOORS, "none"]


def level(margin):
    return next((name for name, floor in FLOORS.items() if margin >= floor), "none")


def first_throw(dice, pips, drop):
    """The total so far, and whether the wild die shows 6."""

    def given(wild):
        if wild == 1 and drop:
            rest = d6.highest(dice - 1, drop=1) if dice > 2 else icepool.Die([0])
        else:
            rest = (dice - 1) @ d6 + wild
        return rest.map(lambda total: (total + pips, wild == 6))

    return d6.map(given)


@cache
def wild(dice, pips=0, drop=True):
    if dice <= 0:
        return icepool.Die([0])
    further = d6.explode(depth=DEPTH)
    return first_throw(dice, pips, drop).map(lambda total, six: total + further if six else total, star=True)


def attack(skill, against, damage, resist, *, dodge=0, head_from=None, pips=0, drop=True):
    """`against` is a number or a die. A wild 6 takes the head from the total `head_from` up."""
    further = d6.explode(depth=DEPTH)
    against = icepool.Die([against])

    def settle_six(total, six):
        if six and head_from is not None and total >= head_from:
            return total, True
        return (total + further).map(lambda more: (more, False)) if six else (total, False)

    totals = first_throw(skill, pips, drop).map(settle_six, star=True)
    wounds = [(wild(damage, 0, drop) - wild(resist - head, 0, drop)).map(level) for head in (False, True)]
    dodges = wild(dodge, 0, drop)
    hit, outcomes = 0, dict.fromkeys(LEVELS, 0)
    landed = [0, 0]
    for (total, head), chance in zip(totals.outcomes(), totals.probabilities(), strict=True):
        hits = chance * against.probability("<=", total)
        hit += hits
        landed[head] += hits * dodges.probability("<=", total)
    for name in LEVELS:
        outcomes[name] = sum(landed[head] * wounds[head].probability(name) for head in (0, 1))
    outcomes["none"] += 1 - sum(landed)
    return {"hit": float(hit), "outcomes": {name: float(chance) for name, chance in outcomes.items()}}
