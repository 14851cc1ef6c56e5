"""Where `--format` and `--output` send a report."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from assay.atomic import write_atomically
from assay.errors import UsageError

_REPORT_SUFFIXES = (
    ".txt",
    ".text",
    ".log",
    ".out",
    ".json",
    ".sarif",
    ".gitlab",
    ".github",
    ".md",
    ".markdown",
    ".html",
)
_PROJECT_FILES = re.compile(
    r"(package|composer|tsconfig|jsconfig)(-lock)?\.json|(requirements.*|cmakelists)\.txt|(readme|changelog)\.\w+", re.I
)
_PAGE_HEAD = 4096


class Destination(NamedTuple):
    """`path` is None for standard output."""

    format: str
    path: Path | None


def destinations(chosen: str | None, outputs: Sequence[str], formats: Collection[str]) -> list[Destination]:
    """Check them before the audit, so that a slip does not cost a run. A bare FILE stands in for standard output."""
    if chosen is not None and chosen not in formats:
        raise UsageError(f"--format must be one of {', '.join(formats)}, not {chosen!r}")
    found, to_stdout = [], True
    for output in outputs:
        name, named, file = output.partition("=")
        if not (named and name.isalpha()):
            suffix = Path(output).suffix[1:].lower()
            suffix = "markdown" if suffix == "md" and "markdown" in formats else suffix
            name, file, to_stdout = chosen or (suffix if suffix in formats else "text"), output, False
        elif name not in formats:
            raise UsageError(f"--output {output}: the format must be one of {', '.join(formats)}")
        found.append(Destination(name, None if file == "-" else _replaceable(writable(file))))
    paths = [os.path.abspath(destination.path) for destination in found if destination.path]
    if len(set(paths)) < len(paths):
        raise UsageError("--output names the same file twice")
    if to_stdout and len(paths) == len(found):
        found.append(Destination(chosen or "text", None))
    return found


def write(path: Path, text: str) -> None:
    content = (text.removesuffix("\n") + "\n").encode(errors="backslashreplace")
    try:
        if _is_stream(path):
            path.write_bytes(content)
        else:
            write_atomically(path, content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _is_stream(path: Path) -> bool:
    """A device or a pipe is written to, never replaced."""
    return os.path.abspath(path).startswith(("/dev/", "/proc/")) or (path.is_fifo() and not path.is_symlink())


def _replaceable(path: Path) -> Path:
    """A slip such as `--output app.py` must not cost the user a file."""
    if _is_stream(path) or not os.path.isfile(path) or not path.stat().st_size:
        return path
    suffix = path.suffix.lower()
    is_report = suffix in _REPORT_SUFFIXES and not _PROJECT_FILES.fullmatch(path.name)
    if not is_report or (suffix == ".html" and not _is_own_page(path)):
        raise UsageError(f"will not write over {path}, which does not look like a report; delete it or name another")
    return path


def _is_own_page(path: Path) -> bool:
    """Any other page may be a template of the project."""
    try:
        with path.open("rb") as page:
            return b": security audit</title>" in page.read(_PAGE_HEAD)
    except OSError:
        return False


def writable(file: str) -> Path:
    path = Path(file).expanduser()
    if os.path.isdir(path):
        raise UsageError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(path.parent):
        raise UsageError(f"cannot write {path}: the folder {path.parent} does not exist")
    if not os.access(path.parent, os.W_OK) and not _is_stream(path):
        raise UsageError(f"cannot write {path}: the folder {path.parent} is read-only")
    return path
