"""A die code with its named modifiers, and the throwing of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from holdtheline.dice import DieCode
from holdtheline.dice.wild import dropped
from holdtheline.rulesets.common import Action, Modifier, Phrase, Roll, phrase
from holdtheline.rulesets.d6.commands import Overrule
from holdtheline.rulesets.d6.game import Fighter, Skirmish

Play = Action[Skirmish]
PENALTIES = {"stunned": -1, "wounded": -1, "wounded_twice": -2}
GM = "gm"
"""The roller of dice that are no token's."""


@cache
def _modifier(reason: str, dice: int) -> Modifier:
    return Modifier(reason=reason, dice=dice)


@dataclass(frozen=True, slots=True)
class Pool:
    code: DieCode
    modifiers: tuple[Modifier, ...] = ()

    @property
    def rolled(self) -> DieCode:
        return self.code.modified(sum(modifier.dice for modifier in self.modifiers))

    def modified(self, reason: str, dice: int) -> "Pool":
        return Pool(self.code, (*self.modifiers, _modifier(reason, dice))) if dice else self

    def overruled(self, overrule: Overrule | None) -> "Pool":
        if not overrule or not overrule.modifier:
            return self
        return Pool(self.code, (*self.modifiers, Modifier(reason="gm", dice=overrule.modifier, label=overrule.label)))


def effort(fighter: Fighter, code: DieCode) -> Pool:
    """An attribute or a skill, less the fighter's wound penalties."""
    return Pool(code, tuple(_modifier(name, PENALTIES[name]) for name in fighter.conditions if name in PENALTIES))


def overruling(overrule: Overrule | None) -> tuple[Phrase, ...]:
    """What the GM set aside, for the card. The modifier shows among the roll's own."""
    said = overrule.model_dump(exclude_none=True, exclude={"modifier", "label"}) if overrule else {}
    return tuple(phrase(f"d6.overruled.{field}", value=value) for field, value in said.items())


def throw(
    action: Play, by: str, name: str, pool: Pool, keeps_six: Callable[[int], bool] = lambda total: False
) -> tuple[Roll, int]:
    """Roll a pool with its wild die. Given the total of a first 6, `keeps_six` may give up the further throws."""
    code = pool.rolled
    faces, typed = action.roll(by, name, code.dice, wild=True) if code.dice else ((), False)
    if faces and faces[0] == 6 and not keeps_six(sum(faces) + code.pips):
        faces += (action.roll_on(by, name),)
        while faces[-1] == 6:
            faces += (action.roll_on(by, name),)
    lost = dropped(faces, drop=action.game.options.drop)
    total = sum(faces) - sum(faces[position] for position in lost) + code.pips
    roll = Roll(
        by=by if by in action.game.tokens else None,
        roll=name,
        faces=faces,
        typed=typed,
        code=str(pool.code),
        modifiers=pool.modifiers,
        wild=bool(faces),
        further=len(faces) - code.dice,
        dropped=lost,
        total=total,
    )
    return roll, total


def throw_plain(action: Play, by: str, name: str, dice: int) -> tuple[Roll, int]:
    faces, typed = action.roll(by, name, dice)
    return Roll(by=by, roll=name, faces=faces, typed=typed, code=f"{dice}D", total=sum(faces)), sum(faces)
