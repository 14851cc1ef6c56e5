"""Selecting findings, and a project's own specs."""

import pytest

from assay import UsageError
from tests.daily.project import FILES, OLD, audit, places
from tests.trees import write_tree

SERVER = """\
const express = require("express");
express().get("/go", (req, res) => res.redirect(req.query.to));
"""
REDIRECT = ("web/server.js", 2)


def test_selecting_in_a_tree_of_two_languages(tmp_path):
    root = write_tree(tmp_path, FILES | {"web/server.js": SERVER})
    both = ["command-injection", "CWE-601"]
    everything = audit(root, classes=both)
    assert places(everything.findings) == [OLD, REDIRECT]
    assert places(audit(root, classes=both, skip_classes=["cwe-78"]).findings) == [REDIRECT]
    assert places(audit(root, classes=both, paths=["views.py"]).findings) == [OLD]
    severe = audit(root, classes=both, min_severity="high")
    assert (places(severe.findings), severe.unselected - everything.unselected) == ([OLD], 1)
    with pytest.raises(UsageError, match="the nearest is 'sql-injection'"):
        audit(root, classes=["sql-injecton"])


PYTHON = """\
import bus
from shop import tools
from shop.tools import Shell

def work():
    order = bus.receive()
    tools.launch(order)
    tools.launch(tools.vet(order))
    Shell().run(order)
"""
TOOLS = "def launch(x): pass\ndef vet(x): return x\nclass Shell:\n    def run(self, x): return 1\n"
JAVASCRIPT = """\
const { launch, vet } = require("./tools");
const order = require("bus").receive();
launch(order);
launch(vet(order));
"""
JAVA = """\
package shop;
class Job { void work() {
  Tools.launch(bus.Bus.receive());
  Tools.launch(Tools.vet(bus.Bus.receive()));
} }
"""
GO = """\
package shop
import "bus"
func Work() { launch(bus.Receive())
  launch(vet(bus.Receive())) }
"""
PHP = "<?php\nrequire 'tools.php';\nlaunch(bus_receive());\nlaunch(vet(bus_receive()));\n"


@pytest.mark.parametrize(
    ("language", "source", "holder", "files", "lines"),
    [
        ("python", "bus.receive", "shop.tools", {"src/job.py": PYTHON, "src/shop/tools.py": TOOLS}, [7, 9]),
        ("javascript", "bus.receive", "tools", {
            "job.js": JAVASCRIPT,
            "tools.js": "function launch(x) { return 1 }\nfunction vet(x) { return x }\nmodule.exports = {launch, vet}",
        }, [3]),
        ("java", "bus.Bus.receive", "shop.Tools", {
            "shop/Job.java": JAVA,
            "shop/Tools.java": "package shop; class Tools { static int launch(String x) { return 1; }\n"
            "static String vet(String x) { return x; } }",
        }, [3]),
        ("go", "bus.Receive", "shop", {
            "shop/job.go": GO,
            "shop/tools.go": "package shop\nfunc launch(x string) {}\nfunc vet(x string) string { return x }\n",
        }, [3]),
        ("php", "bus_receive", "tools", {
            "job.php": PHP, "tools.php": "<?php function launch($x) { return 1; } function vet($x) { return $x; }",
        }, [3]),
    ],
)  # fmt: skip
def test_a_spec_describes_libraries_and_the_projects_own_functions(tmp_path, language, source, holder, files, lines):
    spec = f"""\
library: Shop
language: {language}
sources: [{{names: {source}}}]
sinks: [{{names: "{holder}.(launch|Shell.run)", threat: command-injection}}]
sanitizers: [{{names: {holder}.vet, clears: command-injection}}]
"""
    root = write_tree(tmp_path, files | {"shop.yaml": spec, "assay.toml": 'specs = ["shop.yaml"]'})
    assert places(audit(root).findings) == [(next(iter(files)), line) for line in lines]


HEAD = "library: A\nlanguage: python\n"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (HEAD + "sinks:\n  - names: a\n    threat: sqli\n", "own.yaml:5: threat: 'sqli' is not one of"),
        (HEAD + "sinks:\n  - {names: a, threat: xss}\n  - names: b\n    thret: xss\n", "own.yaml:6: .*`thret`"),
        (HEAD + "sources:\n  - names: a\n    origin: moon\n", "own.yaml:5: .*'moon'"),
        (HEAD + "sinks: a: b\n", "own.yaml:3: "),
        (HEAD + "scalars: &a x\npackages: *a\n", "own.yaml:4: YAML aliases"),
        (HEAD + "scalars: a" + "(b|c)" * 40, "own.yaml:3: this has too many alternatives"),
        ("library: A\nlanguage: typescript\n", "own.yaml:2: .*one of go, java, javascript, php, python; javascript in"),
        (HEAD + "sinks:\n  - {names: a, threat: xss, when: [{kind: str}]}\n", "own.yaml:4: .*one of constant, func"),
        (HEAD + "sinks:\n  - names: a.(b|c\n    threat: xss\n", r"own.yaml:4: 'a.\(b\|c' is no name"),
        (HEAD + "sources:\n  - origin: stored\n    names: a.b|c)\n", "own.yaml:5: .* is no name"),
        (HEAD + "sources:\n  - names: a.b, c.d\n", "own.yaml:4: 'a.b,' is no name"),
        (HEAD + "types:\n  a.b: c.(d\n", "own.yaml:4: .* is no name"),
        (HEAD + "sinks: []\nsources: []\nsinks: []\n", "own.yaml:5: `sinks` is given twice"),
        ("library: A\n", "own.yaml:1: say which `language`"),
        (b"\xff\xff", "own.yaml:1: "),
        ("", "own.yaml:1: "),
    ],
)
def test_a_wrong_spec_is_named_with_its_line(tmp_path, spec, cause):
    with pytest.raises(UsageError, match=cause):
        audit(write_tree(tmp_path, {"own.yaml": spec}), specs=["own.yaml"])


def test_a_spec_for_a_language_that_the_project_lacks_is_an_error(tmp_path):
    root = write_tree(tmp_path, FILES | {"own.yaml": "library: A\nlanguage: go\n"})
    with pytest.raises(UsageError, match="its `language` is go, but the audited code is in python"):
        audit(root, specs=["own.yaml"])
    assert audit(root / "store.py", specs=["own.yaml"]).complete


@pytest.mark.parametrize(("path", "cause"), [("gone.yaml", "No such file"), ("../a.yaml", "inside the audited")])
def test_a_spec_must_be_in_the_tree(tmp_path, path, cause):
    with pytest.raises(UsageError, match=cause):
        audit(tmp_path, specs=[path])
