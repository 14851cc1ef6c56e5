"""The facts behind candidates, and their ids."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from assay.engine.facts import EntryPoint, Flaw, Sink, Site
from assay.engine.scope import Skipped


class Section(Struct, frozen=True, kw_only=True):
    """Lines of a file for a model to read. The engine has not analysed those that are `unread`.

    One that Verification asked for has its `question`, and the id of the finding that it is `about`.
    """

    file: str
    line: int
    end_line: int
    language: str
    unread: bool = False
    question: str = ""
    about: str = ""


class Claim(Site, frozen=True, kw_only=True):
    """A flaw that a model or another scanner found where the engine has no sink or check."""


Subject: TypeAlias = Sink | Flaw | Claim | EntryPoint | Section | Skipped
"""A `Skipped` is a file in scope that the engine did not analyse."""


def identify(subjects: Iterable[Subject]) -> dict[str, Subject]:
    """An id holds no position, so it survives moved lines. An ordinal keeps identical code in one function apart."""
    seen: Counter[tuple[str, ...]] = Counter()
    identified = {}
    for subject in subjects:
        traits = _traits(subject)
        seen[traits] += 1
        identified[id_of(subject, seen[traits])] = subject
    return identified


def id_of(subject: Subject, ordinal: int) -> str:
    return hashlib.sha256("\0".join((*_traits(subject), str(ordinal))).encode(errors="replace")).hexdigest()[:16]


def file_of(subject: Subject) -> str:
    return subject.path if isinstance(subject, Skipped) else subject.file


def squeezed(code: str) -> str:
    """A formatter that wraps a call adds white space and a last comma."""
    return "".join(code.split()).replace(",)", ")")


def _traits(subject: Subject) -> tuple[str, ...]:
    if isinstance(subject, Site):
        kind = "sink" if isinstance(subject, Sink) else "check" if isinstance(subject, Flaw) else "claim"
        return kind, subject.rule, subject.file, subject.function, squeezed(subject.text)
    if isinstance(subject, EntryPoint):
        return "entry-point", subject.file, subject.handler, subject.method, subject.route
    if isinstance(subject, Section):
        return "section", subject.file, subject.about
    return "file", subject.path
