"""The one error that users meet."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from holdtheline.language import say

LONGEST_QUOTE = 200


class Refused(Exception):
    """Nothing was changed or spent. `reason` is a stable key, worded by the message `refusal.<reason>`."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values

    def __str__(self) -> str:
        return say(f"refusal.{self.reason}", self.values)


@contextmanager
def naming_fields(*within: str) -> Iterator[None]:
    """Turn a failed validation into a refusal that names the field and the cause."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part) for part in (*within, *fault["loc"]))[:LONGEST_QUOTE]
        if fault["type"] == "extra_forbidden":
            raise Refused("field.unknown", field=field) from None
        if fault["type"] == "missing":
            raise Refused("field.missing", field=field) from None
        cause = fault["msg"].removeprefix("Value error, ")[:LONGEST_QUOTE]
        raise Refused("field.invalid", field=field or "input", cause=cause) from None
