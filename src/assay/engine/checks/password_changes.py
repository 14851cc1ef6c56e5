"""Routes that set a new password with too little proof of who asks, and rules that let it be very short."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of, checks_password
from assay.engine.checks.access.wording import spell, words
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.surroundings import is_for_development, is_illustration
from assay.engine.facts import Flaw

MIN_LENGTH = 6
_VALIDATORS = "AUTH_PASSWORD_VALIDATORS"
_SETS_ONE = re.compile(r"(?:reset|change|update|ch|forgot|new)[_/]?(?:pass|pw)|pass\w*[_/](?:reset|change|update)")
_TAKES_ONE = words(r"(?:new_?)?(?:password|passwd|pass|pwd)")
_PROOF = words(
    r"\w*token\w* otp code pin reset_key signature answer\w* cookies? verif\w+ \w*mail_?(?:message|er) send\w*"
)
_OLD_ONE = re.compile(
    r"(?:old|cur(?:rent)?|existing|previous)_?(?:pass|pw)|pass\w*_(?:old|current)|sudo|reauth|fresh|change_form"
    r"|elevated|step_?up"
)
_LENGTH = re.compile(r"(?:str)?len\((?:\w+\.)*(?:new_)?password\)|(?:\w+\.)*(?:new_)?password\.length(?:\(\))?")


def check(evidence: Evidence) -> Iterator[Flaw]:
    yield from _no_validators(evidence)
    for routes in application_of(evidence).by_language:
        for route in routes:
            if route.accepts_writes and "pass" in route.vocabulary:
                yield from _short_minimum(route)
                if _SETS_ONE.search(route.name) and _TAKES_ONE.search(route.vocabulary) and "change" in route.effects:
                    yield from _unproved(route)


def _no_validators(evidence: Evidence) -> Iterator[Flaw]:
    """The solver keeps no store of an empty list, so the top level is read."""
    for scope in evidence.program.scopes.values():
        path = scope.module.path
        is_settings = _VALIDATORS in scope.names and not (is_for_development(path) or is_illustration(path))
        stores = [one for one in scope.module.body if type(one) is ir.Assign] if is_settings else []
        for store in [one for one in stores if spell(one.target) == _VALIDATORS.lower()][:1]:
            if (
                type(store.value) is ir.Build
                and not store.value.items
                and scope.module.source.count(_VALIDATORS.encode()) == 1
            ):
                yield evidence.flaw(
                    "weak-password-policy", scope.summary, store.at, "This lets users choose any password."
                )


def _unproved(route: Route) -> Iterator[Flaw]:
    app = route.app
    codes = [app.graph.code(closure) for closure in app.graph.tree(route.handler)]
    wording = " ".join((route.vocabulary, *(code.vocabulary for code in codes), *(one.spelled for one in route.guards)))
    if _OLD_ONE.search(wording) or any(map(checks_password, codes)) or route.checks_privilege:
        return
    if route.authentication or app.identity.is_read_in(route.handler):
        if "reset" not in route.name and (route.gates or not route.has_own_proof):
            message = f"{route.title} sets a new password without asking for the current one."
            yield route.flaw("unverified-password-change", message, 0.5)
    elif "reset" in route.name and not _PROOF.search(f"{wording} {route.name}") and not _uses_session(route):
        message = f"{route.title} sets a new password for whichever account is named, with no token to prove who asks."
        yield route.flaw("weak-password-reset", message, 0.6)


def _uses_session(route: Route) -> bool:
    """An earlier step may have left its proof there."""
    tests = (*(one.test for one in route.code.conditionals), *(one.value for one in route.code.assignments))
    return any(re.search(r"(?<!db\.)session\.(?!query)", spell(node)) for node in tests)


def _short_minimum(route: Route) -> Iterator[Flaw]:
    pending = [one.test for one in route.code.conditionals]
    while pending:
        test = pending.pop()
        if type(test) is not ir.Op:
            continue
        pending += test.operands
        limit = test.operands[1] if test.op == "<" else None
        least = limit.value if type(limit) is ir.Const else None
        if type(least) is int and 1 < least < MIN_LENGTH and _LENGTH.fullmatch(spell(test.operands[0])):
            message = f"This lets a password be as short as {least} characters."
            yield route.app.evidence.flaw("weak-password-policy", route.summary, test.at, message, confidence=0.6)
