"""The route table: every handler, with its full path and what authenticates it."""

from __future__ import annotations

from assay.engine.checks.access.application import application_of
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import EntryPoint


def entry_points(evidence: Evidence) -> list[EntryPoint]:
    rows = (
        EntryPoint(
            **evidence.places.place(route.handler.module, route.at),
            method=method,
            route=route.path,
            handler=route.handler.name,
            framework=route.framework,
            authentication=route.authentication,
        )
        for route in application_of(evidence).routes
        for method in route.methods
    )
    return sorted(dict.fromkeys(rows), key=lambda row: (row.file, row.line, row.column, row.route, row.method))
