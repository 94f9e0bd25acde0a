"""Messages to and from text, and work that must not hold up the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pydantic_core import from_json, to_json

from holdtheline.model import Json
from holdtheline.refusal import Refused

R = TypeVar("R")

# Many more than cores: a thread that waits for a slow disk should cost the other tables nothing.
_THREADS = ThreadPoolExecutor(max_workers=64, thread_name_prefix="table")


def in_thread(job: Callable[..., R], *arguments: object) -> Awaitable[R]:
    return asyncio.get_running_loop().run_in_executor(_THREADS, job, *arguments)


def encoded(message: Json) -> str:
    return to_json(message, inf_nan_mode="null").decode()


def decoded(text: str | bytes) -> object:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refused("message.not_json", cause=str(error)) from None
