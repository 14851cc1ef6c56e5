import re
from collections import Counter
from urllib.parse import unquote

from msgspec.structs import replace

from assay import reports
from tests.reports.samples import crowd, quoting, shop


def commands(audit):
    """Each line as the runner reads it."""
    for line in reports.render(audit, "github").splitlines():
        level, listed, message = re.fullmatch(r"::(error|warning|notice) (.*?)::(.*)", line).groups()
        pairs = (pair.split("=", 1) for pair in listed.split(","))
        yield level, {key: unquote(value) for key, value in pairs}, unquote(message)


def test_annotation_is_at_the_sink():
    incomplete, injection, redirect, *_ = commands(shop())
    assert incomplete == ("error", {"title": "Assay: incomplete run"}, "1 file timed out: shop/deep.py")
    title = "SQL injection (CWE-89, critical)"
    assert injection[:2] == ("error", {"file": "shop/store.py", "line": "108", "endLine": "110", "title": title})
    assert "\nSource: shop/views.py:12\nFix: Pass values apart" in injection[2]
    assert (redirect[0], redirect[1]["col"], redirect[1]["endColumn"]) == ("warning", "2", "30")


def test_foreign_text_forms_no_command_or_property():
    _, (_, properties, message), _ = commands(quoting("a,line=9::%0A\r::error::b"))
    assert (properties["file"], properties["line"]) == (r"a,line=9::%0A\r::error::b", "1")
    assert message.startswith("a,line=9::%0A ::error::b\n")


def test_ten_of_each_level_include_the_notice_of_the_rest():
    found = list(commands(replace(crowd(20_000), complete=False, incomplete_reasons=("Lost.",))))
    assert Counter(level for level, _, _ in found) == {"error": 10, "warning": 10, "notice": 10}
    assert found[1][1]["file"] == "f0.js"
    assert "19,972 have no annotation" in found[-1][2]
