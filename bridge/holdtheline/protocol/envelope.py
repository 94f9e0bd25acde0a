"""JSON-RPC 2.0, and the params that any call may add."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictInt, StrictStr

from holdtheline.model import Json, Keyword, Model, Name
from holdtheline.protocol.seats import Seat
from holdtheline.refusal import Refused

PROTOCOL = 1
ERROR_CODES = {
    "message.not_json": -32700,
    "message.invalid": -32600,
    "method.unknown": -32601,
    "field.invalid": -32602,
    "field.missing": -32602,
    "field.unknown": -32602,
    "bridge.fault": -32603,
}
REFUSED = -32000

Face = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[tuple[Face, ...], Field(min_length=1, max_length=1_000)]


class Request(Model):
    jsonrpc: Literal["2.0"] = "2.0"
    id: StrictInt | Annotated[StrictStr, Field(max_length=200)] | None = None
    method: Name
    params: Json = Field(default_factory=dict)


class TypedDice(Model):
    by: Name
    roll: Annotated[Name, Keyword]
    faces: Faces


class Extras(Model):
    """What any call may add to its own params."""

    model_config = ConfigDict(extra="ignore")

    table: Name | None = None
    as_: Seat | None = Field(default=None, alias="as")
    """The GM's call is then checked and filtered as that seat."""
    command_id: Name | None = None
    """A repeat returns the first outcome and does nothing."""
    answers: dict[Name, Any] = Field(default_factory=dict, max_length=50)
    """Choices given ahead, by `about`."""
    dice: tuple[TypedDice, ...] = Field(default=(), max_length=1_000)
    """Faces to use, in order for each `by` and `roll`."""


EXTRAS = frozenset(field.alias or name for name, field in Extras.model_fields.items())


def response(request_id: object, result: Json) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "result": result}


def notification(method: str, params: Json) -> Json:
    return {"jsonrpc": "2.0", "method": method, "params": params}


def refusal_data(refusal: Refused) -> Json:
    return {**refusal.values, "reason": refusal.reason}


def error(request_id: object, refusal: Refused) -> Json:
    fault = {"code": ERROR_CODES.get(refusal.reason, REFUSED), "message": str(refusal), "data": refusal_data(refusal)}
    return {"jsonrpc": "2.0", "id": request_id, "error": fault}
