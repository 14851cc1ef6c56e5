import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from assay import reports
from assay.reports.markup import prose
from tests.reports.samples import crowd, quoting, shop

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = ["`", "``", " ", "\n", "\\", "*a*", "_a_", "~~a~~", "<b>", "[a](b)", "@team", "#12", "https://a.test", "&lt;"]


def shape(markdown):
    """The kinds of block and of markup, and the prose outside code."""
    blocks = PARSER.parse(markdown)
    inline = [child for block in blocks for child in block.children or ()]
    kinds = [token.type for token in blocks + inline if token.type not in ("text", "code_inline")]
    return kinds, " ".join(token.content for token in inline if token.type == "text")


def test_finding_has_its_place_flow_and_fix():
    output = reports.render(shop(), "markdown")
    assert output.startswith("<!-- assay-report -->\n## Assay: 3 findings in 3 files, in what was analysed\n")
    assert "### Critical: SQL injection (CWE-89)\n\n`shop/store.py:108`: A query parameter reaches `self.db" in output
    frame = next(block.content for block in PARSER.parse(output) if block.type == "fence")
    assert '12 │ term = request.args["q"]' in frame
    assert "**Fix:** Redirect only to known paths." in output


@pytest.mark.parametrize(
    "text", ["</details><img src=x>", "``` [a](b) ![c](d) `` *e*", "a\r# b\r/close", "@team #12 www.a.test", "`a``<b>`"]
)
def test_foreign_text_adds_no_markup_and_notifies_nobody(text):
    kinds, words = shape(reports.render(quoting(text), "markdown"))
    assert kinds == shape(reports.render(quoting("plain"), "markdown"))[0]
    assert not re.search(r"@team|#12|www\.", words)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_prose_is_only_text_and_code(text):
    kinds, words = shape(f"Says: {prose(text)}")
    assert kinds == ["paragraph_open", "inline", "paragraph_close"]
    assert not re.search("@|#|://", words)


def test_comment_holds_the_most_severe_of_twenty_thousand_findings():
    output = reports.render(crowd(20_000), "markdown")
    listed = re.findall(r"`f(\d+)\.js:7`", output)
    assert 60_000 < len(output) <= 65_000
    assert listed == [str(number) for number in range(len(listed))]
    assert f"The {20_000 - len(listed):,} least severe of 20,000 findings are left out" in output


def test_long_texts_stay_within_a_comment():
    assert len(reports.render(quoting("*" * 100_000), "markdown")) <= 65_000
