"""What a piece of work costs in all the processes that this one has started."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.025


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(work: Callable[[], object]) -> Cost:
    """Memory is the largest sampled sum of resident sizes, so a page that processes share counts for each."""
    peak, over = 0, threading.Event()

    def sample() -> None:
        nonlocal peak
        while True:
            peak = max(peak, int(_total(lambda process: process.memory_info().rss)))
            if over.wait(SAMPLE_SECONDS):
                return

    sampler = threading.Thread(target=sample)
    cpu = _cpu()
    sampler.start()
    start = time.perf_counter()
    try:
        work()
        wall = time.perf_counter() - start
    finally:
        over.set()
        sampler.join()
    return Cost(wall, _cpu() - cpu, peak / 1e6)


def _cpu() -> float:
    """The time of a process that has ended has passed to its parent."""
    own = os.times()
    return own.children_user + own.children_system + _total(lambda process: sum(process.cpu_times()[:4]))


def _total(read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += read(process)
    return total
