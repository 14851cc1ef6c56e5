import json
import re
import shutil
import subprocess

import pytest

import assay
from assay.audit.report import Coverage, Tally, Usage
from assay.scoreboard.run import run_suite
from tests.reports.samples import finding, report, step


class Bench:
    """Makes repositories and suites in a temporary folder."""

    def __init__(self, folder):
        self.folder = folder
        self.clones = folder / "clones"
        self.repo = self.clones / "acme+shop" / "repo"

    def write(self, root, files):
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content)
        return root

    def git(self, *arguments, stdin=None):
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.check_output(command, cwd=self.repo, input=stdin, text=True).strip()

    def commit(self, files):
        self.write(self.repo, files)
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self.git("rev-parse", "HEAD")

    def suite(self, scoring, *targets):
        file = self.folder / "suite.json"
        file.write_text(json.dumps({"scoring": scoring, "targets": [{"repo": "acme/shop"} | each for each in targets]}))
        return file

    def run(self, scoring, *targets):
        return run_suite(self.suite(scoring, *targets), self.clones)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def scripted_audit(monkeypatch):
    """Stands in for the pipeline, so that a test chooses the findings and checks only how they are matched.

    A line `flag CLASS [CONFIDENCE] [from FILE:LINE]` is a finding; `crash` and `unfinished` end the audit so.
    """
    seen = []

    def audit(tree, **_):
        texts = {file.relative_to(tree).as_posix(): file.read_text() for file in tree.rglob("*") if file.is_file()}
        seen.append(texts)
        lines = [(name, *row) for name in sorted(texts) for row in enumerate(texts[name].split("\n"), 1)]
        words = {line for *_, line in lines}
        if "crash" in words:
            raise RuntimeError("the engine broke")
        findings = []
        for name, number, line in lines:
            if flag := re.match(r"flag (\S+)(?: ([\d.]+))?(?: from (\S+):(\d+))?", line):
                source = [step("«a»", "source", file=flag[3], line=int(flag[4]))] if flag[3] else []
                sink = step("«a»", file=name, line=number)
                findings.append(finding(*source, sink, rule=flag[1], confidence=float(flag[2] or 0.9)))
        reasons = ("a file timed out",) if "unfinished" in words else ()
        return report(
            *findings,
            complete=not reasons,
            incomplete_reasons=reasons,
            coverage=Coverage(sinks_found=4, sinks=Tally(reported=1, safe=2, unreviewed=1)),
            usage=Usage(input_tokens=100, cached_tokens=40),
        )

    monkeypatch.setitem(vars(assay), "run_audit", audit)
    return seen
