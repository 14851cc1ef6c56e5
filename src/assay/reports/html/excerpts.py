"""The code of a step as HTML: coloured by its syntax, with the step's own span marked."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import PurePosixPath

from markupsafe import Markup, escape
from pygments import lexer, lexers, token, util  # type: ignore[import-untyped]

from assay.findings import Step
from assay.reports import frames

_WIDTH = 240
_CLASSES = {token.Comment: "c", token.Keyword: "k", token.String: "s", token.Number: "n"}
_CLASSES |= {token.Name.Function: "f", token.Name.Builtin: "f"}


def excerpt(step: Step) -> list[tuple[int, Markup]]:
    """Each line's number and its HTML."""
    suffix = PurePosixPath(step.file).suffix
    return [(row.number, _line(suffix, row.before, row.span, row.after)) for row in frames.excerpt(step, _WIDTH)]


@lru_cache(maxsize=4096)
def _line(suffix: str, before: str, span: str, after: str) -> Markup:
    line = before + span + after
    classes = [""] * len(line)
    for start, kind, text in lexer_for(suffix).get_tokens_unprocessed(line + "\n"):
        classes[start : start + len(text)] = [_class_of(kind)] * len(text)
    start, end = len(before), len(before + span)
    parts = (_coloured(line[cut], classes[cut]) for cut in (slice(start), slice(start, end), slice(end, None)))
    return Markup("{}<mark>{}</mark>{}".format(*map("".join, parts)))


def _coloured(text: str, classes: list[str]) -> Iterator[str]:
    at = 0
    for name, run in groupby(classes[: len(text)]):
        length = len(list(run))
        piece = escape(text[at : at + length])
        yield f'<span class="{name}">{piece}</span>' if name else piece
        at += length


@cache
def _class_of(kind: tuple[str, ...]) -> str:
    return next((name for family, name in _CLASSES.items() if kind in family), "")


@cache
def lexer_for(suffix: str) -> lexer.Lexer:
    try:
        # An excerpt of PHP has no opening tag.
        return lexers.get_lexer_for_filename(f"file{suffix}", startinline=True)
    except util.ClassNotFound:
        return lexers.get_lexer_by_name("text")
