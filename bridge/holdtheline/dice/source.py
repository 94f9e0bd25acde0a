"""Where faces come from when nobody types them."""

import random
from typing import Protocol

FACES = (1, 2, 3, 4, 5, 6)


class Dice(Protocol):
    def throw(self, by: str, roll: str, count: int) -> list[int]: ...


class LiveDice:
    """From the operating system, so that no run of results predicts the next."""

    _random = random.SystemRandom()

    def throw(self, by: str, roll: str, count: int) -> list[int]:
        return self._random.choices(FACES, k=count)


class SeededDice:
    """One stream for each roller and kind of roll, so that an extra roll elsewhere shifts nothing."""

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._streams: dict[tuple[str, str], random.Random] = {}

    def throw(self, by: str, roll: str, count: int) -> list[int]:
        stream = self._streams.get((by, roll))
        if stream is None:
            stream = self._streams[by, roll] = random.Random(f"{self._seed}/{by}/{roll}")
        draw = stream.random
        return [1 + int(6 * draw()) for _ in range(count)]
