"""The walk of a base: its centre's walk among walls, kept out of narrow gaps and led round other bases."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count, pairwise
from math import acos, atan2, ceil, cos, dist, floor, hypot, pi, sin
from typing import NamedTuple

from holdtheline.geometry.barriers import TOUCH, Barrier, Doors
from holdtheline.geometry.bases import Base
from holdtheline.geometry.grid import Grid
from holdtheline.geometry.path import BERTH, Bend, Path, beside, heading
from holdtheline.geometry.pivots import NEARLY_STRAIGHT, Pivot, Pivots
from holdtheline.geometry.search import ROUNDING
from holdtheline.model import Point

WALL_SQUEEZE = 0.6
"""The share of its diameter that a base needs between two walls: people draw doors narrower than their tokens."""
BASE_SQUEEZE = 0.85
"""The share that it needs between a wall and another base."""
RING = 8
"""A detour follows a polygon of this many sides, whose corners are where the two bases touch."""
STEP = 2 * pi / RING
SPOKES = [(cos(index * STEP), sin(index * STEP)) for index in range(RING)]
CORE = cos(STEP / 2) * 0.999
"""The circle within that polygon, which the centre never enters."""
OVERSHOOT = 100 * BERTH

Disc = tuple[float, float, float, float]
"""Another base: its centre, the radius of the polygon round it, and its own radius."""


class Stop(NamedTuple):
    """A place that the search has reached, and how."""

    bend: Bend
    pivot: Pivot | None
    walked: float
    before: "Stop | None"


class Walk:
    """One question. The search looks at a base, or at the walls' corners, only once they have been in its way."""

    def __init__(
        self,
        walls: Grid,
        gaps: Grid,
        opened: Doors,
        a: Point,
        b: Point,
        radius: float,
        obstacles: Sequence[Base],
        limit: float,
    ) -> None:
        self._walls, self._gaps, self._opened = walls, gaps, opened
        self._a, self._b, self._radius, self._limit = a, b, radius, limit + ROUNDING
        self._discs: list[Disc] = []
        for at, size in obstacles:
            from_start, from_end, reach = dist(a, at), dist(b, at), size + radius
            if from_start + from_end <= limit + 2 * (reach + radius):
                # A base that overlaps an end of the walk only keeps the walker from coming any nearer.
                reach = min(reach, from_start, from_end)
                if reach > OVERSHOOT:
                    self._discs.append((*at, reach, size))
        self._wall_gaps: dict[Disc, Grid] = {}
        self._excuses: list[tuple[Point, float]] | None = None

    def allows(self, points: Sequence[Point]) -> bool:
        """Whether the base can follow a line that no wall crosses."""
        return not any(self._bases_in_the_way(a, b) or self._too_narrow(a, b) for a, b in pairwise(points))

    def _bases_in_the_way(self, a: Point, b: Point) -> list[Disc]:
        ax, ay = a
        length = dist(a, b)
        if length <= 0:
            return []
        ux, uy = (b[0] - ax) / length, (b[1] - ay) / length
        margin = 2 * self._radius if self._walls.barriers else 0.0
        found = []
        for disc in self._discs:
            x, y, reach, size = disc
            across = (y - ay) * ux - (x - ax) * uy
            outer = size + margin if size + margin > reach else reach
            if -outer < across < outer and -outer < (along := (x - ax) * ux + (y - ay) * uy) < length + outer:
                distance = hypot(across, along if along < 0 else along - length if along > length else 0)
                if distance < reach * CORE or (margin and distance < outer and self._pinched(disc, a, b)):
                    found.append(disc)
        return found

    def _pinched(self, disc: Disc, a: Point, b: Point) -> bool:
        """Whether the line passes between this base and a wall too near it."""
        gaps = self._wall_gaps.get(disc)
        if gaps is None:
            centre = disc[:2]
            near = self._walls.near(centre, disc[3] + 2 * self._radius * BASE_SQUEEZE, self._opened).values()
            gaps = self._wall_gaps[disc] = Grid(
                [
                    Barrier(centre, point, None)
                    for point in near
                    if dist(centre, point) > TOUCH and self._walls.clear(centre, point, self._opened)
                ]
            )
        return not gaps.clear(a, b, self._opened)

    def _too_narrow(self, a: Point, b: Point) -> bool:
        return bool(self._gaps.barriers) and any(
            not self._excused(gap) for _, gap in self._gaps.hits(a, b, self._opened)
        )

    def _excused(self, gap: Barrier) -> bool:
        """A base wedged between walls at an end of its walk may pass the gaps right there.

        One that starts in a passage too narrow for it may also follow passages as wide as that one.
        """
        if self._excuses is None:
            self._excuses = [(end, width) for end in (self._a, self._b) for width in self._wedges(end)]
        return any(
            dist(end, gap.nearest(end)) <= 2 * self._radius or (end == self._a and gap.length >= 0.9 * width)
            for end, width in self._excuses
        )

    def _wedges(self, point: Point) -> Iterator[float]:
        """For each two walls that pinch the base, the passage's width, or the base's own if they make a corner."""
        needed = 2 * self._radius * WALL_SQUEEZE
        for one, other in combinations(self._walls.near(point, needed, self._opened).values(), 2):
            to_one, to_other, apart = dist(point, one), dist(point, other), dist(one, other)
            angled = apart > max(to_one, to_other) + TOUCH and min(to_one, to_other) > OVERSHOOT
            if angled and to_one + to_other < needed:
                yield apart if apart > 0.95 * (to_one + to_other) else 2 * self._radius

    def detour(self, pivots: Callable[[], Pivots]) -> Path | None:
        """A best-first search whose steps are checked only when their turn comes."""
        self._queue: list[tuple[float, int, Bend, Pivot | None, float, Stop]] = []
        self._order = count()
        start = Stop((*self._a, 0), None, 0.0, None)
        self._stops: dict[object, Stop] = {start.bend: start}
        self._met: list[Disc] = []
        self._pivots: Pivots | None = None
        self._buried: dict[Bend, bool] = {}
        goal = (*self._b, 0)
        self._offer(start, goal)
        while self._queue:
            _, _, bend, pivot, walked, before = heappop(self._queue)
            key = pivot.key if pivot else bend
            if key in self._stops or not self._can_step(before, bend, pivot, pivots):
                continue
            stop = self._stops[key] = Stop(bend, pivot, walked, before)
            if bend == goal:
                return _path_to(stop)
            self._offer(stop, goal)
            for disc in self._met:
                self._offer_tangents(stop, disc)
            self._offer_pivots(stop)
        return None

    def _can_step(self, before: Stop, bend: Bend, pivot: Pivot | None, pivots: Callable[[], Pivots]) -> bool:
        # The line runs a little past each corner, to catch a gap that starts from the corner itself.
        dx, dy = heading(before.bend, bend)
        points = [beside(before.bend, dx, dy, -OVERSHOOT), beside(bend, dx, dy, OVERSHOOT)]
        if before.pivot and before.before:
            in_x, in_y = heading(before.before.bend, before.bend)
            if in_x * dx + in_y * dy < 0:
                points.insert(0, beside(before.bend, in_x, in_y, OVERSHOOT))
        walled = pivot is None and not all(self._walls.clear(a, b, self._opened) for a, b in pairwise(points))
        if walled or any(self._too_narrow(a, b) for a, b in pairwise(points)):
            if self._pivots is None:
                self._pivots = pivots()
                for stop in self._stops.values():
                    self._offer_pivots(stop)
            return False
        discs = [disc for a, b in pairwise(points) for disc in self._bases_in_the_way(a, b)]
        if discs and not any(disc in self._met for disc in discs):
            self._met.append(discs[0])
            for stop in self._stops.values():
                self._offer_tangents(stop, discs[0])
        return not discs

    def _offer(self, stop: Stop, bend: Bend, pivot: Pivot | None = None) -> None:
        x, y, spin = stop.bend
        dx, dy = bend[0] - x, bend[1] - y
        if spin and stop.before:
            before = stop.before.bend
            if spin * ((x - before[0]) * dy - (y - before[1]) * dx) < -NEARLY_STRAIGHT:
                return
        walked = stop.walked + hypot(dx, dy)
        estimate = walked + hypot(self._b[0] - bend[0], self._b[1] - bend[1])
        if estimate <= self._limit:
            heappush(self._queue, (estimate, next(self._order), bend, pivot, walked, stop))

    def _offer_pivots(self, stop: Stop) -> None:
        if self._pivots:
            for _, pivot in self._pivots.after(stop.pivot) if stop.pivot else self._pivots.first(stop.bend[:2]):
                if pivot.key not in self._stops:
                    self._offer(stop, (pivot.x, pivot.y, pivot.spin), pivot)

    def _offer_tangents(self, stop: Stop, disc: Disc) -> None:
        """The two corners of the disc's polygon that stand out farthest, as seen from the stop."""
        x, y, reach, _ = disc
        dx, dy = stop.bend[0] - x, stop.bend[1] - y
        facing, spread = atan2(dy, dx) / STEP, acos(min(1.0, reach * CORE / (hypot(dx, dy) or TOUCH))) / STEP
        for index in (floor(facing + spread + 0.5), ceil(facing - spread - 0.5)):
            spoke_x, spoke_y = SPOKES[index % RING]
            bend = x + reach * spoke_x, y + reach * spoke_y, 0
            if bend not in self._stops and not self._is_buried(bend):
                self._offer(stop, bend)

    def _is_buried(self, bend: Bend) -> bool:
        """On a wall, from where the walk could go on along either face."""
        buried = self._buried.get(bend)
        if buried is None:
            buried = self._buried[bend] = bool(self._walls.near(bend[:2], OVERSHOOT, self._opened))
        return buried


def _path_to(end: Stop) -> Path:
    bends = []
    stop: Stop | None = end
    while stop:
        bends.append(stop.bend)
        stop = stop.before
    return Path.round(bends[::-1], end.walked)
