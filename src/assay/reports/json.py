"""The report as JSON."""

from __future__ import annotations

import json

import msgspec


def render(document: msgspec.Struct) -> str:
    """Indented ASCII: escaping all else keeps control codes inert and carries file names that are not UTF-8."""
    return json.dumps(msgspec.to_builtins(document), indent=2) + "\n"
