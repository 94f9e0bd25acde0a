"""Thirty orks charge thirty guardsmen across a hall, and the guardsmen hold the line."""

import statistics
from itertools import pairwise

from tests.benchmarks.measure import Row
from tests.benchmarks.wire import beside_the_floor

CHARGE = {"by": "orks", "target": "guard", "answers": {"hold_the_line": True}}


def ranks(unit, profile, front, step):
    return [
        {"id": f"{unit}{n}", "unit": unit, "side": f"{unit} side", "profile": profile}
        | {"at": [front + step * (n // 10), 2 + 1.2 * (n % 10)]}
        for n in range(30)
    ]


def hall():
    corners = [[0, 0], [30, 0], [30, 15], [0, 15], [0, 0]]
    walls = [{"from": a, "to": b} for a, b in pairwise(corners)]
    tokens = ranks("guard", "guardsman", 12, -1.2) + ranks("orks", "ork_boy", 16, 1.2)
    return {"ruleset": "indoor", "map": {"walls": walls}, "tokens": tokens}


def rows():
    times, floor = beside_the_floor(hall(), "charge", CHARGE, 200)
    job = "A 30 against 30 assault with Hold the Line"
    yield Row(job, statistics.median(times), statistics.median(floor), "floor", 60)
