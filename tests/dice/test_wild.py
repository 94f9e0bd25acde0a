from collections import Counter
from itertools import product

import pytest

from holdtheline.dice import FACES, DieCode
from holdtheline.dice.wild import added, dropped, first_throw, totals

# Percent chances of reaching 5, 10, 15, 20, 25 and 30, with the mean first, from a separate enumeration.
REACHING = {
    (1, True): (4.033, 33.33, 8.33, 1.85, 0.39, 0.08, 0.01),
    (3, True): (10.288, 84.72, 59.18, 17.05, 3.87, 0.87, 0.19),
    (6, True): (20.628, 99.94, 95.99, 83.86, 59.24, 25.17, 6.47),
    (2, False): (7.7, 83.33, 23.61, 5.48, 1.23, 0.27, 0.06),
    (5, False): (18.2, 100.00, 98.38, 78.64, 35.45, 8.95, 2.01),
}


def counted(faces, drop=True):
    return sum(faces) - sum(faces[position] for position in dropped(faces, drop=drop))


def test_the_rolls_of_gamersplane_thread_20187_total_as_posted():
    assert (counted([4, 5, 1, 6]), counted([1, 5, 4, 6])) == (16, 9)


def test_a_wild_one_drops_itself_and_one_highest_die():
    assert [dropped(faces, drop=True) for faces in ([1], [1, 1], [1, 3, 5, 5], [2, 1])] == [(0,), (0, 1), (0, 2), ()]


@pytest.mark.parametrize("drop", [True, False])
@pytest.mark.parametrize("dice", [1, 2, 3, 5])
def test_the_first_throw_agrees_with_enumeration(dice, drop):
    counts = Counter(counted(faces, drop) + 2 for faces in product(FACES, repeat=dice))
    chances = added(*first_throw(DieCode(dice, 2), drop))
    assert list(chances) == pytest.approx([counts[total] / 6**dice for total in range(len(chances))], abs=1e-14)


@pytest.mark.parametrize(("dice", "drop"), REACHING)
def test_the_wild_die_reaches_each_difficulty_as_often_as_it_should(dice, drop):
    chances = totals(DieCode(dice), drop)
    mean = sum(total * chance for total, chance in enumerate(chances))
    ours = (mean, *(100 * chances[difficulty:].sum() for difficulty in range(5, 35, 5)))
    assert ours == pytest.approx(REACHING[dice, drop], abs=0.006)


def test_the_largest_pool_still_weighs_one():
    assert totals(DieCode(170), True).sum() == pytest.approx(1, abs=1e-12)
