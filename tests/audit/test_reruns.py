"""A run that may reuse earlier ones finds what a cold run finds."""

import shutil
from pathlib import Path
from random import Random

import msgspec
import pytest

from assay import run_audit
from assay.audit import api
from assay.config import Settings
from assay.engine import solver
from assay.events import ignore
from assay.workspace import Workspace
from tests.trees import write_tree

SHOP = Path(__file__).parents[2] / "examples" / "bookshop"
APP = "import os, jwt\nfrom flask import request\ndef f():\n    os.system(request.args['c'])\n"


@pytest.fixture
def solved(monkeypatch):
    runs, solve = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda *given, **named: runs.append(1) or solve(*given, **named))
    return runs


def whole(root, **settings):
    return msgspec.structs.replace(run_audit(root, report_unverified=True, **settings), run=None)


def test_only_what_the_engine_reads_makes_it_run_again(tmp_path, solved):
    first = whole(write_tree(tmp_path, {"app.py": APP, "README.md": "One\n"}))
    assert whole(write_tree(tmp_path, {"README.md": "Two\n"})) == first
    assert len(solved) == 1
    whole(tmp_path, surface="library")
    whole(write_tree(tmp_path, {"settings.yaml": "debug: true\n"}))
    assert len(solved) == 3


def test_secrets_stay_hidden_when_the_analysis_is_reused(tmp_path, solved):
    workspace = Workspace(write_tree(tmp_path, {"app.py": APP + "jwt.encode({}, 'plainwords')\n"}))
    cold, warm = (api.audit_with_sources(workspace, Settings(), ignore)[1]["app.py"] for _ in range(2))
    assert len(solved) == 1
    assert warm == cold and b"plainwords" not in warm


def test_random_edits(tmp_path):
    root, random, seen = shutil.copytree(SHOP, tmp_path / "shop"), Random(7), set()
    originals = {file: file.read_text() for file in sorted(root.rglob("*.py"))}
    for _ in range(12):
        file = random.choice(list(originals))
        lines = originals[file].splitlines(keepends=True)
        if lines and random.random() < 0.7:
            index = random.randrange(len(lines))
            lines[index : index + 1] = random.choice([[], [lines[index]] * 2, ["\n", lines[index]]])
        file.write_text("".join(lines))
        warm = whole(root)
        assert warm == whole(root, cache=False)
        seen.add(tuple((finding.file, finding.line) for finding in warm.findings))
    assert len(seen) > 1
