"""Indexes the audits that were made outside the queue, such as on the command line."""

from __future__ import annotations

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from assay.audit.report import Report
from assay.store import Store
from assay.tracking.indexing import index

_SMALL_BYTES = 500_000
_RETRY_SECONDS = 60


class Arrivals:
    """Small reports are read at once. The rest are left to another process, since parsing one holds the GIL."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._reader: subprocess.Popen[bytes] | None = None
        self._tried: dict[str, float] = {}

    def catch_up(self) -> bool:
        """Whether reports are still being read."""
        with self._lock:
            if self._reader and self._reader.poll() is None:
                return True
            now, waiting = time.monotonic(), _waiting(self._store)
            # A file that is no report stays unread for ever.
            if not (fresh := [run_id for run_id in waiting if self._tried.get(run_id, now) <= now]):
                return False
            self._tried = {run_id: self._tried.get(run_id, 0) for run_id in waiting}
            self._tried |= dict.fromkeys(fresh, now + _RETRY_SECONDS)
            if sum(_size(self._store.runs.reports / f"{run_id}.json") for run_id in fresh) < _SMALL_BYTES:
                _take_in(self._store, fresh)
                return False
            command = [sys.executable, "-P", "-m", __name__]
            self._reader = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
            return True

    def close(self) -> None:
        if self._reader:
            self._reader.kill()
            self._reader.wait()


def _waiting(store: Store) -> list[str]:
    return [*(path.stem for path in store.runs.unread_reports()), *store.audits.unindexed()]


def _size(path: Path) -> int:
    """A report that another machine stored may be of any size."""
    try:
        return path.stat().st_size
    except OSError:
        return _SMALL_BYTES


def _take_in(store: Store, run_ids: Sequence[str]) -> None:
    """Oldest first, since triage and flaws are handed forward."""
    chosen = set(run_ids)
    for path in store.runs.unread_reports():
        if path.stem in chosen:
            store.runs.add_report(path)
    for run_id in store.audits.unindexed():
        if run_id in chosen:
            with suppress(msgspec.ValidationError):  # Its page says that this version cannot read it.
                index(store, msgspec.convert(store.runs.result(run_id), Report), run_id)


if __name__ == "__main__":
    with Store() as opened:
        _take_in(opened, _waiting(opened))
