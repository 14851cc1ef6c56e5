"""Where a quote stands, and which findings a route answers for."""

import pytest
from msgspec.structs import replace

from assay.audit.assisted.answers import Citation
from assay.audit.assisted.code import Code, Span
from assay.workspace import Workspace
from tests.assisted.shop import Model, cite, facts_of, flaw
from tests.trees import write_tree

ROW = "row = (\n    name,\n    '',\n" + "    other,\n" * 8 + "    last,\n)\nblank = ''\n"


def located(root, text, citation):
    return Code(Workspace(write_tree(root, {"rows.py": text}))).locate(citation)


@pytest.mark.parametrize(
    ("line", "quote", "lines"),
    [(3, "''", (3, 3)), (14, "''", (14, 14)), (4, "''", None), (9, ")", None), (3, " ", None)],
)
def test_a_very_short_quote_counts_on_its_own_line_only(tmp_path, line, quote, lines):
    assert located(tmp_path, ROW, Citation(file="rows.py", line=line, quote=quote)) == (
        lines and Span("rows.py", *lines)
    )


def test_a_repeated_statement_may_be_cited_by_its_last_line(tmp_path):
    citation = Citation(file="rows.py", line=12, quote=ROW.partition("blank")[0])
    assert located(tmp_path, ROW * 2, citation) == Span("rows.py", 1, 13)


def test_a_remembered_short_quote_follows_its_line(tmp_path):
    citation = Citation(file="rows.py", line=3, quote="''")
    Code(Workspace(write_tree(tmp_path, {"rows.py": ROW}))).pin(citation)
    assert located(tmp_path, "import os\n" + ROW, citation) == Span("rows.py", 4, 4)


@pytest.mark.parametrize(("origin", "reported"), [("remote", 1), ("stored", 0)])
def test_a_flaw_in_a_page_counts_against_a_route_only_if_its_request_causes_it(
    serve, audit, project, facts, origin, reported
):
    write_tree(project, {"page.html": "<p>{{ name | safe }}</p>\n"})
    sink, page = facts_of(project).sinks[0], {"file": "page.html", "line": 1, "end_line": 1, "function": "<page>"}
    trace = (sink.trace[0], replace(sink.trace[1], **page))
    facts(sinks=(replace(sink, **page, rule="xss", origin=origin, trace=trace, routes=("GET /search",)),))
    report = audit(serve(Model({})))
    assert [(found.rule, found.file) for found in report.findings] == [("xss", "page.html")]
    assert report.coverage.entry_points.reported == reported


def test_a_route_that_only_stores_what_a_page_shows_is_not_reported(serve, audit, project, facts):
    write_tree(project, {"page.html": "<p>{{ name | safe }}</p>\n"})
    facts(sinks=())
    seen = flaw("xss", {"file": "page.html", "line": 1, "quote": "name | safe"}, source=cite('request.args["name"]'))
    report = audit(serve(Model({"Section, store.py": [seen]})))
    assert [(found.rule, found.file) for found in report.findings] == [("xss", "page.html")]
    assert report.coverage.entry_points.reported == 0
