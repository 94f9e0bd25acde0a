"""Sight and paths on a building of 2,000 walls, beside pynavmesh, scikit-fmm and shapely."""

import random
import sys
from collections.abc import Iterator
from itertools import count, cycle
from math import dist

import numpy as np
import shapely
import skfmm
from pathfinder.navmesh import Navmesh

from holdtheline.geometry import Map, Terrain, Wall
from tests.benchmarks.measure import Row, median_ms

ROOM = 8
CHARGE = 12
PIXELS_PER_UNIT = 8


def building(rooms_across):
    """Square rooms with a pillar each. Most of their sides have an opening, and some openings a door."""
    chance, walls, doors = random.Random(1), [], count()
    for column in range(rooms_across + 1):
        for row in range(rooms_across):
            for turn in (1, -1):
                gap = row * ROOM + chance.randint(1, ROOM - 3)
                a, b, c, d = ((column * ROOM, y)[::turn] for y in (row * ROOM, gap, gap + 2, (row + 1) * ROOM))
                walls += Wall(from_=a, to=b), Wall(from_=c, to=d)
                if column in (0, rooms_across) or chance.random() < 0.15:
                    walls.append(Wall(from_=b, to=c))
                elif chance.random() < 0.2:
                    walls.append(Wall(from_=b, to=c, id=f"door{next(doors)}", door="closed"))
            if column < rooms_across:
                x, y = column * ROOM + chance.randint(2, 5), row * ROOM + chance.randint(2, 5)
                pillar = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
                walls += (Wall(from_=pillar[index - 1], to=pillar[index]) for index in range(4))
    return Map(walls=walls)


def charges(terrain, side, wanted):
    """Pairs of points with a wall between them and a way round it within a charge."""
    chance, found = random.Random(2), []
    while len(found) < wanted:
        a = chance.uniform(0, side), chance.uniform(0, side)
        b = a[0] + chance.uniform(-CHARGE, CHARGE), a[1] + chance.uniform(-CHARGE, CHARGE)
        if not terrain.clear(a, b) and terrain.path(a, b, CHARGE):
            found.append((a, b))
    return found


def lines_of(map_):
    return shapely.multilinestrings([(wall.from_, wall.to) for wall in map_.walls])


def navmesh_of(map_, side):
    floor = shapely.box(0, 0, side, side).difference(
        lines_of(map_).buffer(0.01, cap_style="square", join_style="mitre")
    )
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(floor))
    corners = shapely.get_coordinates(shapely.orient_polygons(triangles, exterior_cw=True)).reshape(-1, 4, 2)[:, :3]
    vertices, numbers = np.unique(corners.reshape(-1, 2), axis=0, return_inverse=True)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2 * len(triangles)))  # It recurses once for each triangle.
    return Navmesh([(x, 0.0, y) for x, y in vertices.tolist()], numbers.reshape(-1, 3).tolist())


def raster_of(map_, side):
    """The mask that scikit-fmm marches over: the pixels that a wall touches."""
    pixels = side * PIXELS_PER_UNIT + 1
    mask = np.zeros((pixels, pixels), dtype=bool)
    for wall in map_.walls:
        steps = int(dist(wall.from_, wall.to) * PIXELS_PER_UNIT * 2) + 2
        xs, ys = (np.linspace(wall.from_, wall.to, steps) * PIXELS_PER_UNIT).round().astype(int).T
        mask[ys, xs] = True
    return mask


def march(mask, start):
    front = np.ones(mask.shape)
    front[round(start[1] * PIXELS_PER_UNIT), round(start[0] * PIXELS_PER_UNIT)] = -1
    return skfmm.distance(np.ma.MaskedArray(front, mask), dx=1 / PIXELS_PER_UNIT, narrow=CHARGE)


def each_in_turn(job, pairs):
    turns = cycle(pairs)
    return median_ms(lambda: job(*next(turns)), len(pairs))


def rows() -> Iterator[Row]:
    across = 15
    map_, side = building(across), across * ROOM
    terrain = Terrain(map_)
    # Finding these warms the corners, as a game does. Too many points are tried for their own views to be kept.
    pairs = charges(terrain, side, 1000)[:200]
    navmesh = navmesh_of(map_, side)
    yield Row(
        "A 12-inch charge path among 2,000 walls",
        each_in_turn(lambda a, b: terrain.path(a, b, CHARGE), pairs),
        each_in_turn(lambda a, b: navmesh.search_path((a[0], 0.0, a[1]), (b[0], 0.0, b[1])), pairs),
        "pynavmesh",
        goal=2,
        faster=True,
    )

    start, end = pairs[0]
    preparing = median_ms(lambda: Terrain(map_).path(start, end, CHARGE), 9)
    raster = median_ms(lambda: march(raster_of(map_, side), start), 5)
    yield Row("Preparing that map, to its first path", preparing, raster, "scikit-fmm raster", goal=2, faster=True)

    doors = iter([wall.id for wall in map_.walls if wall.door])
    toggled = median_ms(lambda: terrain.with_open(frozenset({next(doors)})).path(start, end, CHARGE), 40)
    yield Row("Opening a door, to the next path", toggled, preparing, "preparing the map", goal=10, faster=True)

    chance, walls = random.Random(3), lines_of(map_)
    shapely.prepare(walls)

    def squad(centre):
        return [(centre[0] + chance.uniform(-3, 3), centre[1] + chance.uniform(-3, 3)) for _ in range(30)]

    def shapely_sight(froms, tos):
        ends = np.stack(np.broadcast_arrays(np.array(froms)[:, None], np.array(tos)[None]), axis=2)
        return ~shapely.intersects(walls, shapely.linestrings(ends.reshape(-1, 2, 2))).reshape(len(froms), len(tos))

    squads = [(squad(a), squad(b)) for a, b in pairs[:50]]
    assert all((terrain.sight(*pair) == shapely_sight(*pair)).all() for pair in squads)
    yield Row(
        "Sight between two squads of 30 among 2,000 walls",
        each_in_turn(terrain.sight, squads),
        each_in_turn(shapely_sight, squads),
        "shapely prepared geometry",
        goal=2,
        faster=True,
    )
