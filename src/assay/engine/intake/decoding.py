"""Bytes to the one form of text that the engine reads: UTF-8 with LF line ends and no byte order mark."""

from __future__ import annotations

import tokenize

_COOKIE_BYTES = 4_096


def decode(raw: bytes, language: str | None = None) -> bytes | None:
    """The text of a file, or None if it is not text."""
    text = _declared(raw, language)
    if text is None:
        from charset_normalizer import from_bytes

        guess = from_bytes(raw, preemptive_behaviour=False).best()
        if guess is None:
            return None
        text = str(guess)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff").encode(errors="replace")


def _declared(raw: bytes, language: str | None) -> str | None:
    """The text in the encoding that the language prescribes, which leaves nothing to guess."""
    if b"\0" in raw[:2]:  # UTF-16 with no byte order mark is also valid UTF-8.
        return None
    try:
        if language != "python":
            return raw.decode()
        lines = iter(raw[:_COOKIE_BYTES].splitlines(keepends=True))
        return raw.decode(tokenize.detect_encoding(lines.__next__)[0])
    except (UnicodeError, SyntaxError, LookupError):
        return None


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + (bool(text) and not text.endswith(b"\n"))
