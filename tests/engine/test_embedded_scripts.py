"""The browser's scripts in a PHP page, or in a string, are analysed beside the code around them."""

import msgspec
import pytest

import assay
from tests.trees import write_tree

PAGE = """<?php $title = $_GET['title']; ?>
<h1><?= $title ?></h1>
<script>
  const limit = <?php echo (int) $_GET['limit'] ?>, apiSecret = "Zq8vLx2pTr5wKd3m";
  <?php if ($title): ?>
  document.getElementById("term").innerHTML = decodeURIComponent(location.hash) + apiSecret;
  <?php endif ?>
  document.getElementById("term").textContent = location.hash;
</script>
<script type="text/template">document.write(location.hash)</script>
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_flaws_of_both_languages_are_found_in_their_lines(tmp_path, line_end):
    (tmp_path / "index.php").write_bytes(PAGE.replace("\n", line_end).encode())
    report = assay.run_audit(tmp_path)
    found = {(one.file, one.line, one.rule) for one in report.findings}
    assert found == {("index.php", 2, "xss"), ("index.php", 4, "hardcoded-secret"), ("index.php", 6, "xss")}
    assert not report.coverage.blind_spots
    assert b"Zq8vLx2pTr5wKd3m" not in msgspec.json.encode(report)


def test_a_second_audit_reads_the_scripts_from_the_cache(tmp_path):
    root = write_tree(tmp_path, {"index.php": PAGE})
    first, second = assay.run_audit(root), assay.run_audit(root)
    assert second.findings == first.findings
    assert len(second.findings) == 3


SCRIPT = """<script>
  const term = new URLSearchParams(location.search).get('q');
  out.innerHTML = term;
  out.textContent = term;
</script>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("app.py", f'PAGE = """{SCRIPT}"""'),
        ("app.py", 'PAGE = """' + SCRIPT.replace("<script>", "<script>let user = {{ user }};") + '"""'),
        ("app.js", "res.send(`" + SCRIPT.replace("= term;", r"= \`<b>${title} \${term}</b>\`;") + "`);"),
        ("main.go", f"package main; const page = `{SCRIPT}`"),
        ("Page.java", f'class Page {{ String html = """ {SCRIPT}"""; }}'),
        ("page.php", '<?php echo "' + SCRIPT.replace("'", r"\"") + '";'),
    ],
)
def test_a_script_in_a_string(tmp_path, name, text):
    report = assay.run_audit(write_tree(tmp_path, {name: text}))
    assert [(one.file, one.line, one.rule) for one in report.findings] == [(name, 3, "xss")]
