"""Play a study's batches on every core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator
from operator import call

from holdtheline.autopilot.simulation import Fought
from holdtheline.autopilot.study import Study


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def played(study: Study, workers: int | None = None) -> Iterator[list[Fought]]:
    """The batches' results, in their order."""
    workers = min(workers or cores(), sum(1 for _ in study.batches()))
    if workers == 1:
        yield from map(call, study.batches())
        return
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool:
        yield from pool.imap(call, study.batches())


def _start_worker() -> None:
    """Ctrl+C reaches workers too, and is left to the process that ends them. Fights make few cycles to collect."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000, 20, 100)
