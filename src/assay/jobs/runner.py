"""The process in which a worker's jobs run, so that they can be killed and never hold the worker's GIL.

It is kept from job to job, since importing the model libraries takes longer than auditing a small repository. It reads
its flags and then each job from standard input, and dies when that closes: so it never outlives its worker.
"""

from __future__ import annotations

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from queue import SimpleQueue

import psutil

from assay.store.jobs import Job

_RESTING_BYTES = 1_000_000_000
_CLEAN_UP = """
import contextlib, os, shutil, signal, sys
for pid in sys.argv[2:]:
    with contextlib.suppress(OSError):
        os.kill(int(pid), signal.SIGTERM)
shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


class Runner:
    def __init__(self, flags: Mapping[str, object]) -> None:
        self._flags = flags
        self._process: subprocess.Popen[bytes] | None = None
        self._scratch = ""

    def begin(self, job: Job) -> None:
        if self._process is None or self._process.poll() is not None:
            self.kill()
            # Clones and unpacked zips go here, where they can be deleted after a kill.
            self._scratch = tempfile.mkdtemp(prefix="assay-worker-")
            environment = {name: value for name, value in os.environ.items() if name != "ASSAY_TOKEN"}
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, self._scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                env=environment,
                start_new_session=True,
            )
            self._send(self._flags)
        self._send([job.run_id, job.attempt])

    def cause_of_death(self) -> str:
        """Empty while it lives."""
        if self._process is None or (status := self._process.poll()) is None:
            return ""
        return (status < 0 and signal.strsignal(-status)) or f"exit code {status}"

    def rest(self) -> None:
        """Between jobs. Python gives little memory back, so a process that has grown is replaced."""
        with suppress(psutil.Error):
            if self._process and psutil.Process(self._process.pid).memory_info().rss > _RESTING_BYTES:
                self.kill()

    def kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with process:
                if process.poll() is None:
                    _kill_with_children(process.pid)
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _send(self, message: object) -> None:
        assert self._process and self._process.stdin
        with suppress(BrokenPipeError):  # `cause_of_death` will tell.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")


def _kill_with_children(pid: int) -> None:
    """The parent goes first, or it would report its parsers' deaths as flaws of the code."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _listen(messages: SimpleQueue[bytes], scratch: str) -> None:
    # Unbuffered, since Python cannot exit while a thread holds the lock of `sys.stdin`.
    with open(os.dup(0), "rb", buffering=0) as pipe:
        for line in pipe:
            messages.put(line)
    children = [str(child.pid) for child in psutil.Process().children(recursive=True)]
    # Becoming another program ends the job's threads at once. They must not report on a tree that is half deleted.
    os.execv(sys.executable, [sys.executable, "-I", "-c", _CLEAN_UP, scratch, *children])


def _main(scratch: str) -> None:
    tempfile.tempdir = scratch
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(messages, scratch), daemon=True).start()
    from assay.jobs.execution import execute
    from assay.store import Store

    # An audit keeps nearly all that it allocates, so frequent searches for garbage only cost time.
    gc.set_threshold(200_000)
    flags = json.loads(messages.get())
    with Store() as store:
        while True:
            run_id, attempt = json.loads(messages.get())
            execute(store, run_id, attempt, flags)


if __name__ == "__main__":
    _main(sys.argv[1])
