"""Lowers files in worker processes that can be killed, so that a bad file costs that file only."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Self

from msgspec import msgpack

from assay.engine import processes
from assay.engine.intake.discovery import SourceFile
from assay.engine.intake.worker import NO_THREAD, READY, Answer, NotLowered, receive, send
from assay.errors import UsageError

DEADLINE_SECONDS = 30.0
"""For each file."""
_WATCH_SECONDS = 0.25
_BATCH_BYTES = 48_000
_BYTES_PER_WORKER = 150_000
"""Less source than this is lowered sooner than another worker starts."""
_MOST_WORKERS = 8
_ANSWER = msgpack.Decoder(Answer)

_Result = tuple[SourceFile, Answer]


class _Worker:
    """One process, replaced when it dies. One thread calls `lower`; another may call `watch` and `kill`."""

    def __init__(self) -> None:
        self._start()
        self._due: float | None = None

    def _start(self) -> None:
        try:
            self._process = processes.start(processes.PARSER)
        except OSError as error:
            raise UsageError(f"cannot start a process to parse in: {error.strerror}") from None
        self._is_ready = self._timed_out = False

    def lower(self, batch: Sequence[SourceFile]) -> Iterator[_Result]:
        """Answer for each file in turn, up to and including one that ends the process."""
        if self._is_ready and self._process.poll() is not None:
            self.close()
            self._start()
        assert self._process.stdin and self._process.stdout
        source = batch[0]
        try:
            self._due = time.monotonic() + DEADLINE_SECONDS
            # Python's own start-up may print first, through a sitecustomize module for one.
            self._is_ready = self._is_ready or any(line.endswith(READY) for line in self._process.stdout)
            if not self._is_ready:
                raise UsageError(f"cannot start a process to parse in: {_cause(self._process.wait())}")
            send(self._process.stdin, [(file.path, file.language, file.text) for file in batch])
            for source in batch:
                self._due = time.monotonic() + DEADLINE_SECONDS
                yield source, _ANSWER.decode(receive(self._process.stdout))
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
        processes.end(self._process)


class Pool:
    """Work begins with the first file that is submitted, and none costs no process. Leaving ends every worker."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or min(processes.cores(), _MOST_WORKERS)
        self._workers: dict[_Worker, threading.Thread] = {}
        self._batch: list[SourceFile] = []
        self._batches: SimpleQueue[list[SourceFile]] = SimpleQueue()
        self._results: SimpleQueue[_Result | Exception] = SimpleQueue()
        self._files = self._bytes = self._dispatched_bytes = 0
        self._closing = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        for worker in self._workers:
            self._batches.put([])
            worker.kill()
        for worker, thread in self._workers.items():
            while thread.is_alive():
                worker.kill()
                thread.join(_WATCH_SECONDS)
            worker.close()

    def submit(self, source: SourceFile) -> None:
        if len(self._workers) < self._jobs and self._bytes >= len(self._workers) * _BYTES_PER_WORKER:
            worker = _Worker()
            self._workers[worker] = threading.Thread(target=self._feed, args=(worker,), daemon=True)
            self._workers[worker].start()
        self._batch.append(source)
        self._files += 1
        self._bytes += len(source.text)
        if self._bytes - self._dispatched_bytes >= _BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        """Send off the files that are waiting for their batch to fill."""
        if self._batch:
            self._batches.put(self._batch)
            self._batch, self._dispatched_bytes = [], self._bytes

    def results(self) -> Iterator[_Result]:
        """An answer for every file that was submitted, in no fixed order."""
        self.flush()
        while self._files:
            for worker in self._workers:
                worker.watch()
            try:
                result = self._results.get(timeout=_WATCH_SECONDS)
            except Empty:
                continue
            if isinstance(result, Exception):
                raise result
            self._files -= 1
            yield result

    def _feed(self, worker: _Worker) -> None:
        try:
            batch: list[SourceFile] = []
            while (batch := batch or self._batches.get()) and not self._closing:
                answered = 0
                for result in worker.lower(batch):
                    self._results.put(result)
                    answered += 1
                batch = batch[answered:]
        except Exception as error:
            self._results.put(error)


def _cause(status: int) -> str:
    if status == NO_THREAD:
        return "a limit on memory or threads, such as ulimit -v, is too low"
    return (status < 0 and signal.strsignal(-status)) or f"exit code {status}"
