import pytest

from holdtheline.refusal import Refused
from holdtheline.rulesets.d6 import RULESET
from tests.rulesets.d6.fights import (
    IMPERIUM,
    across,
    aimed,
    attack,
    begin,
    conditions,
    first,
    foe,
    harm,
    marine,
    reasons,
    rolled,
    shoot,
    skirmish,
    thrown,
)
from tests.staging import dice, only, refused


def test_the_gm_overrules_one_shot_and_the_card_says_so():
    fight = skirmish(walls=[across(19, cover="heavy")], light="dark")
    ruling = {"cover": "none", "light": "dim", "pace": "still", "difficulty": 12, "modifier": 2, "label": "Auspex"}
    event = first(shoot(fight, overrule=ruling), "attack")
    assert (event["against"], reasons(event["rolls"][0])) == (12, {"pace.still": 1, "light.dim": -1, "gm": 2})
    assert event["rolls"][0]["modifiers"][-1]["label"] == "Auspex"
    assert {note["key"] for note in event["notes"]} > {f"d6.overruled.{name}" for name in list(ruling)[:4]}
    assert aimed(fight).items() >= {"cover.heavy": -2, "light.dark": -2}.items()


def test_a_difficulty_from_the_gm_replaces_the_parry():
    event = first(attack(skirmish(marine(), foe((1, 0))), "strike", overrule={"difficulty": 7}), "attack")
    assert (event["against"], len(event["rolls"])) == (7, 1)


def test_a_player_cannot_overrule():
    with refused("seat.gm_only"):
        skirmish().shoot(IMPERIUM, by="marine", target="foe", overrule={"modifier": 5})


@pytest.mark.parametrize("condition", RULESET.conditions)
def test_the_gm_can_set_and_clear_every_condition(condition):
    fight = skirmish()
    fight.mark(target="foe", condition=condition, on=True)
    assert condition in conditions(fight)
    fight.mark(target="foe", condition=condition, on=False)
    assert conditions(fight) <= {"prone"} - {condition}


def test_a_marked_wound_replaces_the_one_before_and_a_marked_pace_its_opposite():
    fight = skirmish(marine(), foe(conditions=["wounded_twice", "running"]))
    fight.mark(target="foe", condition="Wounded", on=True)
    fight.mark(target="foe", condition="still", on=True)
    assert conditions(fight) == {"wounded", "still"}


def test_healing_clears_everything():
    fight = skirmish()
    harm(fight, "foe", "stunned")
    harm(fight, "foe", "mortally_wounded")
    fight.heal(target="foe")
    assert (conditions(fight), fight.token("foe").stuns) == (set(), 0)


def test_the_gm_sets_rounds_magazines_and_actions():
    fight = skirmish()
    begin(fight, marine=9, foe=5)
    fight.set_ammo(target="marine", weapon="Bolter", rounds=0, magazines=2)
    fight.set_actions(target="marine", actions=4)
    token = fight.token("marine")
    assert (token.ammo, token.magazines, token.actions) == ({"bolter": 0}, {"bolter": 2}, 4)
    with refused("d6.ammo.over"):
        fight.set_ammo(target="marine", rounds=31)


def test_a_grenade_goes_through_each_victims_wound_roll():
    events = skirmish().play("damage", tokens=["marine", "foe"], strength="5d6", penetration="1D", label="Frag")
    assert [event["target"] for event in only(events, "wound")] == ["marine", "foe"]
    assert (thrown(events, "damage"), thrown(events, "resist")) == (5, 6)


def test_any_die_code_can_be_rolled():
    event = first(skirmish().play("roll", code="2d6 + 1", difficulty=8, dice=dice(("gm", "test", [3, 4]))), "roll")
    assert (event["total"], event["passed"]) == (8, True)


def test_a_skill_test_bears_wound_penalties_and_falls_back_on_the_attribute():
    roll = rolled(skirmish(marine(conditions=["wounded"])).play("roll", by="marine", skill="bolter"), "test")
    assert (roll["code"], reasons(roll)) == ("5D", {"wounded": -1})


def test_an_unknown_skill_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match=r"no skill “sorcery”.*toughness"):
        skirmish().roll(by="marine", skill="sorcery")


def test_any_other_deed_costs_actions_and_may_test_a_skill():
    fight = skirmish(marine(skills={"tech use": "2D"}), foe())
    begin(fight, marine=21, foe=5)
    deed = {"by": "marine", "label": "Hack the lift", "actions": 2, "skill": "Tech-Use", "difficulty": 10}
    events = fight.play("act", **deed, dice=dice(("marine", "test", [4, 5])))
    assert (first(events, "roll")["passed"], fight.token("marine").actions) == (False, 1)
    with refused("d6.actions.short"):
        fight.act(**deed)
