"""Finds the manifest that governs a source file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping


def folders_above(path: str) -> Iterator[str]:
    """The folder of `path` and each one around it, ending with the root, which is the empty string."""
    while path.strip("/"):
        path = path.rpartition("/")[0]
        yield path


def nearest(documents: Mapping[str, str], path: str, *names: str) -> str | None:
    """The path of the closest document above `path` that has one of `names`."""
    candidates = (f"{folder}/{name}" if folder else name for folder in folders_above(path) for name in names)
    return next((candidate for candidate in candidates if candidate in documents), None)
