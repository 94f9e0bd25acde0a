"""Simulated fights meet the same situations again and again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

V = TypeVar("V")

MOST_ENTRIES = 200_000


class Memory:
    """A key must hold all that its value depends on, or a seed would give other fights on other numbers of cores."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[..., V], *arguments: object) -> V:
        try:
            value: V = self._values[key]
        except KeyError:
            if len(self._values) >= MOST_ENTRIES:
                self._values.clear()
            value = self._values[key] = work_out(*arguments)
        return value
