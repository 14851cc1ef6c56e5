import json
from dataclasses import dataclass

import pytest

from assay.agents import client
from assay.cli.application import run
from tests.model_server import ModelServer
from tests.reviewers import PROPOSAL, Reviewers, publish
from tests.trees import git


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """The current folder: a repository with the proposal of the change `login`."""
    root = tmp_path / "project"
    root.mkdir()
    git(root, "init", "-qb", "work")
    publish(root, {"spec.md": PROPOSAL, "openspec/changes/login/proposal.md": PROPOSAL, "notes.txt": "one\n"})
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", (0.001,) * len(client.RETRY_SECONDS))
    with ModelServer(Reviewers()) as started:
        for name, value in {"MODEL": "local", "BASE_URL": started.base_url, "TOOLS": "native"}.items():
            monkeypatch.setenv(f"ASSAY_{name}", value)
        yield started


@dataclass
class Ran:
    code: int
    out: str
    err: str
    team: Reviewers

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def ending(self):
        return self.code, self.json["verdict"], self.json["ending"], self.json["rounds"]

    @property
    def listed(self):
        return [(each["severity"], each["scope"]) for each in self.json["conclusions"]]


@pytest.fixture
def cli(repo, server, capsys):
    """Runs a command against reviewers who `behave` so. It asks for JSON unless a format is given."""

    def command(line, behave=lambda asked: None):
        server.script = Reviewers(behave)
        code = run(line.split() + ["-f", "json"] * ("-f " not in line))
        return Ran(code, *capsys.readouterr(), server.script)

    return command
