"""Drive a bridge from Python.

>>> with connect(link) as table:
...     table.shoot(by="varro", target="traitor")
"""

import json
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any
from urllib.parse import parse_qs, urlsplit

from websockets.sync import client

__all__ = ["Client", "Refused", "connect"]

Json = dict[str, Any]
MOST_UPDATES = 10_000


class Refused(Exception):
    """The bridge refused a call, and nothing changed. `reason` is a stable key, and `values` are its figures."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.values: Json = dict(error["data"])
        self.reason: str = self.values.pop("reason")


class Client:
    """Has one method for each protocol method. `from` and `as` are spelt `from_` and `as_`."""

    def __init__(self, socket: client.ClientConnection) -> None:
        self._socket = socket
        self._ids = count(1)
        self._updates: deque[Json] = deque(maxlen=MOST_UPDATES)

    def __getattr__(self, method: str) -> Callable[..., Json]:
        if method.startswith("_"):
            raise AttributeError(method)
        return lambda **params: self.call(method, {name.removesuffix("_"): value for name, value in params.items()})

    def call(self, method: str, params: Json) -> Json:
        self._socket.send(json.dumps({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}))
        while "method" in (message := json.loads(self._socket.recv())):
            self._note(message)
        if "error" in message:
            raise Refused(message["error"])
        result: Json = message["result"]
        return result

    def next_update(self, timeout: float | None = None) -> Json:
        """The outcome of the next change that someone else made. Raises `TimeoutError` if none comes in time."""
        while not self._updates:
            self._note(json.loads(self._socket.recv(timeout)))
        return self._updates.popleft()

    def _note(self, notification: Json) -> None:
        if notification.get("method") == "update":
            self._updates.append(notification["params"])


@contextmanager
def connect(link: str) -> Iterator[Client]:
    """Join with a link that `holdtheline serve` printed, or a player's invite link."""
    parts = urlsplit(link.strip())
    given = {name: values[0] for name, values in parse_qs(parts.fragment or parts.query).items()}
    if "key" not in given:
        raise ValueError("The link has no key: use the whole link that `holdtheline serve` prints.")
    scheme = "wss" if parts.scheme in ("https", "wss") else "ws"
    # A proxy named in the environment would be shown the key, and could not reach this machine anyway.
    with client.connect(f"{scheme}://{parts.netloc}/ws", max_size=None, max_queue=None, proxy=None) as socket:
        table = Client(socket)
        table.join(key=given["key"], table=given.get("table"))
        yield table
