"""Play a study's batches on every core."""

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
    # Ctrl+C reaches the workers too. They leave it to this process, which ends them.
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(call, study.batches())
