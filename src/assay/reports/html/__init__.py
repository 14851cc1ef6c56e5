"""The report as one HTML file that loads nothing else.

`components.html` holds each part as a Jinja macro. Another page can extend `environment()` and import them.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from functools import cache
from pathlib import Path, PurePath

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from assay.audit.report import Report
from assay.findings import SEVERITIES
from assay.reports import coverage, wording
from assay.reports.counting import count
from assay.reports.escaping import inert
from assay.reports.html.excerpts import excerpt

MAX_ROWS = 5_000
_FOLDER = Path(__file__).parent
_CODE = re.compile("`([^`]+)`")


def render(report: Report) -> str:
    style, script = asset("report.css"), asset("report.js")
    policy = f"default-src 'none'; style-src '{source_hash(style)}'; script-src '{source_hash(script)}'; img-src data:"
    page = environment().get_template("report.html")
    # Only the folder's name: the rest of the path says who ran the audit.
    project = PurePath(report.run.root).name
    return page.render(report=report, project=project, style=style, script=script, policy=policy) + "\n"


@cache
def environment() -> Environment:
    """Whatever a template prints is escaped, and its invisible characters are spelled out."""
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"prose": _prose, "excerpt": excerpt, "number": "{:,}".format, "tally": Counter}
    templates.globals |= {"wording": wording, "coverage_rows": coverage.rows, "count": count}
    templates.globals |= {"SEVERITIES": SEVERITIES[::-1], "MAX_ROWS": MAX_ROWS}
    return templates


def asset(name: str) -> Markup:
    """The text of `report.css` or `report.js`."""
    return Markup((_FOLDER / name).read_text(encoding="utf-8"))


def source_hash(text: str) -> str:
    """How a content security policy names an inline style or script."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _prose(text: str) -> Markup:
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(inert(" ".join(text.split()))))))
