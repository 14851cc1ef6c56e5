"""Masks what may be a secret, for text that leaves the machine.

A report must be sure before it calls a value a secret. Here a doubt is enough, since stars cost a model little.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine.intake.filetypes import is_document
from assay.engine.lazy import Regex
from assay.engine.secrets import JOINED, find, named_values, names, starred
from assay.engine.secrets.entries import entries

# Only key material, its headers and what quotes, joins or numbers its lines: code between two markers stays readable.
_KEY_BLOCK = Regex(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"""((?:[A-Za-z0-9+/=\s\\"'`,.:|#>]++|-(?!----))*+)-----END """
)
_KEY_LINE = Regex(r"(?<!\\)[A-Za-z0-9+/=]{2,}+(?!\|)")
_SHORTEST_KEY = 32
_INSERT = Regex(r"(?i)\binsert\s[^;()]{1,200}+\((?P<columns>[^;()]*+)\)\s*+values(?P<rows>(?:'[^']*+'|[^;'])*+)")
_PASSWORD_CLAUSE = Regex(r"(?i)\b(?:password|identified by)\s++'([^'\n]++)'")
_CREDENTIAL = Regex(r"(?i)pass|pwd|secret|token|[a-z]_?key")
_SQL_STRING = Regex(r"'([^']*+)'")
# The scheme stays readable, since a model must see whether it is a weak one.
_PASSWORD_HASH = Regex(
    r"(?:\$(?:2[abxy]?|argon2(?:id|[id])|scrypt|pbkdf2[\w-]{0,10}|bcrypt-sha256|apr1|[156y7PHS])\$"
    r"|\b(?:pbkdf2[_:]sha\d{1,3}|scrypt|md5|sha\d{1,3})(?::\d{1,9}){0,3}\$|\{(?:S?SHA\d{0,3}|S?MD5)\})"
    r"(?=[\w./+=,$-]{0,80}?[A-Za-z0-9./+]{20})([\w./+=,$-]{20,400}+)"
)
_DIGEST = r"(?:[0-9a-fA-F]{32}|[0-9a-fA-F]{40}|[0-9a-fA-F]{64}|[0-9a-fA-F]{128})"
_QUOTED_DIGEST = Regex(rf"""["']({_DIGEST})\\?["']""")
_WRITE = Regex(r"(?i)\binsert\s[^;]*+")
_OF_A_PASSWORD = Regex(r"(?i)pass|pwd")
_HEAD_OF_A_WRITE = 400
_PAIR = Regex(r"""(?<![\w.-])(?P<name>[\w.-]{2,100}+)=(?P<secret>[\w%.~+/@!-]{4,512}+)=*+(?![^\s&;"'`#])""")
_IN_A_QUERY = Regex(r"[\w/][?&]")
_SESSION = Regex(r"(?i)sess(?:ion)?_?(?:id)?$|\bsid$")
_COMMENT = Regex(r"(?m)(?<!\S)(?:#|//|/\*|<!--|-- ).*")
_NOTE = Regex(
    r"(?<![\w.-])(?P<name>\w{2,40}+) {0,3}(?:-{1,3}>|=>|[:=]|(?P<verb> is )) {0,3}"
    r"(?P<secret>[\w!@#$%&*+/=.-]{4,128}+)(?=\s*+(?:$|,|-->|\*/))"
)
_DESCRIBES = Regex(
    r"(?i)\w+(?:ed|ing|[ai]ble)|(?:in|un)?(?:valid|correct|secure|safe|set|known)|wrong|right|good|fine|okay|weak|strong"
    r"|short|long|blank|sent|given|kept|shown|present|absent|unique|different|mandatory"
)


def conceal(text: str, path: str = "") -> str:
    """Like `mask`, and also stars out what only might be a secret."""
    spans = (
        *find(text, path),
        *_key_material(text),
        *_named(text, path),
        *_seeded(text, path),
        *_hashes(text, path),
        *_paired(text),
        *_noted(text),
    )
    return starred(text, (span for span in spans if not JOINED.fullmatch(text, *span)))


def _key_material(text: str) -> Iterator[tuple[int, int]]:
    for block in _KEY_BLOCK.finditer(text):
        lines = [line.span() for line in _KEY_LINE.finditer(text, *block.span(1))]
        if sum(end - start for start, end in lines) >= _SHORTEST_KEY:
            yield from lines


def _named(text: str, path: str) -> Iterator[tuple[int, int]]:
    if not names.has_mention(text):
        return
    for match in named_values(text):
        is_hash = _OF_A_PASSWORD.search(match["name"]) and re.fullmatch(_DIGEST, match["secret"])
        if is_hash or names.may_be_secret(match["name"], match["secret"]):
            yield match.span("secret")
    for entry in entries(text) if path and is_document(path) else ():
        if names.may_be_secret(entry.key, entry.value):
            yield entry.start, entry.end


def _hashes(text: str, path: str) -> Iterator[tuple[int, int]]:
    """A bare digest may be a checksum, so it counts only where a file writes it to a table of passwords."""
    yield from (match.span(1) for match in _PASSWORD_HASH.finditer(text))
    for write in _WRITE.finditer(text) if path else ():
        if _OF_A_PASSWORD.search(write[0], 0, _HEAD_OF_A_WRITE):
            yield from (digest.span(1) for digest in _QUOTED_DIGEST.finditer(text, *write.span()))


def _paired(text: str) -> Iterator[tuple[int, int]]:
    """A parameter of an address, as a log keeps it, or a cookie. Elsewhere, `a=b` may be code."""
    for pair in _PAIR.finditer(text):
        name, value, start = pair["name"], pair["secret"], pair.start()
        if names.looks_random(value):
            is_suspect = bool(names.kind_of(name) or _SESSION.search(name))
        else:
            is_suspect = bool(_IN_A_QUERY.fullmatch(text, max(start - 2, 0), start)) and names.may_be_secret(
                name, value
            )
        if is_suspect:
            yield pair.span("secret")


def _noted(text: str) -> Iterator[tuple[int, int]]:
    """A value that a comment gives without quotes. A lower-case word after `token`, or one that describes, is prose."""
    for comment in _COMMENT.finditer(text) if names.has_mention(text) else ():
        for note in _NOTE.finditer(text, *comment.span()):
            name, value = note["name"], note["secret"]
            if re.search(r"[\d!@]", value):
                is_suspect = bool(names.kind_of(name)) and not names.is_placeholder(value)
            else:
                is_prose = names.kind_of(name) == "token" and value.islower()
                is_prose = is_prose or bool(note["verb"] and _DESCRIBES.fullmatch(value))
                is_suspect = not is_prose and names.may_be_secret(name, value)
            if is_suspect:
                yield note.span("secret")


def _seeded(text: str, path: str) -> Iterator[tuple[int, int]]:
    """In a script, every string of a row that holds a credential. In code, such strings may show an injection."""
    if not path.lower().endswith(".sql"):
        return
    yield from (clause.span(1) for clause in _PASSWORD_CLAUSE.finditer(text))
    for insert in _INSERT.finditer(text):
        if _CREDENTIAL.search(insert["columns"]):
            yield from (value.span(1) for value in _SQL_STRING.finditer(text, *insert.span("rows")))
