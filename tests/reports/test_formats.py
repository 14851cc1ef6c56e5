"""What every format for people or hosts must say."""

import pytest
from msgspec.structs import replace

from assay import reports
from tests.reports.samples import change, finding, report, shop, step

FORMATS = [name for name in reports.FORMATS if name != "json"]


def rendered(audit, name):
    return " ".join(reports.render(audit, name).split())


@pytest.mark.parametrize("name", FORMATS)
def test_incomplete_run_gives_its_reasons(name):
    assert "1 file timed out: shop/deep.py" in rendered(shop(), name)


@pytest.mark.parametrize("name", FORMATS)
def test_diff_says_what_it_fixed_hid_and_left_out(name):
    output = rendered(change(), name)
    for fact in (
        *("1 fixed, 7 already there", "the change adds 1 inline suppression", "quiet.py:9", "nosec trust me"),
        *("1 finding (1 inline)", "3 outside the chosen classes", "A new route reaches it.", "Scanner"),
    ):
        assert fact in output


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_diff_lists_what_it_fixed_and_calls_the_rest_new(name):
    output = rendered(change(), name)
    assert "fixed.py:4" in output
    assert "1 new finding in 1 file" in output


@pytest.mark.parametrize("name", ["text", "markdown", "html", "github"])
def test_incomplete_run_does_not_look_clean(name):
    assert "No findings in what was analysed" in rendered(report(complete=False, incomplete_reasons=("Lost.",)), name)


@pytest.mark.parametrize("name", FORMATS)
def test_finding_without_a_cwe_is_given_none(name):
    output = rendered(report(replace(finding(), cwe=0, rule="cwe-0")), name)
    assert "definitions/0" not in output
    assert "(CWE-0" not in output and '"CWE-0"' not in output and "cwe/cwe-000" not in output


def test_imported_finding_is_not_credited_to_a_model():
    output = rendered(report(finding(needs_review=True, reported_by=("Scanner",))), "text")
    assert "reachable-unproven · needs review · reported by Scanner" in output


def test_related_findings_are_named_without_their_words_again():
    def at(line, message="Data reaches `run`."):
        return finding(step("«run(data)»", file="a.py", line=line), message=message)

    group = report(replace(at(1), related=(at(2), at(3, "It is logged."), at(4), at(5))))
    text = " ".join(reports.render(group, "text").split())
    assert f"related a.py:2:1, a.py:4:1, a.py:5:1 a.py:3:1 {at(3).title}: It is logged. " in text
    assert "%0ARelated: a.py:2, a.py:3, a.py:4 and 1 more%0A" in reports.render(group, "github")
