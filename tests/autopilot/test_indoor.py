import pytest

from holdtheline.autopilot.pilot import pilot_for
from holdtheline.autopilot.simulation import Bout
from holdtheline.dice import SeededDice
from holdtheline.rulesets.indoor.missions import scores
from tests.autopilot.fights import against_random, fly, mirror_battle
from tests.rulesets.indoor.battles import example
from tests.rulesets.indoor.squads import away, battle, begin, blue, box, door, red, stage, standing, until, wall, zone
from tests.staging import Stage

CLAWS = {"ws": 6, "s": 4, "i": 6, "a": 2}


def orders(fight, *handed):
    return [(method, params.get("by"), params.get("target")) for method, params in fly(fight, *handed)]


def test_it_shoots_the_unit_whose_losses_are_worth_most_and_ends_its_turn():
    armoured, soft = red((8, 0), 3, unit="armoured", t=5, save=2), red((9, 6), 3)
    fight = begin(stage(blue((0, 0), 3, "heavy_bolter"), armoured, soft))
    assert ("shoot", "blues", "reds") in orders(fight, "blue")
    assert (battle(fight).side, battle(fight).phase) == ("red", "movement")


def test_a_unit_with_claws_closes_and_charges():
    fight = begin(stage(blue((0, 0), 3, **CLAWS), red((11, 0), 3)))
    assert [order for order in orders(fight, "blue") if order[1]] == [
        ("move", "blues", "reds"),
        ("charge", "blues", "reds"),
    ]


@pytest.mark.parametrize("handed", ["blues", "blues2"])
def test_with_part_of_a_side_it_moves_only_its_own_unit_and_leaves_the_phase_open(handed):
    fight = begin(stage(blue((0, 0), 2, **CLAWS), blue((0, 6), 2, unit="others", **CLAWS), red((30, 0), 3)))
    assert orders(fight, handed) == [("move", "blues", "reds")]
    assert battle(fight).phase == "movement"


def test_it_breaks_a_locked_door_that_bars_the_only_way():
    walls = box(-2, -1, 30, 2) + door((8, -1), (8, 2), state="locked")
    fight = begin(stage(blue((0, 0), 2, profile="tactical_marine"), red((28, 0), 2), walls=walls))
    for _ in range(6):
        until(fight, "blue", "movement")
        if fight.table.game.doors["hatch"].state != "destroyed":
            orders(fight, "blue")
    assert fight.table.game.doors["hatch"].state == "destroyed"


def test_shooters_step_into_a_room_for_its_cover():
    zones = [zone("room", -3, 2, 6, 12)]
    fight = begin(stage(blue((0, 0), 2, "boltgun", step=(1.2, 0)), red((9, 0), 3, "lasgun", **CLAWS), zones=zones))
    assert next(fly(fight, "blue"))[0] == "move"
    assert all(model.at[1] > 2 for model in standing(fight, "blues"))


@pytest.mark.parametrize(("gun", "traits", "holds"), [("boltgun", {}, True), ("laspistol", CLAWS, False)])
def test_it_holds_the_line_only_if_its_guns_do_more_than_its_blows(gun, traits, holds):
    fight = stage(blue((0, 0), 3, gun, **traits), red((4, 0), 3))
    fight.charge(by="reds", target="blues")
    assert (next(fly(fight, "blue"))[1]["choice"] is not False) == holds


def test_it_does_not_shoot_at_what_its_side_cannot_know():
    fight = begin(stage(blue((0, 0), 3, "boltgun"), red((6, 0), 3, unit="hiding", hidden=True), red((20, 9), 3)))
    assert {target for _, _, target in orders(fight, "blue")} == {"reds", None}


def test_with_few_turns_left_it_goes_for_the_objectives():
    board = example("battle")
    fight = Stage(board | {"tokens": blue((4, 4), 3, "lasgun") + red((35, 33), 3, "lasgun"), "units": []})
    fight.play("start", mission="seize_ground", turns=6)
    orders(fight, "blue", "red")
    assert sum(scores(fight.table.game, battle(fight)).values()) >= 1


def test_two_units_mingled_in_a_corridor_untangle_and_reach_the_enemy():
    front = blue((6, 1), 2, step=(2.2, 0), **CLAWS) + blue((3.8, 1), 1, first=3, **CLAWS)
    rear = blue((4.9, 1), 3, step=(2.2, 0), unit="others", **CLAWS)
    walls = wall((4, 0), (30, 0), (30, 2), (4, 2), (4, 6), (-6, 6), (-6, -4), (4, -4), (4, 0))
    fight = stage(front, rear, red((28, 1), profile="sentry_gun", size=1, mode="point_defence"), walls=walls)
    bout = Bout(fight.table.game, pilot_for("indoor"), SeededDice(1))
    assert away(fight, "blues1", (28, 1)) > 20
    assert bout.play(30).winner == "blue"


@pytest.mark.parametrize(("name", "fog"), [("battle", False), ("battle", True), ("mixed", False)])
def test_it_plays_a_whole_battle_at_a_table_with_only_legal_calls(name, fog):
    fight = Stage(example(name) | {"fog": fog})
    fight.play("start", turns=4)
    sent = {method for method, _ in fly(fight, *battle(fight).sides)}
    assert {"move", "shoot"} <= sent
    assert battle(fight).phase == "over"


def test_it_beats_a_random_legal_player_in_most_battles():
    assert against_random(mirror_battle(), 20) >= 14
