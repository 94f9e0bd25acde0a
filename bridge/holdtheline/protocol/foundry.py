"""The params of the methods with which a Foundry world keeps its scenes in step. They are the GM's."""

from typing import Annotated, Literal

from pydantic import Field

from holdtheline.model import Json, Keyword, Model, Name, Point
from holdtheline.rulesets.common.game import MOST_TOKENS

Kind = Literal["scene", "walls", "lights", "regions", "tokens", "items"]
Pixel = Annotated[float, Field(ge=-1e9, le=1e9)]
MOST_USERS = 90


class Hand(Model):
    """Who changed a token or a door."""

    user: Name
    gm: bool = False
    free: bool = False
    """The GM places it, whatever the rules say."""


class OfScene(Model):
    world: Name
    scene: Name
    command_id: Name | None = None
    """Ignored, as a repeat does no harm."""


class Sync(OfScene):
    """Take in a scene's changed documents. Gives its `table`, and all that Foundry must write and show to match it.

    A world has one connection at a time: any other is refused with `foundry.hosted`.
    """

    ruleset: Annotated[Literal["d6", "indoor"], Keyword]
    whole: bool = False
    """These are all the scene's documents. Until a connection has sent them, it is refused with `foundry.resend`."""
    documents: dict[Kind, dict[Name, Json | None]] | None = None
    """By id, as Foundry writes them, or null once deleted. A token holds its `actor`, with its `statuses`.

    Without this, the call only asks which of the two refusals it would get.
    """
    hands: dict[Name, Hand] = Field(default_factory=dict)
    """By token or wall. A change with no hand is preparation."""
    players: dict[Name, Annotated[tuple[Name, ...], Field(max_length=MOST_TOKENS)]] = Field(
        default_factory=dict, max_length=MOST_USERS
    )
    """The tokens that each player owns."""
    ask_gm: bool = False
    """Otherwise a token that no player owns answers by itself."""
    told: str | None = Field(default=None, max_length=200)
    """How far the chat has got, as an earlier result gave it."""


class Base(Model):
    at: Point
    size: float = Field(gt=0, le=100)


class Locate(OfScene):
    """The `point` under a pixel of a synced scene, and for `bases`, the `places` of tokens that would show them."""

    pixels: tuple[Pixel, Pixel]
    token: Name | None = None
    """On this token's floor; by default, the ground floor."""
    bases: tuple[Base, ...] = Field(default=(), max_length=MOST_TOKENS)
