"""What a probe can touch: a file to make, a file to read, and a listener. Each is named by a fresh random token."""

from __future__ import annotations

import os
import socket
import threading
from contextlib import suppress
from pathlib import Path


class Canaries:
    def __init__(self, folder: Path) -> None:
        self.token = "assay" + os.urandom(8).hex()
        self.marker = folder / f"made-{self.token}"
        self.planted = folder / f"planted-{self.token}.txt"
        # It is in no probe, so an application that only echoes its input cannot show it.
        self.secret = os.urandom(16).hex()
        self.planted.write_text(self.secret)
        self.was_called = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        threading.Thread(target=self._listen, daemon=True).start()

    def reset(self) -> None:
        self.marker.unlink(missing_ok=True)
        self.was_called = False

    def _listen(self) -> None:
        while True:
            connection, _ = self._listener.accept()
            with connection, suppress(OSError):
                connection.settimeout(1)
                self.was_called |= self.token.encode() in connection.recv(4096).partition(b"\n")[0]
                connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}")


def number() -> int:
    """Six random digits."""
    return 100_000 + int.from_bytes(os.urandom(4)) % 900_000
