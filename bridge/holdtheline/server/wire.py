"""Messages to and from text."""

from pydantic_core import from_json, to_json

from holdtheline.model import Json
from holdtheline.refusal import Refused


def encoded(message: Json) -> str:
    return to_json(message, inf_nan_mode="null").decode()


def decoded(text: str | bytes) -> object:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refused("message.not_json", cause=str(error)) from None
