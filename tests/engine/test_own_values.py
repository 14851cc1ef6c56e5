"""Paths, messages and responses that are the program's own are settled, and not left for review."""

import pytest

from tests.labelled import analyse, check

PYTHON = """
import os, tempfile, uuid
from pathlib import Path
from flask import Flask, jsonify, make_response, request
from flask_babel import gettext
app = Flask(__name__)

@app.route("/")
def view():
    {}
"""
NODE = """
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {{ fileURLToPath }} from "node:url";
fs.readFileSync({});
"""


def verdicts(path, text):
    return {sink.reachability for sink in analyse({path: text}).sinks}


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ('open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "a"))', "safe"),
        ('(Path(__file__).resolve().parent.parent / "a").read_text()', "safe"),
        ('open(os.path.join(tempfile.gettempdir(), f"{uuid.uuid4()}.png"))', "safe"),
        ("return make_response(jsonify(found()))", "safe"),
        ('return gettext("Not found"), 404', "safe"),
        ('open(os.path.join(os.path.dirname(found()), "a"))', "unknown"),
        ("open(os.path.join(os.path.dirname(__file__), found()))", "unknown"),
        ("Path(found()).resolve().parent.read_text()", "unknown"),
        ("return make_response(found())", "unknown"),
        ("return gettext(found())", "unknown"),
    ],
)
def test_python(statement, verdict):
    found = verdicts("app.py", PYTHON.format(statement))
    assert found - {"safe"} == {verdict} - {"safe"}
    assert verdict in found


@pytest.mark.parametrize(
    ("operand", "verdict"),
    [
        ('path.join(__dirname, "a")', "safe"),
        ('path.join(process.cwd(), "a")', "safe"),
        ('path.join(path.dirname(fileURLToPath(import.meta.url)), "a")', "safe"),
        ("path.join(os.tmpdir(), crypto.randomUUID())", "safe"),
        ("path.join(__dirname, found())", "unknown"),
        ("path.dirname(found())", "unknown"),
    ],
)
def test_node(operand, verdict):
    assert verdicts("app.mjs", NODE.format(operand)) == {verdict}


def test_input_beside_an_own_path_is_still_reported():
    check({
        "app.py": """
            import os
            from pathlib import Path
            from flask import request
            HERE = Path(__file__).resolve().parent

            def move():
                (HERE / request.args["name"]).read_text()  # expect: CWE-22
                open(os.path.abspath(os.path.join(os.getcwd(), request.args["name"])))  # expect: CWE-22
                (HERE / "draft").replace(request.args["name"])  # expect: CWE-22
                (HERE / "draft").replace(HERE / "final")  # safe: CWE-22
        """,
    })  # fmt: skip


def test_a_helper_that_renders_may_add_to_the_page():
    facts = check({
        "app.py": """
            from flask import Flask, render_template, request
            app = Flask(__name__)

            def render_page(name):
                return render_template(name, site="Books")

            def render_or_refuse(name):
                if "to" in request.args:
                    return "<p>Not for " + request.args["to"]
                return render_template(name)

            @app.route("/a")
            def plain():
                return render_page("page.html")  # safe: CWE-79

            @app.route("/b")
            def refusing():
                return render_or_refuse("page.html")  # expect: CWE-79
        """,
        "templates/page.html": "<p>{{ _('Welcome')|safe }}</p>",
    })  # fmt: skip
    assert "unknown" not in {sink.reachability for sink in facts.sinks}
