"""The exact chance of each way in which one unit can be left by the dice thrown at it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import comb, prod

from holdtheline.rulesets.common import NotExact
from holdtheline.rulesets.indoor.attacks import Attack, Harm, Pool
from holdtheline.rulesets.indoor.saves import Defence, Group, Health, allocate, expected, suffer

NEGLIGIBLE = 1e-17
"""A case as unlikely as this is lost in a float's rounding anyway."""
MOST_DICE = 1_000
MOST_WORK = 600_000
"""In cases added up, for one question. It keeps a table's answer quick."""
ALLOCATION_WORK = 150
PLACE = 1 << 16

Counts = dict[int, float]
"""The chance of each tally. A tally is one number whose digits, in base `PLACE`, count each kind of result."""
Left = tuple[int, ...]
"""The wounds left to each model of a group."""
State = tuple[Left, ...]
"""Of each group of a unit."""
Dice = tuple[tuple[Attack, int], ...]
Chances = Mapping[Harm, float]


class Budget:
    def __init__(self) -> None:
        self._left = MOST_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise NotExact

    def combined(self, one: Counts, other: Counts) -> Counts:
        """The tallies of two independent throws together."""
        self.spend(len(one) * len(other))
        both: Counts = defaultdict(float)
        for first, chance in one.items():
            for second, times in other.items():
                if (product := chance * times) > NEGLIGIBLE:
                    both[first + second] += product
        return both

    def thrown(self, dice: Iterable[tuple[Sequence[float], int]]) -> Counts:
        """For so many dice, each with its chance of each kind of result."""
        counts = {0: 1.0}
        for chances, number in dice:
            if number > MOST_DICE:
                raise NotExact
            kinds = tuple((PLACE**kind, chance) for kind, chance in enumerate(chances) if chance)
            self.spend(comb(number + len(kinds), len(kinds)))
            counts = self.combined(counts, _multinomial(kinds, max(0.0, 1 - sum(chances)), number))
        return counts


@lru_cache(maxsize=2048)
def _multinomial(kinds: tuple[tuple[int, float], ...], nothing: float, dice: int) -> Counts:
    if not kinds:
        return {0: nothing**dice}
    (place, chance), counts = kinds[0], {}
    for count in range(dice + 1):
        ways = comb(dice, count) * chance**count
        for rest, times in _multinomial(kinds[1:], nothing, dice - count).items():
            counts[count * place + rest] = ways * times
    return counts


