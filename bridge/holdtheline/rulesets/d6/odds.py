"""The exact chance of each wound, through the hit, the head shot and the dodge."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from holdtheline.dice import DieCode
from holdtheline.dice.wild import FURTHER, Chances, added, at_most, first_throw, totals
from holdtheline.model import Json
from holdtheline.rulesets.common import Answers
from holdtheline.rulesets.d6.game import Skirmish
from holdtheline.rulesets.d6.plans import Attack, Victim
from holdtheline.rulesets.d6.shooting import bystanders
from holdtheline.rulesets.d6.wounds import LEVELS, WORST_FIRST

UNHURT: Chances = np.array([float(level == "none") for level in LEVELS])


@dataclass(frozen=True, slots=True)
class Odds:
    hit: float
    """Before any dodge."""
    levels: Chances
    """By the order of `LEVELS`. The first includes misses and dodges."""

    @property
    def outcomes(self) -> dict[str, float]:
        return dict(zip(LEVELS, np.maximum(self.levels, 0).tolist(), strict=True))

    def told(self) -> Json:
        return {"exact": True, "hit": min(1.0, self.hit), "outcomes": self.outcomes}


@lru_cache(maxsize=4096)
def wound_chances(damage: DieCode, resist: DieCode, drop: bool) -> Chances:
    resisted = totals(resist, drop)
    margins = np.convolve(totals(damage, drop), resisted[::-1])
    zero = len(resisted) - 1
    return np.add.reduceat(margins, [0, *(zero + floor for floor, _ in reversed(WORST_FIRST))])


def head_from(attack: Attack, drop: bool) -> int:
    """By default a wild 6 takes the head from this total up: it hits, or beats the parry more often than not."""
    if isinstance(attack.against, int):
        return attack.against
    return int(np.searchsorted(np.cumsum(totals(attack.against.rolled, drop)), 0.5))


def attack_odds(attack: Attack, victim: Victim | None, answers: Answers, drop: bool) -> Odds:
    if not attack.pool.rolled.dice:
        return Odds(0.0, UNHURT)
    settled, six = first_throw(attack.pool.rolled, drop)
    choice = answers.get("head") if attack.target else False
    start = head_from(attack, drop) if choice is None else 0 if choice else len(six)
    head = six * (np.arange(len(six)) >= start)
    body = added(settled, np.convolve(six - head, FURTHER))
    return _from_totals(attack, victim, body, head, dodging=answers.get("dodge", True), drop=drop)


def odds_of_six(attack: Attack, total: int, *, head: bool, drop: bool) -> Odds:
    """The wild die shows 6: with the head, or with the die thrown again."""
    certain, never = _certain(total), np.zeros(1)
    body, heads = (never, certain) if head else (np.convolve(certain, FURTHER), never)
    return _from_totals(attack, attack.target, body, heads, dodging=True, drop=drop)


def odds_of_hit(attack: Attack, victim: Victim, total: int, *, head: bool, dodging: bool, drop: bool) -> Odds:
    """The attack has hit with this total: with a dodge, or without."""
    body, heads = (np.zeros(1), _certain(total)) if head else (_certain(total), np.zeros(1))
    return _from_totals(attack, victim, body, heads, dodging=dodging, drop=drop)


def _certain(total: int) -> Chances:
    return np.append(np.zeros(total), 1.0)


def _from_totals(
    attack: Attack, victim: Victim | None, body: Chances, head: Chances, *, dodging: bool, drop: bool
) -> Odds:
    size = max(len(body), len(head))
    if isinstance(attack.against, int):
        hits = (np.arange(size) >= attack.against) * 1.0
    else:
        hits = at_most(totals(attack.against.rolled, drop), size)
    hit = float(body @ hits[: len(body)] + head @ hits[: len(head)])
    if not victim:
        return Odds(hit, UNHURT)
    lands = hits * at_most(totals(victim.dodge.rolled, drop), size) if dodging and victim.dodge else hits
    levels = UNHURT
    for chances, in_head in ((body, False), (head, True)):
        wounds = wound_chances(attack.harm.strength.rolled, attack.resisted_by(victim, head=in_head).rolled, drop)
        levels = levels + (chances @ lands[: len(chances)]) * (wounds - UNHURT)
    return Odds(hit, levels)


def odds(game: Skirmish, attack: Attack, answers: Answers) -> Json:
    """For the target, or for whoever is nearest to the point aimed at. A burst adds each of its `bystanders`."""
    drop, others = game.options.drop, bystanders(game, attack)
    told = attack_odds(attack, attack.target or next(iter(others), None), answers, drop).told()
    if attack.centre:
        told["bystanders"] = {other.id: attack_odds(attack, other, answers, drop).outcomes for other in others}
    return told
