"""A slip costs the statement that it is in, and valid code that a grammar misreads costs nothing."""

import pytest

from assay.engine import ir, languages
from assay.engine.languages import parsing
from tests import labelled

# SLIP stands for a statement in the middle function.
PROGRAMS = {
    "app.py": """
        import os
        from flask import request
        class Views:
            def first(self):
                os.system(request.args["a"])  # expect: CWE-78
            def second(self,
                       other):
                SLIP
                os.system(request.args["b"])  # expect: CWE-78
            def third(self):
                os.system(request.args["c"])  # expect: CWE-78
    """,
    "app.js": """
        const { exec } = require("child_process");
        const app = require("express")();
        app.get("/a", (req, res) => {
          SLIP
          exec(req.query.a); // expect: CWE-78
        });
        app.get("/b", (req, res) => {
          exec(req.query.b); // expect: CWE-78
        });
    """,
    "App.java": """
        import javax.servlet.http.*;
        public class App extends HttpServlet {
            @Override
            protected void doGet(
                    HttpServletRequest req, HttpServletResponse res) {
                SLIP
                Runtime.getRuntime().exec(req.getParameter("a")); // expect: CWE-78
            }
            protected void doPost(HttpServletRequest req, HttpServletResponse res) {
                Runtime.getRuntime().exec(req.getParameter("b")); // expect: CWE-78
            }
        }
    """,
    "main.go": """
        package main
        import ("net/http"; "os/exec")
        func first(w http.ResponseWriter, r *http.Request) {
            SLIP
            exec.Command("sh", "-c", r.FormValue("a")) // expect: CWE-78
        }
        func second(w http.ResponseWriter, r *http.Request) {
            exec.Command("sh", "-c", r.FormValue("b")) // expect: CWE-78
        }
    """,
    "index.php": """
        <?php
        class Pages {
            public function first() {
                SLIP
                system($_GET['a']); // expect: CWE-78
            }
            public function second() {
                system($_GET['b']); // expect: CWE-78
            }
        }
    """,
}


@pytest.mark.parametrize("slip", ["f(g(1);", "f([1, 2);", 'f("a);', "if (f()) {", "f(1)); }"])
@pytest.mark.parametrize("path", PROGRAMS)
def test_a_slip_costs_its_own_statement(path, slip):
    program = PROGRAMS[path]
    facts = labelled.check({path: program.replace("SLIP", slip)})
    line = program.count("\n", 0, program.index("SLIP"))
    assert [(spot.kind, spot.line) for spot in facts.blind_spots] == [("syntax-error", line)]


def test_a_statement_that_the_parser_can_mend_is_kept():
    labelled.check({"index.php": "<?php\nf();\nsystem($_GET['a']) // expect: CWE-78\n"})


def test_the_search_for_a_slip_is_bounded(monkeypatch):
    source = b"def f():\n    g(1\n" + b"def h():\n    return 1\n" * 20
    lower = languages.load("python").lower
    assert list(map(ir.bounds, lower("a.py", source).errors)) == [(13, 17)]
    monkeypatch.setattr(parsing, "_SEARCH_BYTES", 100)
    assert list(map(ir.bounds, lower("a.py", source).errors)) != [(13, 17)]


@pytest.mark.parametrize(
    "view",
    [
        "    @app.get('/')\n#   @login_required\n    def view():\n        os.system(request.args['a'])",
        "    def view():\n        if request.args[\n'#(']:\n            os.system(request.args['a'])",
        "    def view():\n        os.\uff53ystem(request.args['a'])",
    ],
)
def test_python_is_read_as_python_reads_it(view):
    program = f"import os\nfrom flask import request\ndef register(app):\n{view}  # expect: CWE-78\n"
    assert not labelled.check({"app.py": program}).blind_spots


@pytest.mark.parametrize(
    "files",
    [
        {"page.phtml": "<p><?= /* @noEscape */ $_GET['a'] ?></p> <!-- expect: CWE-79 -->"},
        {"run.ts": 'import * as /* c */ cp from "child_process";\nimport e from "express";\n'
         'e().get("/", (req) => cp.exec(req.query.a)); // expect: CWE-78'},
        {"app/actions.ts": '"use server" /* c */;\nexport async function go(url) { fetch(url); } // expect: CWE-918'},
    ],
)  # fmt: skip
def test_a_comment_hides_nothing(files):
    labelled.check(files)
