"""The classes of weakness that Assay reports: one TOML file each in `classes/`, named after its id."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import msgspec

from assay.findings import Severity

_CLASSES = Path(__file__).with_name("classes")


class Weakness(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A class of flaw.

    `severity` is the usual one, and `criteria` says when each severity applies. `checklist` holds the questions that
    decide whether a candidate is real. `fixes` is keyed by a library, a language or `general`.
    """

    id: str
    cwe: int
    title: str
    severity: Severity
    summary: str
    description: str
    checklist: tuple[str, ...]
    criteria: dict[Severity, str]
    fixes: dict[str, str]

    def fix_for(self, library: str, language: str) -> str:
        """The most specific advice: for the library, else for the language, else in general.

        Any word of a library's name selects it, so `Django REST framework` gets the advice for `django`.
        """
        keys = (*library.lower().replace("-", " ").split(), language, "general")
        return next(self.fixes[key] for key in keys if key in self.fixes)


@cache
def ids() -> tuple[str, ...]:
    """The id of every class, sorted."""
    return tuple(sorted(file.stem for file in _CLASSES.glob("*.toml")))


@cache
def weakness(rule_id: str) -> Weakness:
    """The class with this id. Raises `KeyError` if there is none."""
    if rule_id not in ids():
        raise KeyError(f"the catalog has no class {rule_id!r}")
    fields = msgspec.toml.decode((_CLASSES / f"{rule_id}.toml").read_bytes())
    return msgspec.convert({**fields, "id": rule_id}, Weakness)
