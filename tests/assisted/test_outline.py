"""The real engine's outline, the tools and slices on it, and code without comments."""

import pytest

from assay.agents.flows import FlowTools
from assay.agents.graph import CallGraph
from assay.audit.assisted.code import Code, Span
from assay.audit.assisted.slices import Slicer
from assay.config import Settings
from assay.engine.intake.scan import scan
from assay.engine.languages.comments import without_comments, without_prose
from assay.engine.solver import solve
from assay.workspace import Workspace
from tests.trees import write_tree

FILES = {
    "app.py": """\
from flask import Flask, request
from jobs import Jobs
app = Flask(__name__)

@app.route("/ping")
def ping():
    Jobs().start(request.args["host"])

def unrelated():
    pass
""",
    "jobs.py": "import os\n\nclass Jobs:\n    def start(self, host):\n        os.system(host)\n",
}


@pytest.fixture
def solved(tmp_path):
    workspace = Workspace(write_tree(tmp_path, FILES))
    scanned = scan(workspace, Settings(jobs=1))
    facts = solve(scanned.modules, scanned.documents, "application", outlined=True)
    return workspace, facts, CallGraph(facts.outline)


def test_the_tools_ask_the_real_engine(solved):
    tools = FlowTools(lambda: solved[1:])
    assert str(tools.call_graph("start")) == "Jobs.start (jobs.py:4-5)\n  called by: ping (app.py:5-7)"
    flow = str(tools.dataflow("app.py", 7))
    assert flow.startswith("command-injection at jobs.py:5 is reachable") and "app.py:7 (source)" in flow
    assert "knows of none" in str(tools.dataflow("app.py", 10))


@pytest.mark.parametrize(
    ("depth", "app", "jobs"),
    [("slice", [5, 6, 7], []), ("function", [1, 2, 3, 5, 6, 7], [4, 5]), ("file", [1, 2, 3, 5, 6, 7, 9, 10], [4, 5])],
)
def test_a_slice_grows_with_the_depth(solved, depth, app, jobs):
    workspace, _, graph = solved
    lines = Slicer(Code(workspace), graph).around([Span("app.py", 6, 6)], depth)
    assert sorted(lines) == [*(("app.py", line) for line in app), *(("jobs.py", line) for line in jobs)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("hooks.install", '<?php // NOTE\nrun("WORDS");\n'),
        ("a.py", '"""NOTE"""\nrun("# WORDS")  # NOTÉ NOTE\n'),
        ("a.js", '"use server"; /* NOTE\nNOTE */ run(`// WORDS ${x}`); // NOTE\n'),
        ("a.tsx", 'const a: T = <b>{/* NOTE */}{run("// WORDS")}</b>;\n'),
        ("A.java", 'class A { /** NOTE */ void f() { run("// WORDS"); } } // NOTE\n'),
        ("a.go", "package a // NOTE\nfunc f() { run(`// WORDS`) }\n"),
        ("a.php", "<?php # NOTE\nrun('// WORDS'); /* NOTE */\n"),
        ("a.rb", '# NOTE\nrun("# WORDS")\n'),
        ("a.html", '<!-- NOTE -->\n<a onclick="WORDS">run(</a>\n'),
    ],
)
def test_comments_and_then_strings_are_blanked_in_place(path, text):
    plain, bare = without_comments(path, text), without_prose(path, text)
    assert ("NOTE" in plain, "WORDS" in plain, "WORDS" in bare) == (False, True, False)
    assert plain.index("run(") == bare.index("run(") == text.index("run(")
    assert [len(line) for line in bare.split("\n")] == [len(line) for line in text.split("\n")]
    assert ("use server" in plain) == ("use server" in text)
