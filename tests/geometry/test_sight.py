import pickle
from math import dist

import numpy as np
import pytest
import shapely

from holdtheline.geometry import Lamp
from tests.geometry.oracle import RandomMap, box, line, terrain, unblocked, wall

HATCH = wall((5, -1), (5, 1), id="hatch", door="open")


@pytest.mark.parametrize("seed", range(24))
def test_sight_agrees_with_testing_every_wall(seed):
    site = RandomMap(seed, 20 if seed < 12 else 50)
    opened, points = site.some_doors(), [site.point() for _ in range(14)]
    ground, expected = site.terrain.with_open(opened), unblocked(site.walls, opened, points, points).tolist()
    assert [[ground.sees(a, b) for b in points] for a in points] == expected
    assert [[ground.clear(a, b) for b in points] for a in points] == expected
    assert ground.sight(points, points).tolist() == expected


@pytest.mark.parametrize("seed", range(12))
def test_the_view_holds_just_what_is_seen_within_reach(seed):
    site = RandomMap(seed)
    opened, eye = site.some_doors(), site.point()
    view = shapely.Polygon(site.terrain.with_open(opened).view(eye, 6))
    points = [(site.random.uniform(-2, 12), site.random.uniform(-2, 12)) for _ in range(300)]
    for point, seen in zip(points, unblocked(site.walls, opened, [eye], points)[0], strict=True):
        if abs(dist(eye, point) - 6) > 0.01:
            assert shapely.intersects_xy(view, *point) == (seen and dist(eye, point) < 6)


@pytest.mark.parametrize("seed", range(12))
def test_the_hidden_share_is_that_of_many_rays_across_the_base(seed):
    site = RandomMap(seed, 8 if seed < 8 else 40)
    for _ in range(15):
        eye, centre = complex(*site.point()), complex(*site.point())
        if eye != centre:
            rim = centre + 1j * (centre - eye) / abs(centre - eye) * np.linspace(-1, 1, 400)
            rays = unblocked(site.walls, (), [(eye.real, eye.imag)], zip(rim.real, rim.imag, strict=True))
            share = site.terrain.hidden_share((eye.real, eye.imag), (centre.real, centre.imag), 1)
            assert share == pytest.approx(1 - rays.mean(), abs=0.02)


def test_walls_that_meet_end_to_end_hide_all_of_a_base():
    ground = terrain(*line((5, -3), (5, 0), (5, 0.1), (5, 3)))
    assert not ground.sees((0, 0), (10, 0))
    assert ground.hidden_share((0, 0), (10, 0), 0.5) == 1


def test_a_wall_behind_or_beside_the_target_hides_nothing():
    ground = terrain(*line((0, 0.5), (10.5, 0.5), (10.5, -2)))
    assert ground.hidden_share((0, -1), (10, 0), 0.5) == 0


def test_a_door_is_shut_until_it_is_named_open():
    ground = terrain(HATCH)
    assert not ground.sees((0, 0), (9, 0))
    assert ground.with_open(frozenset({"hatch"})).sees((0, 0), (9, 0))
    assert not ground.with_open(frozenset({"hatch"})).with_open(frozenset()).sees((0, 0), (9, 0))


@pytest.mark.parametrize("x", [5, 5.04])
def test_a_door_drawn_over_a_wall_cuts_it_and_leaves_no_crack(x):
    ground = terrain(*box(0, -5, 5, 5), wall((x, -1), (x, 1), id="hatch", door="closed"))
    assert ground.path((1, 0), (9, 0)) is None
    opened = ground.with_open(frozenset({"hatch"}))
    assert opened.sees((1, 0), (9, 0))
    assert not opened.sees((1, 2), (9, 2))


def test_a_door_drawn_twice_opens_by_either_id():
    ground = terrain(HATCH, wall((5, 1), (5, -1), id="copy", door="closed"))
    assert ground.with_open(frozenset({"copy"})).sees((0, 0), (9, 0))


def test_a_window_stops_feet_and_a_curtain_stops_eyes():
    window, curtain = (terrain(wall((5, -1), (5, 1), blocks=[what])) for what in ("move", "sight"))
    assert (window.sees((0, 0), (9, 0)), window.clear((0, 0), (9, 0))) == (True, False)
    assert (curtain.sees((0, 0), (9, 0)), curtain.clear((0, 0), (9, 0))) == (False, True)


def test_limited_walls_show_what_is_in_them_but_not_what_is_behind():
    near_face = line((4, -2), (4, 0), (4, 2), limited=True)
    ground = terrain(*near_face, *near_face, wall((6, -2), (6, 2), limited=True))
    inside, behind = (5, 0), (9, 0)
    assert ground.sight([(0, 0)] * 9, [inside, behind]).tolist() == [[True, False]] * 9
    assert [ground.hidden_share((0, 0), each, 0.5) for each in (inside, behind)] == [0, 1]
    view = shapely.Polygon(ground.view((0, 0), 20))
    assert [shapely.intersects_xy(view, *each) for each in (inside, behind)] == [True, False]


def test_a_one_way_wall_blocks_what_comes_from_its_side_of_the_screen():
    ground = terrain(wall((0, 0), (9, 0), one_way="left"))
    above, below = (4, -1), (4, 1)
    assert (ground.sees(above, below), ground.sees(below, above)) == (False, True)


def test_crossed_lists_low_cover_too_nearest_first_and_no_open_door():
    sandbags, far = wall((2, -1), (2, 1), cover="light"), wall((7, -1), (7, 1))
    ground = terrain(far, HATCH, sandbags, sandbags, wall((3, 0), (3, 0)))
    assert ground.crossed((0, 0), (8, 0)) == [(sandbags, (2, 0)), (HATCH, (5, 0)), (far, (7, 0))]
    assert [each.wall for each in ground.with_open(frozenset({"hatch"})).crossed((8, 0), (0, 0))] == [far, sandbags]


def test_the_view_ends_at_the_maps_edge_and_is_round_without_one():
    assert shapely.Polygon(terrain(size=(10, 6)).view((1, 1), 200)).area == pytest.approx(60)
    assert shapely.Polygon(terrain().view((1, 1), 2)).area == pytest.approx(4 * np.pi, rel=0.01)


def test_a_lamp_is_bright_then_dim_and_stops_at_walls():
    ground = terrain(wall((-1, -5), (-1, 5)), light="dark", lamps=[Lamp(at=(0, 0), bright=2, dim=4)])
    assert [ground.light_at((x, 0)) for x in (2, 4, 4.1, -1.5)] == ["bright", "dim", "dark", "dark"]


def test_a_terrain_in_use_can_be_sent_to_another_process():
    ground = terrain(HATCH).with_open(frozenset({"hatch"}))
    ground.field((9, 0)).distance((0, 0))
    assert pickle.loads(pickle.dumps(ground)).sees((0, 0), (9, 0))


def test_two_armies_spread_over_many_walls_see_as_they_would_one_by_one():
    pillars = [side for x in range(0, 40, 4) for y in range(0, 40, 4) for side in box(x, y, x + 2, y + 2)]
    froms, tos = ([(x, y) for x in range(3, 40, step) for y in range(3, 40, 8)] for step in (4, 8))
    assert (terrain(*pillars).sight(froms, tos) == unblocked(pillars, (), froms, tos)).all()
