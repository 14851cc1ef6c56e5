"""The formats of labelled suites. A file's `scoring` key says which one it has."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assay.errors import UsageError
from assay.findings import Severity

_Repo: TypeAlias = Annotated[str, Meta(pattern=r"^[\w.-]+/[\w.-]+$")]
_Commit: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{7,64}$")]
_Cwes: TypeAlias = Annotated[tuple[int, ...], Meta(min_length=1)]
_Inside: TypeAlias = Annotated[str, Meta(pattern=r"^(?!/)(?!.*\.\.)[^\\:]+$")]


class Span(Struct, frozen=True, kw_only=True):
    file: str
    start_line: int
    end_line: int

    def holds(self, file: str, line: int, margin: int = 0) -> bool:
        return file == self.file and self.start_line - margin <= line <= self.end_line + margin


class Label(Span, frozen=True, kw_only=True):
    """Code that is flawed, or that only looks so. A finding of any of `cwes` matches it."""

    cwes: _Cwes
    flawed: bool
    severity: Severity | None = None


class Target(Struct, frozen=True, kw_only=True):
    repo: _Repo
    commit: _Commit


class LabelledTarget(Target, frozen=True, kw_only=True):
    labels: tuple[Label, ...]


class CasesTarget(Target, frozen=True, kw_only=True):
    """`folder` holds one case a file, and `expected` is a CSV file of name, category, `true` or `false`, and CWE."""

    folder: _Inside
    expected: _Inside


class PairTarget(Target, frozen=True, kw_only=True):
    """A flaw at `commit` that `fixed_commit` mends. `weak_fix` marks a fix that may be partial."""

    id: str
    cwes: _Cwes
    locations: Annotated[tuple[Span, ...], Meta(min_length=1)]
    fixed_commit: _Commit
    fixed_locations: tuple[Span, ...] = ()
    weak_fix: bool = False


class _Suite(Struct, frozen=True, tag_field="scoring"):
    pass


class FindingsSuite(_Suite, frozen=True, tag="findings"):
    targets: tuple[LabelledTarget, ...]


class CasesSuite(_Suite, frozen=True, tag="cases"):
    targets: tuple[CasesTarget, ...]


class PairsSuite(_Suite, frozen=True, tag="pairs"):
    targets: tuple[PairTarget, ...]


class NoiseSuite(_Suite, frozen=True, tag="noise"):
    targets: tuple[Target, ...]


Suite: TypeAlias = FindingsSuite | CasesSuite | PairsSuite | NoiseSuite


def load(file: Path) -> Suite:
    try:
        suite: Suite = msgspec.json.decode(file.read_bytes(), type=Suite)
    except OSError as error:
        raise UsageError(f"cannot read the suite {file}: {error.strerror}") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{file} is not a suite: {error}") from None
    if not suite.targets:
        raise UsageError(f"{file} has no targets")
    return suite
