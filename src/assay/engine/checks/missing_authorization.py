"""Administrative routes that any user may call, in an application that tells administrators from the rest."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.identity import PRIVILEGE
from assay.engine.checks.access.wording import snake, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw

_FOR_ADMINISTRATORS = words(r"admin(?:istrat\w+)?")
_MAX_SURE = 6


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language():
        found = [route for route in routes if _is_administrative(route) and not _asks_for_privilege(route)]
        if found and any(route.checks_privilege or PRIVILEGE.search(route.code.vocabulary) for route in routes):
            for route in found:
                message = f"{route.title} is for administrators by its path, but any user who is logged in may call it."
                # Where so many lack the check, it is more likely made somewhere that was not seen.
                yield route.flaw("missing-authorization", message, 0.5 if len(found) <= _MAX_SURE else 0.3)


def _is_administrative(route: Route) -> bool:
    if not _FOR_ADMINISTRATORS.search(snake(route.path)) or route.is_script or route.is_login:
        return False
    return bool(route.authentication and route.effects) and not route.entry.security


def _asks_for_privilege(route: Route) -> bool:
    """A rule or a filter for the whole application may well say who can reach which path."""
    app = route.app
    if route.checks_privilege or any(one.is_ambient and app.authenticates(one) for one in route.shared_guards):
        return True
    guarding = (closure for guard in route.guards for closure in guard.code)
    return any(map(app.identity.checks_privilege, (*guarding, *app.graph.tree(route.handler))))
