"""Starts the audited program, and finds the port that it listens on."""

from __future__ import annotations

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_START_SECONDS = 20
_LISTENING = "0A"
_LOG_LINES, _LOG_BYTES = 3, 16_384


class NotStarted(Exception):
    pass


class Target:
    """It runs in a writable folder of links to the tree, so relative paths can be read, and new files made."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], root: Path, folder: Path) -> None:
        self._command, self._environment = command, {**os.environ, **environment}
        self._log, self._folder = folder / "log", folder / "work"
        self._folder.mkdir()
        for entry in root.iterdir():
            (self._folder / entry.name).symlink_to(entry)
        self._taken = set(_ports())
        self._process: subprocess.Popen[bytes] | None = None
        self._address = ("", 0)

    def address(self) -> tuple[str, int]:
        """It is started first, or again if a probe made it exit."""
        if self._process is None or self._process.poll() is not None:
            with self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    self._command, cwd=self._folder, env=self._environment, stdout=log, stderr=log
                )
            self._address = self._await_port(self._process)
        return self._address

    def _await_port(self, process: subprocess.Popen[bytes]) -> tuple[str, int]:
        deadline = time.monotonic() + _START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            for port in sorted(set(_ports()) - self._taken):
                for host in ("127.0.0.1", "::1"):
                    with suppress(OSError), socket.create_connection((host, port), 1):
                        return host, port
            time.sleep(0.1)  # Reading the kernel's table of sockets takes several milliseconds.
        ending = "opened no port" if process.returncode is None else f"exited with {process.returncode}"
        lines = self._log.read_bytes()[-_LOG_BYTES:].decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if "Error" in line][-1:]
        raise NotStarted(f"The code {ending}: {' '.join(errors or lines[-_LOG_LINES:]) or 'it printed nothing'}")


def _ports() -> Iterator[int]:
    for table in filter(Path.exists, (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))):
        for row in map(str.split, table.read_text().splitlines()[1:]):
            if row[3] == _LISTENING:
                yield int(row[1].rpartition(":")[2], 16)
