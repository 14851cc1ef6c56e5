"""The pages' templates, which extend the HTML report's environment and import its components."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args
from urllib.parse import quote, urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from assay import __version__
from assay.events import STAGE_LABELS
from assay.reports import html, usage
from assay.reports.html.excerpts import lexer_for
from assay.review import wording as review_wording
from assay.store.overview import RunState, Status
from assay.tracking.triage import LABELS

PAGE_SIZE = 25
_TABLE_ROWS = 300
_FOLDER = Path(__file__).parent


class Paging(NamedTuple):
    """`number` counts from 1."""

    number: int
    total: int

    @classmethod
    def clamped(cls, number: int, total: int) -> Paging:
        """Triage may empty the page that a reader is on."""
        return cls(max(1, min(number, -(-total // PAGE_SIZE))), total)

    @property
    def offset(self) -> int:
        return (self.number - 1) * PAGE_SIZE

    @property
    def end(self) -> int:
        return min(self.offset + PAGE_SIZE, self.total)


def page(request: Request, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    def link(**changes: object) -> str:
        """This page with other parameters, and on its first page unless that is one of them."""
        kept = [pair for pair in request.query_params.multi_items() if pair[0] not in (*changes, "page")]
        return "?" + urlencode([*kept, *((name, value) for name, value in changes.items() if value is not None)])

    text = _environment().get_template(template).render(link=link, **values)
    return HTMLResponse(text, status)


def warm_up() -> None:
    """Otherwise the first reader of each page, and of each language's code, would wait for these."""
    for name in _environment().list_templates(["html"]):
        _environment().get_template(name)
    for suffix in (".py", ".js", ".ts", ".java", ".go", ".php"):
        lexer_for(suffix)


def sign_in(then: str, *, was_wrong: bool) -> HTMLResponse:
    """It holds its own style, since nothing else can be loaded without the token."""
    policy = (
        f"default-src 'none'; style-src '{html.source_hash(style())}'; img-src data:; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    )
    text = _environment().get_template("sign-in.html").render(style=style(), then=then, was_wrong=was_wrong)
    return HTMLResponse(text, 401, {"Content-Security-Policy": policy, "WWW-Authenticate": "Bearer"})


@cache
def style() -> Markup:
    return html.asset("report.css") + Markup(static("app.css"))


@cache
def static(name: str) -> str:
    return (_FOLDER / "static" / name).read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    shared = html.environment()
    assert shared.loader
    pages = shared.overlay(
        loader=ChoiceLoader([FileSystemLoader(_FOLDER / "templates"), shared.loader]), auto_reload=False
    )
    pages.filters = {**shared.filters, "segment": lambda text: quote(text, safe=""), "short": _short}
    pages.filters |= {"heading": _heading, "total": lambda counts: sum(counts.values())}
    pages.globals = {
        **shared.globals,
        "MAX_ROWS": _TABLE_ROWS,
        "STAGES": STAGE_LABELS,
        "STATUSES": get_args(Status),
        "TRIAGE": LABELS,
        "VERSION": __version__,
        "describe_usage": usage.describe,
        "review_wording": review_wording,
    }
    return pages


def _heading(run: RunState) -> str:
    return _short(run.subject) if run.kind == "audit" else run.subject


def _short(subject: str) -> str:
    """The last part of a path or a URL."""
    return subject.rstrip("/").rpartition("/")[2].removesuffix(".git") or subject
