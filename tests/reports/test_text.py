import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from assay import reports
from assay.audit.report import Candidate, Coverage
from assay.engine.scope import Skipped
from assay.errors import UsageError
from assay.reports import explain
from tests.reports.samples import finding, report, shop, step

COLOR = re.compile(r"\x1b\[[\d;]*m")


def text(*findings, width=100, **changes):
    return reports.render(report(*findings, **changes), "text", width=width)


def frame(*trace, width=100):
    return [line.partition("│ ")[2] for line in text(finding(*trace), width=width).splitlines() if "│ " in line]


def assert_snapshot(name, actual):
    file = Path(__file__).with_name("snapshots") / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(actual, encoding="utf-8")
    assert actual == file.read_text(encoding="utf-8")


def test_report_snapshot():
    assert_snapshot("report.txt", reports.render(shop(), "text"))


def test_explain_snapshot():
    place = {"file": "app.py", "line": 1, "column": 1, "end_line": 1, "end_column": 9}
    sink = Candidate(
        **place,
        id="a1",
        kind="sink",
        status="safe",
        reason="The value is a number.",
        text="run(sql)",
        rule="sql-injection",
        reachability="safe",
        trace=(step("«run(sql)»", note="runs as SQL"),),
    )
    route = Candidate(**place, id="b2", kind="entry-point", status="unreviewed", reason="No model.", text="GET /")
    assert_snapshot("explain.txt", explain.render([sink, route], color=False, width=100))


def test_color_changes_no_text():
    colored = reports.render(shop(), "text", color=True)
    assert COLOR.search(colored)
    assert COLOR.sub("", colored) == reports.render(shop(), "text")


def test_underline_follows_tabs_and_wide_characters():
    assert frame(step('\t\tlog("你好",\t«名前»)')) == ['log("你好",    名前)', " " * 15 + "^^^^"]


def test_long_line_is_cut_around_its_span():
    code, underline = frame(step("a + " * 50_000 + "«run(x)»" + " + b" * 50_000), width=60)
    assert (code[0], code[-1]) == ("…", "…")
    assert code[underline.index("^") : len(underline)] == "run(x)"


def test_long_span_shows_its_first_lines():
    lines = frame(step("«run(\n" + "  a,\n" * 9 + ")»", note="runs"))
    assert lines == ["run(", "^^^^", "  a,", "  ^^", "  a,", "  ^^", "  a,", "  ^^ runs (and 7 more lines)"]


def test_step_without_code_keeps_its_note():
    assert frame(step("«»", note="runs")) == ["^ runs"]


def test_long_trace_keeps_its_ends_and_its_guards():
    roles = ["source", *["step"] * 9, "guard", *["step"] * 9, "sink"]
    output = text(finding(*(step(f"«v{line}»", role, line=line) for line, role in enumerate(roles, 1))))
    assert re.findall(r"│ v(\d+)", output) == ["1", "2", "3", "4", "11", "18", "19", "20", "21"]
    assert "12 more steps in between: `assay explain app.py:21`" in output


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("\x1b[2J", r"\x1b[2J"),
        ("\x9b2J", r"\x9b2J"),
        ("\u202eabc", r"\u202eabc"),
        ("[bold]a[/red]", "[bold]a[/red]"),
        ("##[error]a", r"##\[error]a"),
    ],
)
def test_foreign_text_stays_inert(raw, shown):
    sink = step(f"«{raw}»", note=raw, file=raw, function=raw)
    coverage = Coverage(files_skipped=(Skipped(path=raw, reason="crashed"),))
    found = finding(sink, message=raw, reasoning=raw, routes=(raw,))
    output = text(found, coverage=coverage, complete=False, incomplete_reasons=(raw,))
    assert output.count(shown) == 10
    assert output.replace("\n", "").isprintable()


def test_no_line_is_a_ci_command():
    output = text(finding(step("«a»", file="::error::a\n::error::b"), message="::error::c"))
    assert output.count("::error::") == 5
    assert not re.search(r"^\s*::", output, re.MULTILINE)


ANY_TEXT = st.text(st.sampled_from("ab `\t\n\r\x1b好é\u0301\u202e"), max_size=150)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(before=ANY_TEXT, span=ANY_TEXT, after=ANY_TEXT, note=ANY_TEXT, width=st.integers(40, 120))
def test_any_code_fits_the_width(before, span, after, note, width):
    sink = step(f"{before}«{span}»{after}", note=note)
    for line in text(finding(sink, message=note), width=width).split("\n"):
        assert line.isprintable()
        assert cell_len(line) <= width


def test_clean_run_says_so():
    assert text().endswith("No findings (1.2 s)\n")


def test_incomplete_run_does_not_look_clean():
    *_, outcome, _, banner, reason = text(complete=False, incomplete_reasons=("nothing could be read",)).splitlines()
    assert outcome.startswith("No findings in what was analysed")
    assert banner.startswith("INCOMPLETE")
    assert reason.endswith("nothing could be read")


def test_dismissed_finding_is_listed_with_its_reason():
    dismissed = finding(verdict="false_positive", reasoning="The input is constant.")
    assert "app.py:1:1 SQL injection: The input is constant." in text(dismissed=(dismissed,))


def test_unknown_format_is_a_usage_error():
    with pytest.raises(UsageError, match="'xml': choose from text, json, sarif"):
        reports.render(report(), "xml")
