"""Lowers files in worker processes that can be killed, so that a bad file costs that file only.

The workers are plain subprocesses. `multiprocessing` would either fork, which is unsafe beside threads, or spawn, which
runs the caller's main script again and imports from the current folder, where the audited code is.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self

from msgspec import msgpack

from assay.engine.intake.discovery import SourceFile
from assay.engine.intake.worker import Answer, NotLowered, receive, send

DEADLINE_SECONDS = 30.0
"""For each file."""
_WATCH_SECONDS = 0.25
_BATCH_BYTES = 48_000
_BYTES_PER_WORKER = 150_000
"""Less source than this is lowered sooner than another worker starts."""
_MOST_WORKERS = 8
_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[1:]; from assay.engine.intake.worker import main; main()"

_Result = tuple[SourceFile, Answer]


class _Worker:
    """One process, replaced when it dies. One thread calls `lower`; another may call `watch` and `kill`."""

    def __init__(self) -> None:
        self._process = self._start()
        self._due: float | None = None
        self._timed_out = False

    @staticmethod
    def _start() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-c", _BOOTSTRAP, *map(os.fspath, sys.path)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def lower(self, batch: Sequence[SourceFile]) -> Iterator[_Result]:
        """Answer for each file in turn, up to and including one that ends the process."""
        if self._process.poll() is not None:
            self.close()
            self._process, self._timed_out = self._start(), False
        assert self._process.stdin and self._process.stdout
        source = batch[0]
        try:
            self._due = time.monotonic() + DEADLINE_SECONDS
            send(self._process.stdin, [(file.path, file.language, file.text) for file in batch])
            for source in batch:
                yield source, msgpack.decode(receive(self._process.stdout), type=Answer)
                self._due = time.monotonic() + DEADLINE_SECONDS
        except (EOFError, OSError):
            status = self._process.wait()
            if self._timed_out:
                yield source, NotLowered("timed-out", f"not parsed in {DEADLINE_SECONDS:g} seconds")
            else:
                yield source, NotLowered("crashed", f"the parser died ({_cause(status)})")
        finally:
            self._due = None

    def watch(self) -> None:
        if (due := self._due) is not None and time.monotonic() > due:
            self._timed_out = True
            self.kill()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()
        self._process.wait()


class Pool:
    """The first worker starts at once, to be ready when the files are. Leaving the context ends every worker."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or min(_cores(), _MOST_WORKERS)
        self._workers = [_Worker()]
        self._threads: list[threading.Thread] = []
        self._batches: deque[list[SourceFile]] = deque()
        self._results: SimpleQueue[_Result | Exception] = SimpleQueue()
        self._closing = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        for worker, thread in zip(self._workers, self._threads, strict=False):
            while thread.is_alive():
                worker.kill()
                thread.join(_WATCH_SECONDS)
        for worker in self._workers:
            worker.close()

    def lower(self, sources: Sequence[SourceFile]) -> Iterator[_Result]:
        """An answer for every file, in no fixed order. A pool does this once."""
        self._batches.extend(_batches(sources))
        wanted = min(self._jobs, 1 + sum(len(source.text) for source in sources) // _BYTES_PER_WORKER)
        self._workers.extend(_Worker() for _ in range(wanted - 1))
        for worker in self._workers:
            self._threads.append(threading.Thread(target=self._feed, args=(worker,), daemon=True))
            self._threads[-1].start()
        for _ in sources:
            yield self._next_result()

    def _next_result(self) -> _Result:
        while True:
            for worker in self._workers:
                worker.watch()
            with suppress(Empty):
                result = self._results.get(timeout=_WATCH_SECONDS)
                if isinstance(result, Exception):
                    raise result
                return result

    def _feed(self, worker: _Worker) -> None:
        try:
            batch: list[SourceFile] = []
            while not self._closing and (batch := batch or self._next_batch()):
                answered = 0
                for result in worker.lower(batch):
                    self._results.put(result)
                    answered += 1
                batch = batch[answered:]
        except Exception as error:
            self._results.put(error)

    def _next_batch(self) -> list[SourceFile]:
        try:
            return self._batches.popleft()
        except IndexError:
            return []


def _batches(sources: Sequence[SourceFile]) -> Iterator[list[SourceFile]]:
    """The largest files go first, so that the workers finish together."""
    batch, size = [], 0
    for source in sorted(sources, key=lambda source: -len(source.text)):
        batch.append(source)
        size += len(source.text)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _cause(status: int) -> str:
    return (status < 0 and signal.strsignal(-status)) or f"exit code {status}"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
