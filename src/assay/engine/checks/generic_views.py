"""Views that a library implements, and that let any user change a record which has an owner.

The role `changes-by-id` marks the setting that names such a view's model.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.wording import Code
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.solver.symbols import class_of

_OWNERS = ("owner", "user", "author", "created_by", "creator")
_NARROWS = re.compile(r"get_queryset|get_object|dispatch|queryset")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for setting, row in evidence.settings.in_code:
        if row.role != "changes-by-id":
            continue
        view = evidence.surroundings.class_around(setting.summary, setting.node)
        models = filter(None, map(class_of, setting.value.refs))
        owner = next((name for model in models for name in _OWNERS if name in model.fields), "")
        if view and owner and not _may_check(view):
            message = f"`{view.name}` changes the record that the path picks, and never asks who its `{owner}` is."
            yield evidence.flaw("missing-ownership-check", setting.summary, setting.at, message, confidence=0.6)


def _may_check(view: ir.Class) -> bool:
    members = (*(method.name for method in view.methods), *(field.name for field in view.fields))
    asks_user = any("user" in Code(method.body).vocabulary.split() for method in view.methods)
    return bool(view.decorators) or asks_user or any(map(_NARROWS.fullmatch, members))
