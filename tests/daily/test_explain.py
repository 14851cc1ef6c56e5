"""`assay explain` on the lines that declare a route."""

import re

import pytest

from assay.cli.application import run
from tests.daily.project import FILES, VIEWS
from tests.trees import write_tree

GUARDED = "from flask_login import login_required\n" + VIEWS.replace(
    '@app.route("/archive")', '@app.route(\n    "/archive",\n)\n# Staff only\n@login_required'
)
CONTROLLER = """\
import org.springframework.web.bind.annotation.*;
@RestController
class Jobs {
  int count() { return 1; }
  @GetMapping("/run")
  @ResponseBody
  public String start(@RequestParam String name) throws Exception {
    Runtime.getRuntime().exec(name);
    return "";
  }
}
"""


@pytest.fixture
def explain(tmp_path, capsys):
    write_tree(tmp_path, FILES | {"views.py": GUARDED, "Jobs.java": CONTROLLER})

    def said(location):
        assert run(["explain", location, str(tmp_path)]) == 0
        return " ".join(capsys.readouterr().out.split())

    return said


@pytest.mark.parametrize("line", [10, 11, 14, 15])
def test_a_decorator_gives_its_route_its_guard_and_what_it_reaches(explain, line):
    said = explain(f"views.py:{line}")
    assert re.search(r"GET /archive why It is authenticated by \S*login_required.* CWE-78 store.py:5:5", said)
    assert "/ping" not in said


def test_an_annotation_does_too(explain):
    assert re.search(r"GET /run why Assay found no authentication.* CWE-78 Jobs.java:8:5", explain("Jobs.java:5"))


@pytest.mark.parametrize("location", ["views.py:9", "Jobs.java:2", "Jobs.java:4"])
def test_the_lines_above_belong_to_no_route(explain, location):
    assert "knows of no sink" in explain(location)


def test_a_route_shows_its_accepted_findings_too(explain, tmp_path):
    assert run(["baseline", str(tmp_path)]) == 0
    assert re.search("store.py:5:5 .* it is in the baseline", explain("views.py:10"))


def test_it_takes_the_spec_that_the_audit_had(tmp_path, capsys):
    spec = "library: Shop\nlanguage: python\nsinks:\n  - {names: checks.clean, threat: sql-injection}\n"
    write_tree(tmp_path, FILES | {"shop.yaml": spec})
    assert run(["explain", "views.py:17", str(tmp_path), "--spec", "shop.yaml"]) == 0
    assert re.search(r"REPORTED +SQL injection +CWE-89\s+views.py:17", capsys.readouterr().out)
