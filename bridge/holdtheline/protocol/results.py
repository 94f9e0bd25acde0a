"""What a change gives back."""

from typing import Any, Literal

from pydantic import Field

from holdtheline.model import Json, Model
from holdtheline.rulesets.common import Event
from holdtheline.rulesets.common.action import Kind


class Question(Model):
    id: str
    about: str
    to: str | None
    """A token, unit or side; null for the GM."""
    kind: Kind
    options: tuple[Any, ...]
    default: Any
    context: Json
    deadline: float | None = None
    """When it takes its default, in seconds since 1970."""
    mine: bool = True
    """Whether this seat may answer. If not, it is told only who is being asked what."""


class Outcome(Model):
    """The result of a command, and the params of the `update` that every other seat gets."""

    table: str
    revision: int
    """Counts the changes that this seat has seen."""
    action: str | None
    """The id that the events of one action share, across its questions."""
    events: tuple[Event, ...]
    questions: tuple[Question, ...]
    """All that are open now."""
    changes: Json = Field(default_factory=dict)
    """What changed in `state`. A list holds records by `id` with their changed fields, or `removed: true`; an object
    holds the changed fields; anything else replaces."""
    stale: tuple[Literal["map", "background", "catalogue"], ...] = ()
    """The reads whose results have changed."""


class Undone(Event):
    type: Literal["undo"] = "undo"
    action: str


class Cancelled(Event):
    """An open action that this release would run differently."""

    type: Literal["cancelled"] = "cancelled"
    action: str
