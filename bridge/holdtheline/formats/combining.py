"""Recognises each file by its content, and makes one scenario of them all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from holdtheline.formats.files import File, check_size, picture, read_documents, tidy
from holdtheline.formats.foundry.scenes import choose_scene, read_scene, scenes_in
from holdtheline.formats.notes import Note
from holdtheline.formats.site import Site
from holdtheline.formats.universal_vtt import is_universal_vtt, read_universal_vtt
from holdtheline.model import Json, snake_case
from holdtheline.refusal import Refused, naming_fields

MOST_FILES = 10


@dataclass(frozen=True)
class Imported:
    scenario: Json
    notes: list[Note]


@dataclass(frozen=True)
class Options:
    ruleset: str
    square: float | None
    floor: str | None
    scene: str | None


class FileRefused(Refused):
    """A refusal that says which file it is about."""

    def __str__(self) -> str:
        return f"{self.values['file']}: {super().__str__()}"


@dataclass
class Pile:
    """The files, parsed and sorted by kind."""

    scenarios: list[tuple[File, Json]] = field(default_factory=list)
    maps: list[tuple[File, list[Json]]] = field(default_factory=list)
    pictures: list[tuple[File, str]] = field(default_factory=list)

    def add(self, file: File) -> None:
        check_size(file.data)
        if uri := picture(file.data):
            self.pictures.append((file, uri))
        elif re.search(rb"!scenes[.!]", file.data[:4096]) and b"\0" in file.data[:4096]:
            raise Refused("import.leveldb")
        elif _first_mark(file.data) in (b"{", b"["):
            self._add_json(file, read_documents(file.data))
        else:
            raise Refused("import.unknown")

    def _add_json(self, file: File, documents: list[Any]) -> None:
        only = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {}
        if "ruleset" in only:
            self.scenarios.append((file, only))
        elif is_universal_vtt(only):
            self.maps.append((file, [only]))
        elif scenes := scenes_in(documents):
            self.maps.append((file, scenes))
        else:
            raise Refused("import.unknown")


def convert(
    files: Sequence[File],
    *,
    ruleset: str | None = None,
    square: float | None = None,
    floor: str | None = None,
    scene: str | None = None,
) -> Imported:
    """One scenario from a map or a scenario, a picture for its background, and any rosters.

    Raises `Refused`. A scenario of our own is passed on as it is, to be checked when it is opened.
    """
    if not 0 < len(files) <= MOST_FILES:
        raise Refused("import.files", most=MOST_FILES)
    pile = Pile()
    for file in files:
        with _reading(file):
            pile.add(file)
    for kind in (pile.scenarios + pile.maps, pile.pictures):
        if len(kind) > 1:
            raise Refused("import.several", files=[tidy(file.name) for file, _ in kind])
    options = Options(str(snake_case(ruleset or "d6")), square, floor, scene)
    if pile.scenarios:
        return Imported(pile.scenarios[0][1], [])
    if not pile.maps:
        raise Refused("import.picture_alone")
    file, documents = pile.maps[0]
    with _reading(file):
        site, notes = _read_map(documents, options)
    board = site.map.but(background=pile.pictures[0][1]) if pile.pictures else site.map
    scenario = {
        "name": site.name or tidy(PureWindowsPath(file.name).stem),
        "ruleset": options.ruleset,
        "map": board.model_dump(mode="json", exclude_defaults=True),
    }
    return Imported(scenario, notes + site.notes)


def _first_mark(data: bytes) -> bytes:
    """The first character that is not a space, a byte-order mark or the padding of a wide encoding."""
    return data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]


def _read_map(documents: list[Json], options: Options) -> tuple[Site, list[Note]]:
    if is_universal_vtt(documents[0]):
        return read_universal_vtt(documents[0], options.ruleset, options.square), []
    scene, notes = choose_scene(documents, options.scene)
    return read_scene(scene, options.ruleset, options.square, options.floor), notes


@contextmanager
def _reading(file: File) -> Iterator[None]:
    try:
        with naming_fields():
            yield
    except Refused as refusal:
        raise FileRefused(refusal.reason, **refusal.values, file=tidy(file.name)) from None
