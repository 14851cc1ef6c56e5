import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

import assay
from assay.agents import client, host
from assay.team import api
from tests.model_server import ModelServer
from tests.team_script import FLAWED_APP, obey


@dataclass
class Crew:
    """A project and a scripted model. Each `work` is a new team on the same store."""

    root: Path
    server: ModelServer

    @property
    def flags(self):
        return ["--path", str(self.root), "--model", "local", "--base-url", self.server.base_url, "--tools", "native"]

    def open(self, **settings):
        defaults = {"model": "local", "base_url": self.server.base_url, "tools": "native", "jobs": 1}
        return assay.team.open_team(self.root, **defaults | settings)

    def work(self, job, **settings):
        async def run():
            async with asyncio.timeout(60), self.open(**settings) as team:
                return await job(team)

        return asyncio.run(run())

    def delegate(self, *tasks, **options):
        return self.work(lambda team: team.delegate(tasks or None, **options))


@pytest.fixture
def crew(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", (0.001,) * len(client.RETRY_SECONDS))
    monkeypatch.setattr(host, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(api, "POLL_SECONDS", 0.02)
    (tmp_path / "app.py").write_text(FLAWED_APP)
    with ExitStack() as stack:
        yield Crew(tmp_path, stack.enter_context(ModelServer(obey)))
