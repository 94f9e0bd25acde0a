"""What every benchmark reports, and how it times."""

import statistics
import time
from dataclasses import dataclass


@dataclass
class Row:
    """One goal. With `faster`, ours must be `goal` times faster than the peer; else within `goal` times the base."""

    job: str
    ours: float
    base: float
    base_name: str
    goal: float
    faster: bool = False
    unit: str = "ms"

    @property
    def ratio(self):
        return self.base / self.ours if self.faster else self.ours / self.base

    @property
    def met(self):
        return self.ratio >= self.goal if self.faster else self.ratio <= self.goal


def times_ms(job, runs, reset=lambda: None):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append((time.perf_counter() - start) * 1000)
        reset()
    return times


def median_ms(job, runs=50, reset=lambda: None):
    return statistics.median(times_ms(job, runs, reset))


def p99(times):
    return statistics.quantiles(times, n=100)[98]
