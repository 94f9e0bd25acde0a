"""Rooms, corridors and the outside, from drawn zones or else from the walls."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from holdtheline.geometry.barriers import Barrier, ends_of
from holdtheline.geometry.map import Map, ZoneKind
from holdtheline.model import Point


class Area(NamedTuple):
    kind: ZoneKind
    part: int
    """One room or one section of corridor."""
    complex: int | None
    """One connected inside, or None outside."""
    enclosed: bool


class Outline(NamedTuple):
    area: Area
    polygon: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...]


class Areas:
    def __init__(self, map_: Map, barriers: Sequence[Barrier], room_width: float, unenclosed: ZoneKind) -> None:
        self._size = map_.size
        shapes = [(zone.kind, shapely.make_valid(shapely.Polygon(zone.polygon))) for zone in reversed(map_.zones)]
        walls = [barrier for barrier in barriers if barrier.wall]
        if walls:
            lines = shapely.union_all(shapely.linestrings(ends_of(walls)))
            for face in shapely.get_parts(shapely.polygonize([lines])):
                shapes.append(("corridor" if face.buffer(-room_width * 0.499).is_empty else "room", face))
        self._shapes = [
            (Area(kind, part, None if kind == "outside" else 0, kind != "outside"), shape)
            for part, (kind, shape) in enumerate(shapes, 1)
        ]
        self._open = Area(unenclosed, 0, None if unenclosed == "outside" else 0, False)
        self.outlines = [
            Outline(area, tuple(each.exterior.coords), tuple(tuple(hole.coords) for hole in each.interiors))
            for area, shape in self._shapes
            for each in shapely.get_parts(shape)
            if isinstance(each, shapely.Polygon)
        ]

    def at(self, point: Point) -> Area:
        return next((area for area, shape in self._shapes if shapely.intersects_xy(shape, *point)), self._open)

    def on_floor(self, point: Point) -> bool:
        return self._size is None or (0 <= point[0] <= self._size[0] and 0 <= point[1] <= self._size[1])
