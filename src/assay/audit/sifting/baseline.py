"""The file of accepted findings: a line with its version, then a line for each, sorted, so that branches merge."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from assay.atomic import write_atomically
from assay.audit.sifting.marks import Mark, recognise, what_is_worse
from assay.config import data_folder
from assay.engine.intake.decoding import decode
from assay.errors import UsageError
from assay.workspace import Tree

_HEADER = b'{"assay_baseline":1}'
_LIMIT = 200_000_000


def load(tree: Tree, name: str) -> list[Mark]:
    """No file is an empty baseline. A merge may have repeated lines or changed their order."""
    try:
        lines = (decode(tree.read(name, _LIMIT)) or b"").splitlines()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise UsageError(f"{name}: {error.strerror}") from None
    if lines[:1] != [_HEADER]:
        raise UsageError(f"{name}:1: not a baseline that this Assay can read; it should be {_HEADER.decode()}")
    marks = []
    for number, line in enumerate(lines, 1):
        try:
            marks += [msgspec.json.decode(line, type=Mark)] if line.strip() and line != _HEADER else []
        except (msgspec.DecodeError, RecursionError) as error:
            raise UsageError(f"{name}:{number}: {error}") from None
    return list(dict.fromkeys(marks))


def of_file(accepted: Iterable[Mark], file: str, root: Path) -> list[Mark]:
    """For a file that is audited alone: no entry of another file that exists, and no guard, which may be elsewhere."""
    own = (mark for mark in accepted if mark.file == file or not os.path.lexists(root / mark.file))
    return [replace(mark, guards=()) for mark in own]


@contextmanager
def editing(file: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Commands that change one baseline take turns, or the last to end would undo the others."""
    from hashlib import sha256

    from filelock import FileLock, Timeout

    with ExitStack() as held:
        with suppress(OSError):  # A read-only home is no reason to refuse.
            data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(data_folder() / "baselines" / f"{sha256(os.fsencode(file)).hexdigest()[:16]}.lock")
            try:
                held.enter_context(lock.acquire(blocking=False))
            except Timeout:
                on_wait()
                held.enter_context(lock.acquire())
        yield


def save(root: Path, name: str, marks: Iterable[Mark]) -> None:
    path = root / name
    if not path.parent.resolve().is_relative_to(root):
        raise UsageError(f"cannot write {name}: it leads outside {root}")
    lines = [_HEADER, *sorted(map(msgspec.json.encode, marks))]
    try:
        write_atomically(path, b"\n".join(lines) + b"\n")
    except OSError as error:
        raise UsageError(f"cannot write {name}: {error.strerror}") from None


def dismissals(accepted: Sequence[Mark], marks: Sequence[Mark]) -> dict[str, Mark]:
    """Those that still hold, by the id of their finding."""
    found = recognise([mark for mark in accepted if mark.reason], marks, same_trace=True)
    return {mark.id: found[mark.id] for mark in marks if mark.id in found and not what_is_worse(found[mark.id], mark)}


def renewed(accepted: Sequence[Mark], marks: Sequence[Mark]) -> list[Mark]:
    """`marks` in place of the old baseline. Dismissals stay: a run with other settings may not have seen them."""
    dismissed = dismissals(accepted, marks)
    return [*(mark for mark in accepted if mark.reason), *(mark for mark in marks if mark.id not in dismissed)]


def with_dismissed(accepted: Sequence[Mark], marks: Sequence[Mark], ids: Sequence[str], reason: str) -> list[Mark]:
    """Whatever stood for those findings goes, so that nothing hides them once the dismissal lapses."""
    entries = recognise([mark for mark in accepted if not mark.reason], marks), dismissals(accepted, marks)
    superseded = {found[key] for found in entries for key in ids if key in found}
    kept = [mark for mark in accepted if mark not in superseded and not (mark.reason and mark.id in ids)]
    return [*kept, *(replace(mark, reason=reason) for mark in marks if mark.id in ids)]
