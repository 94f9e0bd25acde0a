"""A roster's tree of selections, from XML, from that in a zip, or from New Recruit's JSON."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from pydantic import AliasChoices, Field

from holdtheline.formats.files import DEEPEST, MEGABYTE, Foreign, Label, Number, check_size, tidy
from holdtheline.model import Json
from holdtheline.refusal import Refused

MOST_ROSTER_BYTES = 10 * MEGABYTE
MOST_ELEMENTS = 100_000
LONGEST_TEXT = 1_000
POINTS = re.compile(r"pts?|points?|point\(s\)|puntos|ptos|punkte|punti")
LISTS = {"forces", "categories", "selections", "profiles", "characteristics", "rules", "costs"}


class Characteristic(Foreign):
    name: Label = ""
    text: str = Field("", validation_alias=AliasChoices("value", "$text"))


class Profile(Foreign):
    name: Label = ""
    kind: Label = Field("", validation_alias=AliasChoices("typeName", "profileTypeName", "type"))
    characteristics: tuple[Characteristic, ...] = ()

    @cached_property
    def values(self) -> dict[str, str]:
        """By the characteristic's name in lower case, so that `LD` is `Ld` and `Str.` is `str`."""
        return {c.name.casefold().strip(".:"): " ".join(c.text[:LONGEST_TEXT].split()) for c in self.characteristics}


class Named(Foreign):
    name: Label = ""


class Cost(Foreign):
    name: Label = ""
    value: Number = 0


class Selection(Foreign):
    name: Label = ""
    custom_name: Label = Field("", validation_alias="customName")
    type: Label = "upgrade"
    number: int = Field(1, ge=0, le=10_000)
    """A total for the unit, whatever the number of its parent."""
    points: Number = 0
    costs: tuple[Cost, ...] = ()
    profiles: tuple[Profile, ...] = Field((), max_length=100)
    rules: tuple[Named, ...] = Field((), max_length=100)
    categories: tuple[Named, ...] = ()
    selections: tuple["Selection", ...] = ()

    @property
    def own_points(self) -> float:
        return sum(cost.value for cost in self.costs if POINTS.fullmatch(cost.name.casefold())) or self.points

    @property
    def total_points(self) -> float:
        return sum(selection.own_points for selection in self.walk())

    def walk(self) -> Iterator["Selection"]:
        yield self
        for selection in self.selections:
            yield from selection.walk()


class Force(Foreign):
    """A force, or in old rosters one of its categories."""

    name: Label = ""
    selections: tuple[Selection, ...] = ()
    categories: tuple["Force", ...] = ()
    forces: tuple["Force", ...] = ()

    def entries(self) -> Iterator[Selection]:
        yield from self.selections
        for category in self.categories:
            yield from (
                entry.model_copy(update={"categories": (Named(name=category.name),)}) for entry in category.entries()
            )
        for force in self.forces:
            yield from force.entries()


class Roster(Force):
    system: Label = Field("?", validation_alias="gameSystemName")


def unzip(data: bytes) -> bytes:
    """The one roster in an archive. No more than the limit is ever unpacked, whatever size the archive claims."""
    check_size(data, MOST_ROSTER_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = {entry: PurePosixPath(entry.filename.lower()) for entry in archive.infolist() if not entry.is_dir()}
            files = [entry for entry, name in names.items() if not name.name.startswith("._")]
            rosters = files if len(files) == 1 else [entry for entry in files if names[entry].suffix == ".ros"]
            if len(rosters) != 1:
                raise Refused("roster.archive_content", count=len(rosters))
            # The other methods unpack a whole block at once, however large it comes out.
            if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused("roster.archive")
            with archive.open(rosters[0]) as roster:
                return roster.read(MOST_ROSTER_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, IndexError, OverflowError):
        raise Refused("roster.archive") from None


def read_xml(data: bytes) -> Roster:
    check_size(data, MOST_ROSTER_BYTES)
    depth = 0
    try:
        for count, (event, element) in enumerate(iterparse(io.BytesIO(data), ("start", "end"), forbid_dtd=True)):
            depth += 1 if event == "start" else -1
            if count == 0 and _tag(element) != "roster":
                raise Refused("roster.catalogue" if _tag(element) in ("catalogue", "gameSystem") else "import.unknown")
            if depth > DEEPEST:
                raise Refused("file.too_deep", most=DEEPEST)
            if count > 2 * MOST_ELEMENTS:
                raise Refused("file.too_many_values", most=MOST_ELEMENTS)
    except DefusedXmlException:
        raise Refused("roster.doctype") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refused("roster.broken", cause=tidy(str(error))) from None
    return Roster.model_validate(_as_json(element))


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_json(element: Element) -> Json:
    """In the shape of New Recruit's JSON."""
    lists = {_tag(child): [_as_json(item) for item in child] for child in element if _tag(child) in LISTS}
    return {**element.attrib, **lists, "$text": element.text}
