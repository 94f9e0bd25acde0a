"""Seeded random maps, and slow answers about them that share no code with the package."""

import cmath
import random
from itertools import pairwise

import numpy as np

from holdtheline.geometry import Map, Terrain, Wall

SIDE = 10
BERTH = 1e-5


def wall(a, b, **more):
    return Wall(from_=a, to=b, **more)


def line(*points, **more):
    return [wall(a, b, **more) for a, b in pairwise(points)]


def box(left, top, right, bottom, **more):
    return line((left, top), (right, top), (right, bottom), (left, bottom), (left, top), **more)


def terrain(*walls, **more):
    return Terrain(Map(walls=walls, **more))


class RandomMap:
    """Odd seeds scatter walls anywhere. Even ones put them on a lattice, where they meet, overlap and line up."""

    def __init__(self, seed, count=24):
        self.random = chance = random.Random(seed)
        self.lattice = seed % 2 == 0
        # Turning and scaling the lattice makes its joints inexact, as on an imported map.
        self.turn = cmath.rect(0.7, 0.4) if seed % 4 == 2 else 1
        walls, doors = [], []
        for index in range(count):
            if self.lattice:
                a = complex(chance.randint(0, SIDE), chance.randint(0, SIDE))
                b = a + chance.choice([1, 1, 1j, 1j, -1, -1j, 1 + 1j, 1 - 1j, 2 + 1j]) * chance.randint(0, 4)
            else:
                a = complex(chance.uniform(0, SIDE), chance.uniform(0, SIDE))
                b = a + cmath.rect(chance.uniform(0.5, 5), chance.uniform(0, 7))
            ends = self.place(a), self.place(b)
            if index % 6 == 5:
                doors.append(wall(*ends, id=f"door{index}", door="closed"))
            else:
                one_way = chance.choice(["left", "right", None, None]) if seed % 3 == 0 else None
                walls.append(wall(*ends, one_way=one_way))
        # A door over another wall would cut it, which has tests of its own.
        for door in doors:
            if not any(_alongside(door, other) for other in walls):
                walls.append(door)
        self.walls = walls
        self.terrain = terrain(*walls)

    def place(self, point):
        point *= self.turn
        return point.real, point.imag

    def point(self):
        """Never on a wall, but often exactly in line with several."""
        while True:
            x, y = (self.random.uniform(-1, SIDE + 1) for _ in range(2))
            point = self.place(complex(round(2 * x), round(2 * y)) / 2 if self.lattice else complex(x, y))
            if all(_distance(each, point) > 1e-3 for each in self.walls):
                return point

    def some_doors(self):
        return frozenset(each.id for each in self.walls if each.door and self.random.random() < 0.5)


def _distance(wall, point):
    start, end, at = complex(*wall.from_), complex(*wall.to), complex(*point)
    share = min(max(((at - start) / (end - start)).real, 0), 1) if start != end else 0
    return abs(start + share * (end - start) - at)


def _alongside(door, other):
    run, other_run = (complex(*each.to) - complex(*each.from_) for each in (door, other))
    gaps = [_distance(a, end) for a, b in ((door, other), (other, door)) for end in (b.from_, b.to)]
    return abs((run * other_run.conjugate()).imag) <= 0.11 * abs(run * other_run) and min(gaps) < 0.5


def unblocked(walls, opened, froms, tos, margin=1e-9):
    """Every line against every wall. Walls are lengthened by the margin."""
    a = np.array([complex(*point) for point in froms])[:, None]
    b = np.array([complex(*point) for point in tos])[None, :]
    free = np.ones((a.size, b.size), dtype=bool)
    for each in walls:
        start, run = complex(*each.from_), complex(*each.to) - complex(*each.from_)
        if run and each.id not in opened:
            near, far = (a - start) / run, (b - start) / run
            from_left, from_right = (near.imag < -1e-12) & (far.imag > 1e-12), (near.imag > 1e-12) & (far.imag < -1e-12)
            across = {"left": from_left, "right": from_right, None: from_left | from_right}[each.one_way]
            with np.errstate(all="ignore"):
                met = near.real + (far.real - near.real) * near.imag / (near.imag - far.imag)
            free &= ~(across & (met >= -margin / abs(run)) & (met <= 1 + margin / abs(run)))
    return free


def shortest(walls, opened, points):
    """The distances between the points over a full visibility graph, with a small ring of nodes at each wall's end."""
    ends = {complex(*end) for each in walls for end in (each.from_, each.to)}
    ring = [cmath.rect(BERTH, 0.1 + index * cmath.tau / 5) for index in range(5)]
    nodes = np.array([complex(*point) for point in points] + [end + spoke for end in ends for spoke in ring])
    pairs = [(node.real, node.imag) for node in nodes]
    steps = np.where(unblocked(walls, opened, pairs, pairs), np.abs(nodes[:, None] - nodes), np.inf)
    best = steps[: len(points)]
    while not np.array_equal(best, better := (best[:, :, None] + steps).min(axis=1)):
        best = better
    return best[:, : len(points)]


def crosses_no_wall(walls, opened, path):
    return unblocked(walls, opened, path.points[:-1], path.points[1:]).diagonal().all()
