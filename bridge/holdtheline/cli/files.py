"""Files named on the command line."""

from pathlib import Path

from holdtheline.assets import EXAMPLES
from holdtheline.formats import MOST_BYTES, File
from holdtheline.refusal import Refused


def read(name: str) -> File:
    """A path, or else the name of a shipped example."""
    path = Path(name)
    if not path.exists() and name in (example.stem for example in EXAMPLES.glob("*.json")):
        path = EXAMPLES / f"{name}.json"
    try:
        with path.open("rb") as file:
            # One byte over is enough for the reader to refuse it.
            return File(path.name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refused("file.unreadable", file=name, cause=error.strerror) from None
