"""The commands of the action, the GitLab jobs and the hook, run on a repository as their hosts would run them."""

import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.trees import git, needs_git, write_tree

pytestmark = needs_git

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
FLAW = "import os\nfrom flask import request\n\ndef {}():\n    os.system(request.args['command'])\n"


@pytest.fixture
def repository(tmp_path):
    """One flaw is committed, and another staged."""
    root = write_tree(tmp_path / "my repository", {"old.py": FLAW.format("old")})
    git(root, "init")
    git(root, "add", ".")
    git(root, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-m", "Start")
    write_tree(root, {"new.py": FLAW.format("new")})
    git(root, "add", ".")
    return root


def shell(script, folder, **variables):
    variables = {**os.environ, "PATH": f"{SCRIPTS}:{os.environ['PATH']}", **variables}
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], cwd=folder, env=variables, capture_output=True, text=True
    )


def action(repository, pull_base="", host=(), **inputs):
    """The audit step's result, and its outputs."""
    runner = repository.parent
    (runner / "assay-venv").mkdir()
    (runner / "assay-venv/bin").symlink_to(SCRIPTS)
    definition = yaml.safe_load((ROOT / "action.yml").read_text())
    step = definition["runs"]["steps"][-1]
    inputs = {name: each["default"] for name, each in definition["inputs"].items()} | inputs
    context = {f"inputs.{name}": value for name, value in inputs.items()}
    context["github.event.pull_request.base.sha"] = pull_base
    variables = {name: context[value.strip("${ }")] for name, value in step["env"].items()} | dict(host)
    files = {"RUNNER_TEMP": runner, "GITHUB_OUTPUT": runner / "output", "GITHUB_STEP_SUMMARY": runner / "summary"}
    result = shell(step["run"], repository, **variables, **files)
    return result, dict(line.split("=", 1) for line in (runner / "output").read_text().splitlines())


def test_action_annotates_only_what_is_new_and_fails(repository):
    result, outputs = action(repository, base="HEAD")
    assert (result.returncode, outputs["exit-code"]) == (1, "1")
    assert re.findall(r"^::error file=(\S+?),line=(\d+)", result.stdout, re.MULTILINE) == [("new.py", "5")]
    assert sorted(os.listdir(outputs["reports"])) == ["assay.html", "assay.json", "assay.md", "assay.sarif"]
    assert "1 new finding" in (repository.parent / "summary").read_text()


def test_action_does_not_blame_a_pull_request_for_what_its_base_has_gained(repository):
    def head():
        return shell("git rev-parse HEAD", repository).stdout.strip()

    author, opened = ("-c", "user.name=A", "-c", "user.email=a@example.com"), head()
    git(repository, "switch", "-c", "pull")
    git(repository, *author, "commit", "-m", "Propose")
    git(repository, "switch", "-")
    git(write_tree(repository, {"other.py": FLAW.format("other")}), "add", ".")
    git(repository, *author, "commit", "-m", "Meanwhile")
    git(repository, *author, "merge", "-m", "Merge", "pull")
    result, _ = action(repository, opened, {"GITHUB_REF": "refs/pull/1/merge", "GITHUB_SHA": head()}, base=opened)
    assert re.findall(r"^::error file=(\S+?),line=(\d+)", result.stdout, re.MULTILINE) == [("new.py", "5")]


def test_action_passes_each_line_as_one_argument(repository):
    write_tree(repository, {"$(a b).py": FLAW.format("odd")})
    result, _ = action(repository, base="", arguments="--exclude=$(a b).py\n\n--exclude=new.py", **{"fail-on": "none"})
    assert (result.returncode, re.findall("file=(.+?),", result.stdout)) == (0, ["old.py"])


def test_action_has_no_reports_after_a_usage_error(repository):
    result, outputs = action(repository, base="", **{"fail-on": "severe"})
    assert (result.returncode, outputs) == (2, {"exit-code": "2"})


def test_gitlab_reports_everything_and_gates_what_is_new(repository):
    recipe = re.search(r"# \.gitlab-ci\.yml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[1]
    jobs = yaml.safe_load(recipe)
    assert shell("\n".join(jobs["assay-sast"]["script"]), repository).returncode == 0
    sast = json.loads((repository / jobs["assay-sast"]["artifacts"]["reports"]["sast"]).read_text())
    assert [each["location"]["file"] for each in sast["vulnerabilities"]] == ["new.py", "old.py"]
    (repository / "assay.html").unlink()
    gate = shell("\n".join(jobs["assay-gate"]["script"]), repository, CI_MERGE_REQUEST_DIFF_BASE_SHA="HEAD")
    assert (gate.returncode, "new.py:5" in gate.stdout, "old.py" in gate.stdout) == (1, True, False)


def test_hook_stops_a_staged_flaw(repository):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    result = shell(hook["entry"], repository)
    assert (result.returncode, "new.py:5" in result.stdout, "old.py" in result.stdout) == (1, True, False)


def test_bash_completes_a_format(tmp_path):
    script = """
        eval "$(_ASSAY_COMPLETE=source_bash assay)"
        COMP_WORDS=(assay report --format ma) COMP_CWORD=3
        _assay_completion assay
        echo "${COMPREPLY[@]}"
    """
    assert shell(script, tmp_path).stdout == "markdown\n"


def test_the_completion_script_is_printed(tmp_path):
    # The shell is found among the parent processes, so it must not hand its own to the command.
    assert "_assay_completion" in shell("assay --show-completion; exit", tmp_path).stdout
