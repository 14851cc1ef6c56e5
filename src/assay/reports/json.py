"""The report as JSON."""

from __future__ import annotations

import json

import msgspec


def render(document: object) -> str:
    """Indented ASCII. msgspec's encoder would pass C1 control codes and direction marks on to a terminal."""
    return json.dumps(msgspec.to_builtins(document), indent=2) + "\n"
