"""Errors as responses: JSON with a `detail` for calls, and a page for pages."""

from __future__ import annotations

import json

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from assay.errors import UsageError
from assay.jobs.admission import NotAllowed
from assay.jobs.queue import WrongState
from assay.server.pages import rendering
from assay.store.jobs import QueueFull

_STATUSES: dict[type[Exception], int] = {NotAllowed: 403, WrongState: 409, QueueFull: 429}


def handle_in(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, UsageError, OperationalError, ClientDisconnect):
        app.add_exception_handler(kind, _respond)


def wants_page(request: Request) -> bool:
    return not request.scope["path"].startswith("/api/")


def as_json(problem: HTTPException) -> Response:
    """ASCII, since the detail may repeat text that has no UTF-8."""
    return Response(json.dumps({"detail": problem.detail}), problem.status_code, problem.headers, "application/json")


def _respond(request: Request, error: Exception) -> Response:
    problem = _problem(error)
    if wants_page(request):
        return rendering.page(request, "problem.html", problem.status_code, problem=problem)
    return as_json(problem)


def _problem(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, RequestValidationError):
        if isinstance(error.body, bytes):  # As from `curl -d`, which calls its body a form.
            return HTTPException(422, "send the body as JSON, with Content-Type: application/json")
        # The input is left out: it may hold a key that was sent by mistake.
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return HTTPException(422, "; ".join(faults))
    if isinstance(error, OperationalError):
        return HTTPException(503, "the database cannot be reached")
    return HTTPException(_STATUSES.get(type(error), 400), str(error))
