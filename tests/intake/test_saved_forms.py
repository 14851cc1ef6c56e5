"""A project gives the same findings however its files were saved or named."""

import pytest

from assay import run_audit
from tests.trees import write_tree

PROJECT = {
    "app.py": """# Größe prüfen
import os
from flask import render_template, request
def view():
    os.system("ls " + request.args["a"])
    return render_template("page.html", name=request.args["b"])
""",
    "templates/page.html": "<p>Größe prüfen</p>\n<p>{{ name | safe }}</p>\n",
    "app.js": """// Größe prüfen
require("express")().get("/", (req, res) => require("child_process").exec(req.query.a));
""",
    "App.java": """// Größe prüfen
class App extends javax.servlet.http.HttpServlet {
  void doGet(javax.servlet.http.HttpServletRequest req) { Runtime.getRuntime().exec(req.getParameter("a")); }
}
""",
    "main.go": """package main // Größe prüfen
import ("net/http"; "os/exec")
func view(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", r.FormValue("a")) }
""",
    "index.php": "<?php // Größe prüfen\nsystem($_GET['a']);\n",
    "page.jsp": '<p>Größe prüfen</p>\n<p><%= request.getParameter("a") %></p>\n',
}
EXPECTED = [
    ("app.java", 3, "command-injection"),
    ("app.js", 2, "command-injection"),
    ("app.py", 5, "command-injection"),
    ("index.php", 2, "command-injection"),
    ("main.go", 3, "command-injection"),
    ("page.jsp", 2, "xss"),
    ("templates/page.html", 2, "xss"),
]


def audited(root, files):
    report = run_audit(write_tree(root, files))
    assert report.complete
    assert not report.coverage.blind_spots
    return sorted((finding.file.lower(), finding.line, finding.rule) for finding in report.findings)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac_roman", "\r")],
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    files = {path: text.replace("\n", line_end).encode(encoding) for path, text in PROJECT.items()}
    assert audited(tmp_path, files) == EXPECTED


def test_names_in_upper_case(tmp_path):
    files = {path.upper(): text.replace("page.html", "PAGE.HTML") for path, text in PROJECT.items()}
    assert audited(tmp_path, files) == EXPECTED


def test_a_nul_in_a_comment_hides_nothing(tmp_path):
    assert audited(tmp_path, {path: text.replace("prüfen", "\0.") for path, text in PROJECT.items()}) == EXPECTED


def test_odd_names(tmp_path):
    names = ["-rf.php", ".php", "a.php/b.php", "back\\slash.php", "escape\x1b[31m.php", "line\nend.php"]
    found = audited(tmp_path, dict.fromkeys(names, PROJECT["index.php"]))
    assert found == [(name, 2, "command-injection") for name in names]
