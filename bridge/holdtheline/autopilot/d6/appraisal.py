"""What an attack is worth: the share of a sound fighter that it is expected to take out of the fight."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from holdtheline.autopilot.memory import Memory
from holdtheline.dice.wild import Chances
from holdtheline.refusal import Refused
from holdtheline.rulesets.d6.commands import OverruleShot, Shoot
from holdtheline.rulesets.d6.game import Fighter, Skirmish
from holdtheline.rulesets.d6.melee import blow, melee_weapon
from holdtheline.rulesets.d6.odds import attack_odds
from holdtheline.rulesets.d6.plans import Attack, Victim
from holdtheline.rulesets.d6.shooting import aim, bystanders
from holdtheline.rulesets.d6.weapons import BURST_ROUNDS
from holdtheline.rulesets.d6.wounds import LEVELS, suffering

LEFT_BY = {"stunned": 0.9, "prone": 0.85, "wounded": 0.75, "wounded_twice": 0.5}
"""The share of a fighter that each condition leaves."""
FRIENDLY_FIRE = 2.0
"""Hurting a friend counts this many times against a burst."""
IDEAL = OverruleShot(cover="none", light="bright", pace="normal")


class Shot(NamedTuple):
    worth: float
    command: Shoot
    attack: Attack


def vigour(fighter: Fighter) -> float:
    if fighter.helpless:
        return 0.0
    left = 1 - 0.4 * min(1, fighter.stuns / max(1, fighter.profile.toughness.dice))
    for condition in fighter.conditions:
        left *= LEFT_BY.get(condition, 1)
    return left


def _as_attacker(fighter: Fighter) -> Hashable:
    hurts = tuple(condition for condition in fighter.conditions if condition in LEFT_BY)
    return fighter.id, hurts, tuple((left > 0) + (left >= BURST_ROUNDS) for left in fighter.ammo.values())


def _as_target(fighter: Fighter) -> Hashable:
    return fighter.id, fighter.conditions, fighter.stuns


class Appraiser:
    def __init__(self) -> None:
        self._memory = Memory()

    def stakes(self, target: Fighter) -> Chances:
        """What each wound level would take from the target."""

        def work_out() -> Chances:
            return np.array([vigour(target) - vigour(suffering(target, level)) for level in LEVELS])

        return self._memory.recall(("stakes", _as_target(target)), work_out)

    def of_outcomes(self, outcomes: Mapping[str, float], target: Fighter) -> float:
        return float(self.stakes(target) @ [outcomes[level] for level in LEVELS])

    def of_attack(self, game: Skirmish, attack: Attack, victim: Victim | None, target: Fighter) -> float:
        return float(attack_odds(attack, victim, {}, game.options.drop).levels @ self.stakes(target))

    def of_blow(self, game: Skirmish, attacker: Fighter, target: Fighter) -> tuple[float, str]:
        """With the best of its melee weapons, which is named too."""

        def with_weapon(name: str) -> tuple[float, str]:
            attack = blow(game, attacker, target, name)
            return self.of_attack(game, attack, attack.target, target), name

        def work_out() -> tuple[float, str]:
            blades = [name for name in attacker.profile.weapons if not game.weapons[name].gun]
            return max(map(with_weapon, blades or [melee_weapon(game, attacker)]))

        return self._memory.recall(("blow", _as_attacker(attacker), _as_target(target)), work_out)

    def shots(self, game: Skirmish, shooter: Fighter, target: Fighter) -> list[Shot]:
        """Each way to shoot, best first, counting the target alone."""
        places = shooter.at, target.at, game.terrain.opened
        key = "shots", _as_attacker(shooter), _as_target(target), target.actions == 0, places
        return self._memory.recall(key, self._shots, game, shooter, target, None)

    def of_shot(self, game: Skirmish, shooter: Fighter, target: Fighter) -> float:
        shots = self.shots(game, shooter, target)
        return shots[0].worth if shots else 0.0

    def at_best(self, game: Skirmish, attacker: Fighter, target: Fighter) -> float:
        """With a full gun at point blank, or in melee."""

        def work_out() -> float:
            ammo = dict.fromkeys(attacker.ammo, BURST_ROUNDS)
            near = target.but(at=attacker.at, elevation=attacker.elevation, actions=0)
            shots = self._shots(game, attacker.but(ammo=attacker.ammo | ammo), near, IDEAL)
            return max([self.of_blow(game, attacker, target)[0], *(shot.worth for shot in shots)])

        return self._memory.recall(("best", _as_attacker(attacker), _as_target(target)), work_out)

    def of_bystanders(self, game: Skirmish, attack: Attack) -> float:
        worth, side = 0.0, game.tokens[attack.by].side
        for victim in bystanders(game, attack):
            caught = game.tokens[victim.id]
            worth += self.of_attack(game, attack, victim, caught) * (-FRIENDLY_FIRE if caught.side == side else 1)
        return worth

    def _shots(self, game: Skirmish, shooter: Fighter, target: Fighter, overrule: OverruleShot | None) -> list[Shot]:
        shots = []
        for gun in shooter.profile.weapons:
            weapon = game.weapons[gun]
            for auto in (False, True)[: weapon.gun + weapon.auto]:
                for through in (False, True):
                    command = Shoot(
                        by=shooter.id, target=target.id, weapon=gun, auto=auto, through_cover=through, overrule=overrule
                    )
                    attack = None
                    with suppress(Refused):
                        attack = aim(game, shooter, target, command)
                    if attack is None:
                        break
                    # Each round fired brings the next reload nearer.
                    actions = 1 + (weapon.reload * attack.rounds / weapon.magazine if weapon.magazine else 0)
                    shots.append(Shot(self.of_attack(game, attack, attack.target, target) / actions, command, attack))
                    if not any(modifier.reason.startswith("cover") for modifier in attack.pool.modifiers):
                        break
        return sorted(shots, key=lambda shot: -shot.worth)
