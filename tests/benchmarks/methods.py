"""`python -m tests.benchmarks.methods [SCENARIO...]` times every method that a scenario offers, to find the worst.

Each is timed on its first call and warm through the Python client, and warm on a bare websocket. The command line
plays them all as one script.
"""

import asyncio
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from holdtheline.assets import EXAMPLES
from holdtheline.client import Refused, connect
from tests.benchmarks.measure import median_ms
from tests.benchmarks.wire import party
from tests.serving import RunningBridge

RUNS = 5
READS = ("state", "map", "background", "catalogue", "tracker", "describe", "log", "sight", "invites", "games")


def calls_on(table):
    tokens = table.state()["tokens"]
    first = tokens[0]
    far = max(tokens, key=lambda token: math.dist(token["at"], first["at"]))
    calls = {read: (read, {}) for read in READS}
    calls["legal"] = "legal", {"by": first["id"]}
    calls["measure"] = "measure", {"from": first["at"], "to": far["at"]}
    calls["move"] = "move", {"by": first.get("unit") or first["id"], "to": [first["at"][0] + 0.5, first["at"][1] + 1]}
    calls["place"] = "place", {"target": first["id"], "at": first["at"]}
    calls["mark"] = "mark", {"target": first["id"], "condition": "dead"}
    calls["edit"] = "edit", {"add": {"walls": [{"id": "timed", "from": [-9, -9], "to": [-8, -9]}]}}
    for by in (*(token["id"] for token in tokens[:: max(1, len(tokens) // 12)]), None):
        for offer in table.legal(by=by)["actions"]:
            if offer["legal"]:
                calls.setdefault(offer["method"], (offer["method"], offer["params"]))
    for method in {"shoot", "charge", "strike"} & calls.keys():
        calls |= {
            f"{read} {method}": (read, {"method": method, "params": calls[method][1]}) for read in ("preview", "odds")
        }
    return calls


def through_the_client(table, method, params):
    def take_back():
        if "events" in results[-1] and method != "edit":
            table.undo()

    results = []
    return [median_ms(lambda: results.append(table.call(method, params)), runs, take_back) for runs in (1, RUNS)]


async def on_a_bare_socket(bridge, scenario, calls):
    medians = {}
    async with party(bridge.socket_address, 1) as gm:
        await gm.sit(bridge.key, scenario)
        for name, (method, params) in calls.items():
            times = []
            for _ in range(RUNS):
                times.append(await gm.change(method, params))
                await gm.ask("undo", {})
            medians[name] = statistics.median(times)
    return medians


def on_the_command_line(scenario, calls, folder):
    steps = [
        step for method, params in calls.values() for step in ({"method": method, "params": params}, {"method": "undo"})
    ]
    file = Path(folder, "timed.json")
    file.write_text(json.dumps(scenario | {"script": steps}), encoding="utf-8")
    command = [sys.executable, "-m", "holdtheline", "run", file, "--json"]
    return median_ms(lambda: subprocess.run(command, capture_output=True, check=True), 3)


def main(files):
    with tempfile.TemporaryDirectory() as folder, RunningBridge(folder) as bridge, connect(bridge.link) as table:
        for file in files:
            scenario, timed = json.loads(Path(file).read_bytes()), {}
            table.open(scenario=scenario)
            calls = calls_on(table)
            start = time.perf_counter()
            name = table.open(scenario=scenario)["table"]
            opening = (time.perf_counter() - start) * 1000
            for label, call in (calls | {"export": ("export", {"table": name})}).items():
                with suppress(Refused):
                    timed[label] = through_the_client(table, *call)
            calls = {label: call for label, call in calls.items() if label in timed}
            bare = asyncio.run(on_a_bare_socket(bridge, scenario, calls))
            script = on_the_command_line(scenario, calls, folder)
            print(f"\n{Path(file).stem}: open {opening:.0f} ms; `run` with all {len(calls)} calls {script:.0f} ms")
            print(f"{'ms':20}{'first':>9}{'client':>9}{'socket':>9}")
            for label, (cold, warm) in sorted(timed.items(), key=lambda item: -item[1][1]):
                print(f"{label:20}{cold:9.1f}{warm:9.1f}{bare.get(label, math.nan):9.1f}")


if __name__ == "__main__":
    main(sys.argv[1:] or sorted(EXAMPLES.glob("*.json")))
