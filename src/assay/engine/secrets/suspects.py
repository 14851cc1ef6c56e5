"""Masks what may be a secret, for text that leaves the machine.

A report must be sure before it calls a value a secret. Here a doubt is enough, since stars cost a model little.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine.intake.filetypes import is_document
from assay.engine.secrets import find, named_values, names, starred
from assay.engine.secrets.entries import entries

# Only key material, its headers and what quotes, joins or numbers its lines: code between two markers stays readable.
_KEY_BLOCK = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"""((?:[A-Za-z0-9+/=\s\\"'`,.:|#>]++|-(?!----))*+)-----END """
)
_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{2,}+(?!\|)")
_SHORTEST_KEY = 32
_INSERT = re.compile(r"(?i)\binsert\s[^;()]{1,200}+\((?P<columns>[^;()]*+)\)\s*+values(?P<rows>(?:'[^']*+'|[^;'])*+)")
_PASSWORD_CLAUSE = re.compile(r"(?i)\b(?:password|identified by)\s++'([^'\n]++)'")
# In "password='"+typed+"'", what looks quoted is the injection that a model must see.
_JOINED = re.compile(r"""(["'])(?:\+[\w.()\[\]]++\+|\.\$[\w>\[\]-]++\.)\1""")
_CREDENTIAL = re.compile(r"(?i)pass|pwd|secret|token|[a-z]_?key")
_SQL_STRING = re.compile(r"'([^']*+)'")


def conceal(text: str, path: str = "") -> str:
    """Like `mask`, and also stars out what only might be a secret."""
    spans = (*find(text, path), *_key_material(text), *_named(text, path), *_seeded(text, path))
    return starred(text, (span for span in spans if not _JOINED.fullmatch(text, *span)))


def _key_material(text: str) -> Iterator[tuple[int, int]]:
    for block in _KEY_BLOCK.finditer(text):
        lines = [line.span() for line in _KEY_LINE.finditer(text, *block.span(1))]
        if sum(end - start for start, end in lines) >= _SHORTEST_KEY:
            yield from lines


def _named(text: str, path: str) -> Iterator[tuple[int, int]]:
    if not names.has_mention(text):
        return
    for match in named_values(text):
        if names.may_be_secret(match["name"], match["secret"]):
            yield match.span("secret")
    for entry in entries(text) if path and is_document(path) else ():
        if names.may_be_secret(entry.key, entry.value):
            yield entry.start, entry.end


def _seeded(text: str, path: str) -> Iterator[tuple[int, int]]:
    """In a script, every string of a row that holds a credential. In code, such strings may show an injection."""
    if not path.lower().endswith(".sql"):
        return
    yield from (clause.span(1) for clause in _PASSWORD_CLAUSE.finditer(text))
    for insert in _INSERT.finditer(text):
        if _CREDENTIAL.search(insert["columns"]):
            yield from (value.span(1) for value in _SQL_STRING.finditer(text, *insert.span("rows")))
