"""Users' files as bytes, and the one place that parses their JSON."""

import base64
import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from holdtheline.model import Json
from holdtheline.refusal import Refused

MEGABYTE = 1_000_000
MOST_BYTES = 100 * MEGABYTE
MOST_VALUES = 3_000_000
DEEPEST = 64
LONGEST_NAME = 100
PICTURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP", "gif": rb"GIF8[79]a"}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


def tidy(text: str) -> str:
    """A name from a file, fit for one line of a note or of a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[: 10 * LONGEST_NAME]).split())[:LONGEST_NAME]


Label = Annotated[str, AfterValidator(tidy)]
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Positive = Annotated[float, Field(ge=1e-6, le=1e9)]


class Foreign(BaseModel):
    """Part of another program's file. Fields that we have no use for are ignored, and a null is an absent field."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, fields: object) -> object:
        return {k: v for k, v in fields.items() if v is not None} if isinstance(fields, dict) else fields


def check_size(data: bytes, most: int = MOST_BYTES) -> None:
    if len(data) > most:
        raise Refused("file.too_large", megabytes=most // MEGABYTE)
    if not data or data.isspace():
        raise Refused("file.empty")


def count_values(data: bytes) -> int:
    """At least as many as that JSON holds, without parsing it."""
    return sum(data.count(mark) for mark in b",[{\n")


def read_json(data: bytes) -> Json:
    """The one JSON object in a file of at most `MOST_BYTES`, `MOST_VALUES` and `DEEPEST` levels."""
    first, *others = read_documents(data)
    if others or not isinstance(first, dict):
        raise Refused("json.not_object")
    return first


def read_documents(data: bytes) -> list[Any]:
    """The JSON value in a file, or the one on each of its lines, which is how Foundry's old databases are kept."""
    check_size(data)
    if count_values(data) > MOST_VALUES:
        raise Refused("file.too_many_values", most=MOST_VALUES)
    try:
        documents = _parse(data)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refused("json.broken", line=error.lineno, column=error.colno, cause=cause) from None
    except UnicodeDecodeError as error:
        raise Refused("file.encoding", line=data.count(b"\n", 0, error.start) + 1) from None
    except RecursionError:
        raise Refused("file.too_deep", most=DEEPEST) from None
    except ValueError:
        found = re.search(rb"[:,\[]\s*-?(NaN|Infinity|\d{999})", data)
        raise Refused("json.number", line=data.count(b"\n", 0, found.end()) + 1 if found else "?") from None
    level = documents
    for _ in range(DEEPEST):
        inside = (node.values() if type(node) is dict else node for node in level if type(node) in (dict, list))
        level = [child for children in inside for child in children if type(child) in (dict, list)]
    if level:
        raise Refused("file.too_deep", most=DEEPEST)
    return documents


def _parse(data: bytes) -> list[Any]:
    try:
        return [json.loads(data, object_pairs_hook=_object, parse_constant=int)]
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or error.colno != 1:
            raise
        text = error.doc
    decoder, documents, end = json.JSONDecoder(object_pairs_hook=_object, parse_constant=int), [], 0
    more = re.compile(r"\S")
    while start := more.search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        documents.append(document)
    return documents


def _object(pairs: list[tuple[str, Any]]) -> Json:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise Refused("json.repeated", field=tidy(Counter(name for name, _ in pairs).most_common(1)[0][0]))
    return fields


def picture(data: bytes) -> str | None:
    """The data URI of a picture that every browser shows, or None for anything else."""
    kind = next((kind for kind, start in PICTURES.items() if re.match(start, data, re.DOTALL)), None)
    return kind and f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def embedded_picture(text: str) -> str | None:
    """The picture in bare base64 or a data URI. A path or an address gives None, and is never opened."""
    try:
        return picture(base64.b64decode(text.rpartition(",")[2]))
    except ValueError:
        return None
