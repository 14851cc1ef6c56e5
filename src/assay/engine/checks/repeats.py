"""Gathers a run of like flaws, such as the rows of a table of accounts, into its first, which lists the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from assay.engine.facts import Flaw

_MENDED_TOGETHER = ("hardcoded-secret", "plaintext-password", "insecure-cookie", "script-readable-cookie", "weak-hash")
_MAX_GAP = 15


def gathered(flaws: Iterable[Flaw]) -> Iterator[Flaw]:
    """`flaws` are in order of file and line, and so is the result."""
    runs: list[list[Flaw]] = []
    latest: dict[tuple[object, ...], list[Flaw]] = {}
    for flaw in flaws:
        key = flaw.file, flaw.rule, flaw.function, flaw.message, flaw.confidence
        if flaw.rule in _MENDED_TOGETHER and key in latest and flaw.line - latest[key][-1].line <= _MAX_GAP:
            latest[key].append(flaw)
        else:
            runs.append(run := [flaw])
            latest[key] = run
    for first, *rest in runs:
        lines = ", ".join(str(flaw.line) for flaw in rest)
        yield (
            replace(first, message=f"{first.message} Likewise on line{'s' * (len(rest) > 1)} {lines}.")
            if rest
            else first
        )
