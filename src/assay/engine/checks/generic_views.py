"""Views that a library implements, and that let any user at a record which has an owner.

The roles `changes-by-id` and `reads-by-id` mark the setting that names such a view's model. `serves-by-id` marks the
query of all of a model's records, in a view that lists its own permissions.
"""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.records import PERSONAL
from assay.engine.checks.access.wording import Code, snake, spell
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.settings import Setting
from assay.engine.checks.surroundings import spelling
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex

_ROLES = ("changes-by-id", "reads-by-id", "serves-by-id")
_NARROWS = Regex(r"get_queryset|get_object|dispatch|get_permissions|filter_backends|check_\w*permissions")
_FOR_ANY_USER = Regex(r"(?:permissions\.)?is_authenticated(?:_or_read_only)?")
_FOR_ANYONE = Regex(r"(?:(?:permissions\.)?allow_any)?")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for setting, row in evidence.settings.in_code:
        view = evidence.surroundings.class_around(setting.summary, setting.node) if row.role in _ROLES else None
        if not view or _may_check(view, setting):
            continue
        model = spelling(setting.summary, setting.node).partition(".objects")[0].rpartition(".")[2]
        is_account = evidence.models.is_account(snake(model))
        owner = "id" if is_account else evidence.models.owner(snake(model))
        permissions = _permissions(evidence, view) if row.role == "serves-by-id" else "is_authenticated"
        is_only_read = row.role == "reads-by-id" or spell(view.bases[0]).endswith("retrieve_api_view")
        if not owner or (is_only_read and (is_account or not PERSONAL.search(snake(model)))):
            continue
        if _FOR_ANY_USER.fullmatch(permissions):
            message = f"`{view.name}` takes the record that the path picks, and never asks who its `{owner}` is."
            yield evidence.flaw("missing-ownership-check", setting.summary, setting.at, message, confidence=0.6)
        elif _FOR_ANYONE.fullmatch(permissions):
            message = f"Nothing authenticates `{view.name}`, although it serves every `{model}`."
            yield evidence.flaw("missing-authentication", setting.summary, setting.at, message, confidence=0.6)


def _permissions(evidence: Evidence, view: ir.Class) -> str:
    own = [field.value for field in view.fields if field.name == "permission_classes"]
    if own:
        return spell(own[0])
    defaults = evidence.settings.stored("DEFAULT_PERMISSION_CLASSES")[:1]
    listed = (held.outline for one in defaults for held in (one.value.fields or {}).values())
    return " ".join(snake(name.rpartition(".")[2]) for name in listed)


def _may_check(view: ir.Class, setting: Setting) -> bool:
    members = [*(method.name for method in view.methods), *(field.name for field in view.fields)]
    # Whoever creates a record is made its owner, which says nothing of who may reach it later.
    methods = (method for method in view.methods if method.name != "perform_create")
    asks_user = any("user" in Code(method.body).vocabulary.split() for method in methods)
    is_narrowed = any(map(_NARROWS.fullmatch, members)) or (setting.name != "queryset" and "queryset" in members)
    return bool(view.decorators) or asks_user or is_narrowed
