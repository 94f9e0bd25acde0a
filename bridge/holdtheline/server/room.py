"""A loaded table and the connections that follow it. Calls take turns, off the event loop."""

import asyncio
import time
from contextlib import suppress
from typing import Protocol

from holdtheline.model import Json
from holdtheline.protocol import GM, Seat
from holdtheline.protocol.envelope import notification
from holdtheline.refusal import Refused
from holdtheline.server.wire import encoded, in_thread
from holdtheline.table import Table

TICK_SECONDS = 10
RETRY_SECONDS = 5


class Member(Protocol):
    seat: Seat
    invite: str | None

    def send(self, text: str) -> None: ...

    def dismiss(self, reason: str) -> None: ...


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.members: set[Member] = set()
        self.closed = False
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()
        self._clock = asyncio.create_task(self._keep_time())

    async def call(self, sender: Member | None, seat: Seat, method: str, params: Json) -> Json:
        """The caller sends the result before it next waits, so nobody gets a later change ahead of it."""
        async with self._turn:
            self._check_open(sender)
            before = self.table.now
            reply = await in_thread(self.table.call, seat, method, params)
            texts: dict[str, str] = {}
            for member in self.members:
                key = member.seat.key
                if self._withdrawn(member):
                    member.dismiss("key.invalid")
                elif key in reply.updates and (member is not sender or key != reply.seat.key):
                    texts[key] = texts.get(key) or encoded(notification("update", reply.updates[key]))
                    member.send(texts[key])
            if self.table.now is not before and (self._due() or self._ticking()):
                self._changed.set()
            return reply.result

    async def close(self) -> None:
        async with self._turn:
            self.closed = True
            self._clock.cancel()
            await in_thread(self.table.store.close)

    def _check_open(self, sender: Member | None) -> None:
        if self.closed:
            raise Refused("table.unknown", table=self.table.id)
        if sender and self._withdrawn(sender):
            raise Refused("key.invalid")

    def _withdrawn(self, member: Member) -> bool:
        return member.invite is not None and member.invite not in self.table.now.desk.invites

    def _due(self) -> tuple[float, str] | None:
        return min(((each.deadline, each.id) for each in self.table.now.desk.questions if each.deadline), default=None)

    def _ticking(self) -> bool:
        return self.table.now.ruleset.ticking(self.table.game)

    async def _keep_time(self) -> None:
        """Rules see no clock: an expired question and the time gone by reach them as commands."""
        counted: float | None = None
        while True:
            due = self._due()
            counted = (counted or time.monotonic()) if self._ticking() else None
            pause = [] if counted is None else [counted + TICK_SECONDS - time.monotonic()]
            try:
                if due and due[0] <= time.time():
                    await self.call(None, GM, "answer", {"question": due[1]})
                    continue
                if counted is not None and pause[0] <= 0 and not self.table.now.desk.open:
                    now = time.monotonic()
                    await self.call(None, GM, "tick", {"seconds": round(now - counted)})
                    counted = now
                    continue
            except Refused:
                await asyncio.sleep(RETRY_SECONDS)
            waits = [max(wait, 1) for wait in pause] + ([due[0] - time.time()] if due else [])
            with suppress(TimeoutError):
                async with asyncio.timeout(min(waits, default=None)):
                    await self._changed.wait()
            self._changed.clear()
