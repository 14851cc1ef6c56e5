"""A role or an administrator's flag that a request sets on an account.

The role `binds-all-fields` marks the option by which a form takes every field of its model.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir, threats
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.settings import Setting
from assay.engine.checks.surroundings import last_name, spelling
from assay.engine.facts import Flaw

RULE = "mass-assignment"
_FIELDS = ("admin", "isadmin", "isstaff", "issuperuser", "role", "userrole")
_ACCOUNT = re.compile(r"(?i)user|account|profile|regist|sign_?up|member")
_ADMINISTRATION = re.compile(r"(?i)admin|invit")


def check(evidence: Evidence) -> Iterator[Flaw]:
    yield from _assigned(evidence)
    for setting, row in evidence.settings.in_code:
        if row.role == "binds-all-fields" and _is_for_accounts(evidence, setting):
            message = "This takes the account's fields from the request, those that grant privileges among them."
            yield evidence.flaw(RULE, setting.summary, setting.at, message, confidence=0.5)


def _assigned(evidence: Evidence) -> Iterator[Flaw]:
    sent: dict[ir.Function, Setting] = {}
    for setting in (one for name in _FIELDS for one in evidence.settings.named(name)):
        if any(taint.origin == "remote" and taint.mask & threats.CERTAIN for taint in setting.value.taints):
            # The last is where it is kept, rather than where it is read.
            sent[setting.summary.closure.function] = setting
    for route in application_of(evidence).routes if sent else ():
        if route.handler.function not in sent:
            continue
        setting = sent[route.handler.function]
        if _lets_anyone_save(route) and not _is_checked(route, setting):
            message = f"{route.title} takes `{setting.name}` from the request, so callers choose their own privileges."
            yield evidence.flaw(RULE, setting.summary, setting.at, message, confidence=0.55)


def _lets_anyone_save(route: Route) -> bool:
    if route.is_login or not _ACCOUNT.search(route.name) or _ADMINISTRATION.search(route.name):
        return False
    return bool(route.effects & {"create", "change"}) and not route.checks_privilege


def _is_checked(route: Route, setting: Setting) -> bool:
    """Whether the handler compares the value with something, as a list of the allowed roles."""
    name = last_name(setting.node)
    tested = (test.operands[0] for test in route.code.comparisons if test.op == "in")
    return any(type(node) is not ir.Const and last_name(node) == name for node in tested)


def _is_for_accounts(evidence: Evidence, setting: Setting) -> bool:
    cls = evidence.surroundings.class_around(setting.summary, setting.node)
    fields = cls.fields if cls else []
    models = [spelling(setting.summary, field.value) for field in fields if field.name == "model" and field.value]
    is_user = any(re.fullmatch(r"(?:\w+\.)*\w*User|get_user_model\(\)", model) for model in models)
    return is_user and not _ADMINISTRATION.search(setting.summary.closure.module.path)
