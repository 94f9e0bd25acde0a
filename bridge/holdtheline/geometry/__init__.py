"""Walls, sight, walks, light and areas, in any one unit of length. Start from `Terrain`."""

from holdtheline.geometry.areas import Area, Areas, Outline
from holdtheline.geometry.barriers import nearest_point
from holdtheline.geometry.bases import Base
from holdtheline.geometry.corners import Corner
from holdtheline.geometry.map import Blocked, Cover, DoorState, Lamp, Light, Map, Wall, Zone, ZoneKind
from holdtheline.geometry.path import Path
from holdtheline.geometry.search import Field
from holdtheline.geometry.terrain import Crossing, Terrain

__all__ = [
    "Area",
    "Areas",
    "Base",
    "Blocked",
    "Corner",
    "Cover",
    "Crossing",
    "DoorState",
    "Field",
    "Lamp",
    "Light",
    "Map",
    "Outline",
    "Path",
    "Terrain",
    "Wall",
    "Zone",
    "ZoneKind",
    "nearest_point",
]
