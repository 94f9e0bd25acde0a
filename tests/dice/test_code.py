import pytest
from pydantic import TypeAdapter

from holdtheline.dice import NO_DICE, DieCode


@pytest.mark.parametrize(
    ("typed", "code"),
    [("4D", "4D"), ("4d6", "4D"), (" 4D + 1 ", "4D+1"), ("4 d6+2", "4D+2"), ("d6", "1D"), ("+2", "0D+2"), (0, "0D")],
)
def test_a_die_code_reads_as_people_type_it(typed, code):
    assert str(DieCode.read(typed)) == code


@pytest.mark.parametrize(
    "typed", ["", 4, "4", "4D8", "4D-1", "4D+", "4 5D", "D", None, True, [4, 1], "4D" + " " * 99 + "x"]
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="such as 4D"):
        DieCode.read(typed)


def test_too_many_dice_are_refused():
    with pytest.raises(ValueError, match="50 dice at most"):
        DieCode.read("51D")


def test_three_pips_make_a_die_and_subtraction_stops_at_nothing():
    assert DieCode(3, 2).plus(DieCode(1, 2)) == DieCode(5, 1)
    assert DieCode(4).less(DieCode(1, 1)) == DieCode(2, 2)
    assert DieCode(1).less(DieCode(3)) == NO_DICE


def test_a_modifier_changes_whole_dice_and_the_last_die_takes_the_pips_with_it():
    assert [DieCode(2, 1).modified(dice) for dice in (1, -1, -2)] == [DieCode(3, 1), DieCode(1, 1), NO_DICE]


def test_a_die_code_is_text_in_json_and_in_its_schema():
    adapter = TypeAdapter(DieCode)
    assert adapter.dump_json(adapter.validate_json('"4d6+1"')) == b'"4D+1"'
    assert adapter.json_schema()["type"] == "string"
