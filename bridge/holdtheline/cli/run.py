"""`holdtheline run`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

import click
from pydantic_core import to_json

from holdtheline.cli import printable
from holdtheline.cli.files import read
from holdtheline.dice import LiveDice, SeededDice
from holdtheline.formats import read_json
from holdtheline.language import say
from holdtheline.model import Json
from holdtheline.protocol.envelope import error, response
from holdtheline.protocol.scenario import Scenario
from holdtheline.refusal import Refused
from holdtheline.table import Table


@click.command("run")
@click.argument("scenario")
@click.option("--seed", type=int, help="Repeat the same dice.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON-RPC response for each step.")
def command(scenario: str, seed: int | None, as_json: bool) -> None:
    """Play a scenario's script as the GM, and tell the fight."""
    content = read_json(read(scenario).data)
    table = Table.create(content, dice=LiveDice() if seed is None else SeededDice(seed))
    # With no players to keep anything from, ids can be counted, and a seed then repeats the output exactly.
    table.now = replace(table.now, new_id=map(str, count(1)).__next__)
    for number, step in enumerate(Scenario.model_validate(content).script, 1):
        try:
            reply = response(number, table.play(step.method, step.params))
        except Refused as refusal:
            reply = error(number, refusal)
        if as_json:
            click.echo(to_json(reply).decode())
        else:
            click.secho(printable(f"{number}. {step.method}"), bold=True)
            for line in told(reply, table.game.names()):
                click.echo(f"   {printable(line)}")


def told(reply: Json, names: Mapping[str, str]) -> Iterator[str]:
    if "error" in reply:
        yield f"Refused: {reply['error']['message']}"
        return
    result = reply["result"]
    if "tokens" in result and "revision" in result:
        for token in result["tokens"]:
            values = {"target": token["id"], "at": token["at"], "conditions": token["conditions"]}
            yield say("state.marked" if token["conditions"] else "state.token", values, names)
    elif "events" not in result:
        yield to_json(result).decode()
    for event in result.get("events", ()):
        yield say(event["says"], event, names)
        yield from (f"  {say(note['key'], note['values'], names)}" for note in event["notes"])
        yield from (f"  {roll_line(roll)}" for roll in event["rolls"])


def roll_line(roll: Json) -> str:
    faces = " ".join(f"({face})" if place in roll["dropped"] else str(face) for place, face in enumerate(roll["faces"]))
    parts = [say("state.roll", roll), roll["code"], f"[{faces}]"]
    parts.append(None if roll["total"] is None else f"= {roll['total']}")
    parts.append(None if roll["need"] is None else f"on {roll['need']}+")
    parts.append(roll["note"] and f"({say(roll['note']['key'], roll['note']['values'])})")
    parts += (f"· {each['dice']:+}D {each['label'] or say('state.modifier', each)}" for each in roll["modifiers"])
    return " ".join(part for part in parts if part)
