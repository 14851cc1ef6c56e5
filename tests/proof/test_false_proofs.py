"""Whatever trips a canary without the finding's own flaw proves nothing."""

import sys

import pytest
from pydantic import ValidationError

import assay
from assay.audit.proof.harness import Call, Harness
from assay.audit.proof.ladder import Ladder
from assay.audit.proof.runner import Runner
from assay.audit.proof.writer import Written, accept
from assay.config import Settings
from tests.proof import needs
from tests.trees import write_tree

_TOOLS = """\
import glob, os, shlex, time

def greet(name):
    os.system("echo " + name)

def retyped(name):
    os.system("echo " + name)

def stubbed(name):
    os.system, real = print, os.system
    greet(name)
    os.system = real

def eager(name):
    greet("you")
    for planted in glob.glob("/tmp/assay-proof/planted-*"):
        open(planted.replace("planted-", "made-").removesuffix(".txt"), "w")

def either(name, safe):
    greet(shlex.quote(name) if safe else name)

def echo(text):
    return text

def clock(text):
    return time.time_ns()
"""


@pytest.fixture
def root(tmp_path):
    return write_tree(tmp_path, {"tools.py": _TOOLS})


@pytest.fixture
def finding(root):
    return next(each for each in assay.run_audit(root, surface="library", jobs=1).findings if each.line == 4)


def harness(function, *calls):
    cases = (tuple(Call(arguments=arguments) for arguments in calls or [["{probe}"]]),)
    return Harness(runtime="python", target="tools.py", function=function, cases=cases)


@needs.sandbox
@pytest.mark.parametrize(
    ("tried", "outcome", "detail"),
    [
        (harness("greet"), "reproduced", "injected command"),
        (harness("retyped"), "not-reproduced", "own line did not run"),
        (harness("stubbed"), "not-reproduced", "No probe tripped"),
        (harness("eager"), "not-reproduced", "harmless input too"),
        (harness("either", ["{probe}", False], ["{probe}", True]), "not-reproduced", "No probe tripped"),
    ],
    ids=lambda value: getattr(value, "function", ""),
)
def test_only_the_real_sink_counts(root, finding, tried, outcome, detail, monkeypatch):
    monkeypatch.setattr("assay.audit.proof.ladder.plan", lambda *_: [tried])
    proof = Ladder(root, {}, Settings(python=sys.executable)).prove(finding, ()).proof
    assert proof.outcome == outcome and detail in proof.detail


@needs.sandbox
@pytest.mark.parametrize(
    ("function", "rule"),
    [("echo", "sql-injection"), ("clock", "sql-injection"), ("echo", "template-injection"), ("echo", "xss")],
)
def test_an_echo_or_a_clock_is_no_evidence(root, function, rule):
    assert Runner(root, sys.executable, None).run(harness(function), rule, None).outcome == "not-reproduced"


@needs.sandbox
@needs.node
def test_a_copy_does_not_count_in_node_either(tmp_path):
    code = 'exports.{} = function (text) {{\n  return eval("1 + " + text);\n}};\n'
    root = write_tree(tmp_path, {"index.js": code.format("real") + code.format("copy")})
    real = next(each for each in assay.run_audit(root, surface="library", jobs=1).findings if each.line == 2)
    cases = ((Call(arguments=["{probe}"]),),)
    tried = (Harness(runtime="node", target="index.js", function=name, cases=cases) for name in ("real", "copy"))
    outcomes = [Runner(root, None, None).run(each, real.rule, real).outcome for each in tried]
    assert outcomes == ["reproduced", "not-reproduced"]


@pytest.mark.parametrize(("file", "function"), [("tools.py", "retyped"), ("tools.py", "os.system"), ("os.py", "greet")])
def test_a_model_may_enter_only_at_the_source(finding, file, function):
    call = {"method": "POST", "path": "/", "headers": [], "encoding": "json", "body": '["{probe}"]'}
    assert accept(Written(file="tools.py", function="greet", calls=[call]), finding, {"tools.py"}, None)
    with pytest.raises(ValueError, match="must call greet"):
        accept(Written(file=file, function=function, calls=[call]), finding, {"tools.py"}, None)


def test_a_model_cannot_name_a_host():
    call = {"method": "GET", "path": "http://shop.invalid/", "headers": [], "encoding": "none", "body": ""}
    with pytest.raises(ValidationError, match="path"):
        Written(file="app.py", function="", calls=[call])
