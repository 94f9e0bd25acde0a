"""`holdtheline import`."""

import click
from pydantic_core import to_json

from holdtheline.cli import printable
from holdtheline.cli.files import read
from holdtheline.formats import convert
from holdtheline.language import say
from holdtheline.protocol import RULESETS


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--ruleset", type=click.Choice(RULESETS, case_sensitive=False), help="By default d6, or indoor with a roster."
)
@click.option("--square", type=click.FloatRange(0, 1_000, min_open=True), help="The length of one grid square.")
@click.option("--floor", help="Which floor to read, where a scene has several.")
@click.option("--scene", help="Which scene to read, where a file has several.")
def command(
    files: tuple[str, ...], ruleset: str | None, square: float | None, floor: str | None, scene: str | None
) -> None:
    """Print maps and rosters as one scenario."""
    imported = convert([read(name) for name in files], ruleset=ruleset, square=square, floor=floor, scene=scene)
    for note in imported.notes:
        click.echo(printable(say(note.key, note.values)), err=True)
    click.echo(legible(imported.scenario))


def legible(value: object, depth: int = 0) -> str:
    """JSON with one wall or token to a line, for people who go on to edit it."""
    indent = "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        lines = (f"{indent}{to_json(key).decode()}: {legible(item, depth + 1)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent[2:]}}}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(indent + to_json(item).decode() for item in value) + f"\n{indent[2:]}]"
    return to_json(value).decode()
