"""A map as a scenario writes it."""

from typing import Annotated, Literal

from pydantic import Field

from holdtheline.model import Keyword, Length, Model, Name, Picture, Point

MOST_WALLS = 50_000

Blocked = Annotated[Literal["move", "sight"], Keyword]
Cover = Annotated[Literal["light", "heavy"], Keyword]
DoorState = Annotated[Literal["closed", "open", "locked", "destroyed"], Keyword]
Light = Annotated[Literal["bright", "dim", "dark"], Keyword]
ZoneKind = Annotated[Literal["room", "corridor", "outside"], Keyword]


class Wall(Model):
    id: Name | None = None
    from_: Point = Field(alias="from")
    to: Point
    blocks: tuple[Blocked, ...] | None = None
    """By default a wall blocks both, and one with `cover` neither."""
    cover: Cover | None = None
    door: DoorState | None = None
    """The state that the door starts in."""
    secret: bool = False
    limited: bool = False
    """Blocks sight only at the second such wall crossed."""
    one_way: Annotated[Literal["left", "right"], Keyword] | None = None
    """Blocks only what comes from that side, as seen on screen walking from `from` to `to`."""

    def stops(self, what: Blocked) -> bool:
        return self.cover is None if self.blocks is None else what in self.blocks


class Zone(Model):
    id: Name | None = None
    kind: ZoneKind
    polygon: tuple[Point, ...] = Field(min_length=3, max_length=5_000)


class Lamp(Model):
    id: Name | None = None
    at: Point
    bright: Length = 0
    dim: Length = 0


class Map(Model):
    walls: tuple[Wall, ...] = Field(default=(), max_length=MOST_WALLS)
    zones: tuple[Zone, ...] = Field(default=(), max_length=2_000)
    lamps: tuple[Lamp, ...] = Field(default=(), max_length=2_000)
    light: Light = "bright"
    size: tuple[Annotated[Length, Field(gt=0)], Annotated[Length, Field(gt=0)]] | None = None
    """Width and height from the origin. Without it the map has no edge."""
    background: Picture | None = None
    """A data URI, stretched over `size`."""

    def holds(self, point: Point) -> bool:
        """Whether the point is within the map's edge."""
        return self.size is None or (0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1])
