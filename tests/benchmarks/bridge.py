"""A stored shot, and how it and a load grow with the game."""

import asyncio
import statistics
import tempfile
import time
import urllib.request
from contextlib import closing
from pathlib import Path

from holdtheline.protocol import GM
from holdtheline.table import Store, Table
from tests.benchmarks.measure import Row, median_ms, p99
from tests.benchmarks.wire import beside_the_floor, party
from tests.duel import SHOT, duel, trooper
from tests.serving import RunningBridge

WHOLE_SHOT = SHOT | {"answers": {"dodge": True, "head": False}}
SMALL = {"walls": 500, "tokens": 20, "history": 300}


def game(walls, tokens, history=0):
    """A shot down a lane, between two fields of short walls with a door in every twentieth place."""
    spots = [(number // 40 * 3 - 10, (number % 40 - 19.5) * 3) for number in range(walls)]
    pieces = [
        {"from": [x, y], "to": [x + 2, y]} | ({} if n % 20 else {"door": "closed"}) for n, (x, y) in enumerate(spots)
    ]
    crowd = [trooper(f"extra{n}", ("blue", "red")[n % 2], [n % 20 * 3, 6 + n // 20 * 3]) for n in range(tokens - 2)]
    return duel(*crowd, map={"walls": pieces})


def growth_of_a_shot():
    async def medians(bridge, sizes):
        async with party(bridge.socket_address) as small, party(bridge.socket_address) as large:
            times = {small: [], large: []}
            for seats, size in zip(times, sizes, strict=True):
                await seats.sit(bridge.key, game(**size))
                for step in range(size["history"]):
                    await seats.change("place", {"target": "ann", "at": [step % 2, 0]})
            for _ in range(300):
                for seats, taken in times.items():
                    taken.append(await seats.undone("shoot", WHOLE_SHOT))
            return [statistics.median(taken) for taken in times.values()]

    with tempfile.TemporaryDirectory() as folder, RunningBridge(folder) as bridge:
        for what, count in SMALL.items():
            small, large = asyncio.run(medians(bridge, [SMALL, SMALL | {what: count * 10}]))
            yield Row(f"A shot at {count * 10:,} {what}", large, small, f"at {count:,}", 1.5)


def load_ms(size):
    def load():
        with closing(Store(file)) as store:
            Table.load("table", store).call(GM, "preview", {"method": "shoot", "params": SHOT})

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.sqlite")
        with closing(Store(file)) as store:
            table = Table.create(game(**size), store=store)
            for step in range(size["history"]):
                table.call(GM, "place", {"target": "ann", "at": [step % 2, 0]})
        return median_ms(load, 11)


def start_to_first_page():
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with RunningBridge(folder, "barricade") as bridge:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(bridge.address).close()
            return (time.perf_counter() - start) * 1000


def rows():
    times, floor = beside_the_floor(duel(), "shoot", WHOLE_SHOT, 2_000)
    yield Row("A stored shot seen by 6, p50", statistics.median(times), statistics.median(floor), "floor", 4)
    yield Row("A stored shot seen by 6, p99", p99(times), p99(floor), "floor", 4)
    mob = [trooper(f"mob{n}", "red", [18.8 + n % 3 * 1.2, n // 3 * 1.1 - 1.1], size=0.5) for n in range(10) if n != 4]
    burst = WHOLE_SHOT | {"auto": True, "dice": [{"by": "ann", "roll": "attack", "faces": [5, 5, 5, 5]}]}
    mob[-1]["at"] = [20, 1.9]
    times, floor = beside_the_floor(duel(*mob), "shoot", burst)
    yield Row("A stored burst into ten, seen by 6", statistics.median(times), statistics.median(floor), "floor", 10)
    yield from growth_of_a_shot()
    small = load_ms(SMALL)
    for what, count in SMALL.items():
        yield Row(f"A load at {count * 10:,} {what}", load_ms(SMALL | {what: count * 10}), small, f"at {count:,}", 12)
    yield Row("Start to first page", statistics.median(start_to_first_page() for _ in range(5)), 1_000, "limit", 1)
