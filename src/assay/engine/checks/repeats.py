"""Gathers a run of like flaws, such as the rows of a table of accounts, into its first, which lists the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from assay.engine.facts import Flaw, Site
from assay.engine.lazy import Regex

_MENDED_TOGETHER = (
    "hardcoded-secret",
    "plaintext-password",
    "insecure-cookie",
    "script-readable-cookie",
    "weak-hash",
    "cleartext-storage",
)
_MAX_GAP = 15
_LIKEWISE = Regex(r" Likewise on lines? ([\d, ]+)\.$")


def gathered(flaws: Iterable[Flaw]) -> Iterator[Flaw]:
    """`flaws` are in order of file and line, and so is the result."""
    runs: list[list[Flaw]] = []
    latest: dict[tuple[object, ...], list[Flaw]] = {}
    for flaw in flaws:
        key = flaw.file, flaw.rule, flaw.function, _LIKEWISE.sub("", flaw.message), flaw.confidence
        if flaw.rule in _MENDED_TOGETHER and key in latest and flaw.line - latest[key][-1].line <= _MAX_GAP:
            latest[key].append(flaw)
        else:
            runs.append(run := [flaw])
            latest[key] = run
    return map(as_one, runs)


def as_one(flaws: list[Flaw]) -> Flaw:
    """The first of some flaws of one file, which names the lines of the others, and those that they name."""
    first = min(flaws, key=lambda flaw: flaw.line)
    named = {int(line) for flaw in flaws for lines in _LIKEWISE.findall(flaw.message) for line in lines.split(",")}
    sentence = _likewise(first, named | {flaw.line for flaw in flaws})
    return replace(first, message=_LIKEWISE.sub("", first.message) + sentence)


def other_lines(first: Site, sites: Iterable[Site]) -> str:
    """A sentence that names the lines of the rest, if there are any."""
    return _likewise(first, {site.line for site in sites})


def _likewise(first: Site, all_lines: set[int]) -> str:
    lines = sorted(all_lines - {first.line})
    return f" Likewise on line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}." if lines else ""


def one_for_each_file(flaws: Iterable[Flaw]) -> list[Flaw]:
    files: dict[str, list[Flaw]] = {}
    for flaw in flaws:
        files.setdefault(flaw.file, []).append(flaw)
    return list(map(as_one, files.values()))
