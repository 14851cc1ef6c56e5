"""When another way to a known flaw makes it new."""

import pytest

from assay.cli.application import run
from tests.daily.project import FILES, OLD, audit, commit, places, repository
from tests.trees import needs_git, write_tree

pytestmark = needs_git

HEAD = """\
from flask import Flask, request
from flask_login import login_required
from flask_jwt_extended import jwt_required

from store import archive

app = Flask(__name__)
"""
OPEN, LOGIN, TOKEN = "", "@login_required\n", "@jwt_required()\n"


def views(**guards):
    route = '\n\n@app.route("/{0}")\n{1}def {0}():\n    archive(request.args["name"])\n    return "ok"\n'
    return {"views.py": HEAD + "".join(route.format(name, guard) for name, guard in guards.items())}


def changed(tmp_path, before, after, **options):
    return audit(write_tree(repository(tmp_path, FILES | before), after), diff="HEAD", **options)


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ({"a": LOGIN}, {"a": LOGIN, "b": OPEN}, "Untrusted data now also gets here through GET /b."),
        ({"a": OPEN}, {"a": OPEN, "b": OPEN}, "Untrusted data now also gets here through GET /b."),
        ({"a": LOGIN}, {"a": LOGIN, "b": TOKEN}, "Untrusted data now also gets here through GET /b."),
        ({"a": LOGIN}, {"b": OPEN}, "Untrusted data now also gets here through GET /b."),
        ({"a": LOGIN}, {"a": OPEN}, "It now needs no authentication on GET /a."),
    ],
)
def test_a_way_that_lets_more_people_in_is_new(tmp_path, before, after, reason):
    [finding] = changed(tmp_path, views(**before), views(**after)).findings
    assert (places([finding]), finding.new_because) == ([OLD], reason)


@pytest.mark.parametrize(
    ("before", "after", "routes"),
    [
        ({"a": OPEN}, {"b": OPEN}, []),
        ({"a": OPEN, "b": LOGIN}, {"c": LOGIN, "d": OPEN}, []),
        ({"a": LOGIN}, {"a": TOKEN}, []),
        ({"a": OPEN}, {"a": LOGIN}, []),
        ({"a": LOGIN}, {"a": LOGIN, "b": LOGIN}, [("GET /b",)]),
        ({"a": LOGIN}, {"a": LOGIN, "b": LOGIN + TOKEN}, [("GET /b",)]),
        ({"a": OPEN}, {"a": OPEN, "b": LOGIN}, [("GET /b",)]),
    ],
)
def test_a_way_that_lets_nobody_new_in_is_not(tmp_path, before, after, routes):
    report = changed(tmp_path, views(**before), views(**after))
    assert (report.findings, report.diff.unchanged) == ((), 1)
    assert [each.routes for each in report.diff.new_routes] == routes


def test_a_new_route_that_does_not_gate_is_told(tmp_path, capsys):
    repo = write_tree(repository(tmp_path, FILES | views(a=LOGIN)), views(a=LOGIN, b=LOGIN))
    for name in ("text", "markdown", "html", "github", "sarif", "gitlab"):
        assert run(["audit", str(repo), "--diff", "HEAD", "--class", "CWE-78", "--format", name]) == 0
        assert "through GET /b" in " ".join(capsys.readouterr().out.split())


def test_a_function_that_no_route_leads_to_is_no_way_in(tmp_path):
    before = views(a=OPEN)["views.py"].replace("archive(request", "print(request")
    unused = '\n\ndef {}():\n    archive(request.args["name"])\n'
    before += unused.format("one")
    report = changed(tmp_path, {"views.py": before}, {"views.py": before + unused.format("two")})
    assert (report.findings, report.diff.unchanged) == ((), 1)


def failing(**guards):
    route = '\n\n@app.route("/{0}")\n{1}def {0}():\n    try:\n        app.work()\n    except Exception as error:\n'
    body = "        return failure(error)\n"
    helper = "\n\ndef failure(error):\n    return jsonify(detail=traceback.format_exc())\n"
    routes = "".join(route.format(name, guard) + body for name, guard in guards.items())
    return {"views.py": f"import traceback\nfrom flask import jsonify\n{HEAD}{helper}{routes}"}


@pytest.mark.parametrize(("first", "reasons"), [(OPEN, []), (LOGIN, ["It now needs no authentication on GET /b."])])
def test_an_error_that_another_route_shows_is_new_only_if_it_was_guarded(tmp_path, first, reasons):
    report = changed(tmp_path, failing(a=first), failing(a=first, b=OPEN), classes=["error-disclosure"])
    assert ([each.new_because for each in report.findings], report.diff.unchanged) == (reasons, 1 - len(reasons))


def test_a_baseline_knows_the_guards(tmp_path):
    repo = repository(tmp_path, FILES | views(a=LOGIN))
    assert run(["baseline", str(repo)]) == 0
    commit(repo, views(a=LOGIN, b=LOGIN))
    assert audit(repo).findings == ()
    assert places(audit(write_tree(repo, views(a=OPEN))).findings) == [OLD]
