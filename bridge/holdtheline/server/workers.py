"""Work that must not hold up the event loop: threads for what waits, processes for what computes for long."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar

R = TypeVar("R")

# Many more than cores: a thread that waits for a slow disk should cost the other tables nothing.
_THREADS = ThreadPoolExecutor(max_workers=64, thread_name_prefix="table")


def in_thread(job: Callable[..., R], *arguments: object) -> Awaitable[R]:
    return asyncio.get_running_loop().run_in_executor(_THREADS, job, *arguments)


async def in_process(job: Callable[[], R]) -> R:
    """The job and its result must pickle."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_processes(), job)
    except BrokenProcessPool:
        _processes.cache_clear()
        raise


@cache
def _processes() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), initializer=_follow_the_bridge)


def _follow_the_bridge() -> None:
    """A worker ends when the bridge does, however that ends."""

    def wait() -> None:
        if bridge := multiprocessing.parent_process():
            bridge.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
