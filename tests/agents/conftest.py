import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from assay.agents import client, host
from assay.agents.agent import Agent
from assay.agents.budget import Budget
from assay.agents.choice import ModelChoice
from assay.agents.files import FileTools
from assay.store import Store
from assay.workspace import Workspace
from tests.model_server import ModelServer


class Ruling(BaseModel):
    verdict: Literal["flaw", "safe"]
    line: int = Field(ge=1)


class Rulings(BaseModel):
    rulings: list[Ruling]


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", (0.001,) * len(client.RETRY_SECONDS))
    monkeypatch.setattr(host, "POLL_SECONDS", 0.005)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with Store(f"sqlite:///{tmp_path / 'store.db'}") as store:
        yield store


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    (root / "app.py").write_text("import os\nos.system(input())\n")
    return root


@pytest.fixture
def agent(project):
    return Agent(role="judge", instructions="Judge it.", output=Rulings, tools=FileTools(Workspace(project)).tools)


@dataclass
class Bench:
    """A scripted server, and a way to ask it. Each `ask` is a new run on the same store."""

    server: ModelServer
    store: Store
    agent: Agent
    budget: Budget | None = None

    def client(self, model=None, budget=None, tools="native", **choice):
        self.budget = budget or Budget()
        base_url = None if model else self.server.base_url
        return client.Client(ModelChoice(model or "local", base_url, tools=tools, **choice), self.budget, self.store)

    def ask(self, prompt="Look at app.py.", *, vote=0, check=None, **settings):
        async def run():
            async with self.client(**settings) as model:
                return await self.agent.ask(model, prompt, vote=vote, check=check)

        return asyncio.run(run())


@pytest.fixture
def serve(store, agent, monkeypatch):
    with ExitStack() as servers:

        def start(script=(), **behaviour):
            server = servers.enter_context(ModelServer(script, **behaviour))
            for name, value in server.environment.items():
                monkeypatch.setenv(name, value)
            return Bench(server, store, agent)

        yield start
