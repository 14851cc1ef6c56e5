"""The process that parses and lowers files, and the framing of its messages.

A request is a batch of `(path, language, text)`. The worker answers each file in turn, so when it dies the first file
without an answer is the one that killed it.
"""

from __future__ import annotations

import gc
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import IO, Literal

from msgspec import Struct, msgpack

from assay.engine import ir, languages
from assay.engine.stack import in_one_block

_MEMORY_BYTES = 2 << 30
_STACK_BYTES = 128 << 20
_RECURSION_LIMIT = 20_000
_IR_DEPTH = 850
"""Python 3.11 refuses deeper IR here, whatever the main process's limit. Later versions have a higher bound."""
_LENGTH_BYTES = 4

READY = b"<ready to parse>\n"
"""What a worker writes before its first message."""
NO_THREAD = 71
"""The exit code of a worker that is refused the thread with a large stack on which it parses."""
TOO_DEEP = "nested too deeply"


class NotLowered(Struct, array_like=True):
    reason: Literal["not-parsed", "crashed", "timed-out"]
    detail: str


Answer = bytes | NotLowered
"""A `Module` as MessagePack, its `source` left empty where that is the text that was sent."""


def send(stream: IO[bytes], message: object) -> None:
    payload = msgpack.encode(message)
    stream.write(len(payload).to_bytes(_LENGTH_BYTES) + payload)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """The next message, still encoded. Raises `EOFError` once the other end is gone."""
    header = stream.read(_LENGTH_BYTES)
    length = int.from_bytes(header)
    payload = stream.read(length)
    if len(header) < _LENGTH_BYTES or len(payload) < length:
        raise EOFError
    return payload


def main() -> None:
    _limit_resources()
    import_module("assay.engine.languages.lowering")  # it may have been started before any file is found
    gc.set_threshold(200_000)
    threading.stack_size(_STACK_BYTES)
    server = threading.Thread(target=in_one_block, args=(_serve,))
    try:
        server.start()
    except RuntimeError:
        sys.exit(NO_THREAD)
    server.join()


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would land in the current folder, which is often the audited one.
        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MEMORY_BYTES)):
            with suppress(ValueError, OSError):  # A stricter limit is in force, or the system has no such limit.
                resource.setrlimit(kind, (limit, limit))


def _serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a grammar prints must not pass for an answer.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError):
        answers.write(READY)
        answers.flush()
        while True:
            for path, language, text in msgpack.decode(receive(sys.stdin.buffer)):
                send(answers, _lower(path, language, text))


def _lower(path: str, language: str, text: bytes) -> Answer:
    try:
        sys.setrecursionlimit(_RECURSION_LIMIT)
        module = languages.load(language).lower(path, text)
        if 2 * sum(end - start for start, end in map(ir.bounds, module.errors)) > len(text):
            return NotLowered("not-parsed", "mostly syntax errors")
        if module.source == text:
            module.source = b""
        sys.setrecursionlimit(_IR_DEPTH)
        return msgpack.encode(module)
    except RecursionError:
        return NotLowered("not-parsed", TOO_DEEP)
    except Exception as error:
        # The message could quote the file, secrets included.
        return NotLowered("crashed", f"{type(error).__name__} while parsing")