def _spelt(tally: int, kinds: Sequence[Harm]) -> list[Harm]:
    return [harm for kind, harm in enumerate(kinds) for _ in range(tally // PLACE**kind % PLACE)]


@lru_cache(maxsize=1024)
def _wounding(attack: Attack, toughness: int) -> Chances:
    """For one die."""
    chances: dict[Harm, float] = defaultdict(float)
    for chance, face, wounded in attack.to_wound(toughness).outcomes():
        if wounded:
            chances[attack.harm_on(face)] += attack.hit.chance * chance
    return chances


class GroupLosses:
    """Identical models. Once a wound is theirs, only how badly it would hurt tells it from another."""

    def __init__(self, group: Group, health: Health, budget: Budget) -> None:
        self.group = group
        self.start: Left = tuple(health[model] for model in group.models)
        self._budget = budget
        self._severities: dict[Harm, Left] = {}
        self._after_one: dict[tuple[Left, Harm], Left] = {}

    def under(self, left: Left, dice: Sequence[tuple[Chances, int]]) -> dict[Left, float]:
        """For so many dice, each with its chance of each wound before saves."""
        # The deadliest come first, as they do when wounds are suffered together.
        severities = sorted({self._severity(harm): harm for chances, _ in dice for harm in chances}.items())

        def unsaved(chances: Chances, severity: Left) -> float:
            alike = (harm for harm in chances if self._severity(harm) == severity)
            return sum(chances[harm] * self.group.hide.chance_unsaved(harm) for harm in alike)

        counts = self._budget.thrown(([unsaved(chances, s) for s, _ in severities], n) for chances, n in dice)
        after: dict[Left, float] = defaultdict(float)
        reached = {0: left}
        for tally, chance in counts.items():
            after[self._reach(reached, tally, [harm for _, harm in severities])] += chance
        return after

    def _reach(self, reached: dict[int, Left], tally: int, kinds: Sequence[Harm]) -> Left:
        """From the nearest smaller tally that is known, one wound at a time."""
        wounds = []
        while tally not in reached:
            last = (tally.bit_length() - 1) // (PLACE.bit_length() - 1)
            wounds.append((tally, kinds[last]))
            tally -= PLACE**last
        left = reached[tally]
        for larger, harm in reversed(wounds):
            if (left, harm) not in self._after_one:
                health = suffer(self.group, dict(zip(self.group.models, left, strict=True)), [harm])
                self._after_one[left, harm] = tuple(health.values())
            left = reached[larger] = self._after_one[left, harm]
        return left

    def _severity(self, harm: Harm) -> Left:
        """What it would leave of two such models, had they wounds to spare."""
        if harm not in self._severities:
            health = dict.fromkeys("ab", 1 if max(self.start) <= 1 else 10)
            self._severities[harm] = tuple(suffer(Group(("a", "b"), self.group.hide), health, [harm]).values())
        return self._severities[harm]


class Losses:
    """A unit, with wounds allocated as its owner would by default."""

    def __init__(self, defence: Defence, health: Health, budget: Budget) -> None:
        self.defence = defence
        self._budget = budget
        self._groups = {group: GroupLosses(group, health, budget) for group in defence.groups}
        self.start: State = tuple(losses.start for losses in self._groups.values())
        self._under: dict[tuple[State, Dice], dict[State, float]] = {}
        self._allocated: dict[tuple[State, tuple[Harm, ...], int], dict[State, float]] = {}
        self._shares: dict[tuple[int, Left, tuple[tuple[Harm, int], ...]], dict[Left, float]] = {}

    def health(self, state: State) -> dict[str, int]:
        models = (model for group in self.defence.groups for model in group.models)
        return dict(zip(models, (wounds for left in state for wounds in left), strict=True))

    def casualties(self, states: Mapping[State, float]) -> list[float]:
        """The chance of losing no model, one, two and so on."""
        chances = [0.0] * (1 + sum(map(len, self.start)))
        for state, chance in states.items():
            chances[sum(left.count(0) for left in state)] += chance
        return chances

    def under(self, state: State, dice: Dice) -> dict[State, float]:
        if (state, dice) not in self._under:
            self._under[state, dice] = (self._wrecked if self.defence.armour else self._wounded)(state, dice)
        return self._under[state, dice]

    def saving(self, state: State, dice: Sequence[tuple[Chances, int]]) -> dict[State, float]:
        """Under dice that each have their chance of each wound before saves."""
        living = [number for number, left in enumerate(state) if any(left)]
        if len(living) == 1:
            number = living[0]
            after = self._groups[self.defence.groups[number]].under(state[number], dice)
            return {(*state[:number], left, *state[number + 1 :]): chance for left, chance in after.items()}
        kinds = tuple(dict.fromkeys(harm for chances, _ in dice for harm in chances))
        wounds = self._budget.thrown(([chances.get(harm, 0) for harm in kinds], number) for chances, number in dice)
        states: dict[State, float] = defaultdict(float)
        for tally, chance in wounds.items():
            if (state, kinds, tally) not in self._allocated:
                self._allocated[state, kinds, tally] = self._allocate(state, _spelt(tally, kinds))
            self._budget.spend(len(shared := self._allocated[state, kinds, tally]) * 2)
            for result, times in shared.items():
                states[result] += chance * times
        return states

    def _wounded(self, state: State, dice: Dice) -> dict[State, float]:
        return self.saving(state, [(_wounding(attack, self.defence.toughness), number) for attack, number in dice])

    def _allocate(self, state: State, wounds: list[Harm]) -> dict[State, float]:
        self._budget.spend(ALLOCATION_WORK + 2 * len(wounds))
        shares = dict(allocate(self.defence.groups, self.health(state), wounds))
        states: dict[State, float] = {(): 1.0}
        for number, (group, left) in enumerate(zip(self.defence.groups, state, strict=True)):
            key = number, left, tuple(_runs(shares.get(group, [])))
            if key not in self._shares:
                self._shares[key] = self._groups[group].under(left, [({harm: 1.0}, count) for harm, count in key[2]])
            self._budget.spend(len(states) * len(self._shares[key]))
            states = {(*done, last): p * q for done, p in states.items() for last, q in self._shares[key].items()}
        return states

    def _wrecked(self, state: State, dice: Dice) -> dict[State, float]:
        """Each hit that pierces takes the next gun that is left."""
        pierced = self._budget.thrown(([expected(attack, self.defence)], number) for attack, number in dice)
        states: dict[State, float] = defaultdict(float)
        for count, chance in pierced.items():
            wrecks = iter(range(count))
            states[tuple(tuple(w if w and next(wrecks, None) is None else 0 for w in left) for left in state)] += chance
        return states


def _runs(wounds: Sequence[Harm]) -> Iterator[tuple[Harm, int]]:
    return ((harm, sum(1 for _ in alike)) for harm, alike in groupby(wounds))


def chance_to_break(dice: Iterable[tuple[Attack, int]], door: Defence) -> float:
    return 1 - prod((1 - expected(attack, door)) ** number for attack, number in dice)


def dice_of(pools: Iterable[Pool]) -> Dice:
    return tuple((pool.attack, len(pool.bearers)) for pool in pools)
