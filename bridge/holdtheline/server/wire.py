"""Messages to and from text."""

from pydantic_core import from_json, to_json

from holdtheline.formats.files import MOST_VALUES, count_values
from holdtheline.model import Json
from holdtheline.refusal import Refused


def encoded(message: Json) -> str:
    return to_json(message, inf_nan_mode="null").decode()


def decoded(text: str | bytes) -> object:
    # Each value takes far more memory than its text, so a long message is counted before it is read.
    if len(text) > MOST_VALUES and count_values(text.encode() if isinstance(text, str) else text) > MOST_VALUES:
        raise Refused("limit.values", most=MOST_VALUES)
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refused("message.not_json", cause=str(error)) from None
