"""One websocket: calls are answered in order, and a client that does not keep up holds up nobody."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from holdtheline.model import Json
from holdtheline.protocol.envelope import Request, error, response
from holdtheline.protocol.lobby_methods import Join
from holdtheline.refusal import Refused, naming_fields
from holdtheline.server.bridge import Bridge
from holdtheline.server.lobby import LOBBY
from holdtheline.server.session import Session
from holdtheline.server.wire import decoded, encoded

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MEGABYTE = 2**20
LARGEST_MESSAGE = 128 * MEGABYTE
LARGEST_FROM_PLAYER = MEGABYTE
MOST_WAITING_CALLS = 500
MOST_UNSENT = 4 * MEGABYTE
SECONDS_TO_JOIN = 30
DISMISSED = 4000
TOO_SLOW = 1013

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, bridge: Bridge, foreign_origin: str | None, receive: Receive, send: Send) -> None:
        self._session = Session(bridge, foreign_origin, self._post, lambda reason: self._close(DISMISSED, reason))
        self._receive = receive
        self._send = send
        self._inbox: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._outbox: asyncio.Queue[Message] = asyncio.Queue()
        self._unread = 0
        self._unsent = 0
        self._closing = False

    async def serve(self) -> None:
        answering = asyncio.create_task(self._answer_calls())
        writing = asyncio.create_task(self._write())
        patience = asyncio.get_running_loop().call_later(SECONDS_TO_JOIN, self._close_unless_joined)
        try:
            while (message := await self._receive())["type"] == "websocket.receive":
                self._admit(message.get("text") or message.get("bytes") or "")
        finally:
            patience.cancel()
            self._inbox.put_nowait(None)
            # A call that has begun must finish: its table may be storing it.
            await answering
            writing.cancel()
            await self._session.leave()

    def _admit(self, text: str | bytes) -> None:
        largest = LARGEST_MESSAGE if self._session.seat.gm else LARGEST_FROM_PLAYER
        if len(text) > largest:
            self._post(encoded(error(None, Refused("limit.message", most=largest // MEGABYTE))))
        elif self._inbox.qsize() >= MOST_WAITING_CALLS or self._unread > largest:
            self._post(encoded(error(_id_in(text), Refused("limit.rate", most=MOST_WAITING_CALLS))))
        elif not self._closing:
            self._unread += len(text)
            self._inbox.put_nowait(text)

    async def _answer_calls(self) -> None:
        while (text := await self._inbox.get()) is not None:
            self._unread -= len(text)
            try:
                if not self._closing and (reply := await self._reply(text)):
                    self._post(reply)
            except Exception:
                log.exception("A call failed")
                self._post(encoded(error(_id_in(text), Refused("bridge.fault"))))

    async def _reply(self, text: str | bytes) -> str | None:
        try:
            request = _request(text)
            result = await self._dispatch(request.method, request.params)
            return encoded(response(request.id, result)) if "id" in request.model_fields_set else None
        except Refused as refusal:
            return encoded(error(_id_in(text), refusal))

    async def _dispatch(self, method: str, params: Json) -> Json:
        session = self._session
        if method == "join":
            with naming_fields():
                join = Join.model_validate(params)
            return await session.join(join)
        if not session.joined:
            raise Refused("join.first")
        if method not in LOBBY:
            room = await session.room(params.get("table"))
            return await room.call(session, session.seat, method, params)
        if not session.seat.gm or "as" in params:
            raise Refused("seat.gm_only", method=method)
        kind, run = LOBBY[method]
        with naming_fields():
            parsed = kind.model_validate(params)
        return await run(session, parsed)

    def _post(self, text: str) -> None:
        """Past the limit the client is dropped. It comes back by itself and reads the state afresh."""
        if self._unsent > MOST_UNSENT:
            self._close(TOO_SLOW, "limit.unsent")
        elif not self._closing:
            self._unsent += min(len(text), MEGABYTE)
            self._outbox.put_nowait({"type": "websocket.send", "text": text})

    def _close(self, code: int, reason: str) -> None:
        if not self._closing:
            self._closing = True
            self._outbox.put_nowait({"type": "websocket.close", "code": code, "reason": reason})

    def _close_unless_joined(self) -> None:
        if not self._session.joined:
            self._close(DISMISSED, "join.first")

    async def _write(self) -> None:
        # Sending to a socket that has gone raises one of these, and the reader then sees it go.
        with suppress(OSError, RuntimeError):
            while True:
                message = await self._outbox.get()
                await self._send(message)
                self._unsent -= min(len(message.get("text", "")), MEGABYTE)


def _request(text: str | bytes) -> Request:
    try:
        return Request.model_validate(decoded(text))
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise Refused(
            "message.invalid", field=str(next(iter(fault["loc"]), "message"))[:50], cause=fault["msg"]
        ) from None


def _id_in(text: str | bytes) -> object:
    """The id of a call that failed, if it can be read."""
    with suppress(Refused):
        message = decoded(text)
        if isinstance(message, dict) and isinstance(message.get("id"), int | str):
            return message["id"]
    return None
