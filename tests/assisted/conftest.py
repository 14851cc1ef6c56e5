from contextlib import ExitStack

import pytest
from msgspec.structs import replace

import assay
from assay.agents import client
from assay.audit import api
from tests.assisted.shop import FILES, facts_of
from tests.model_server import ModelServer
from tests.trees import write_tree


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = write_tree(tmp_path / "project", FILES)
    monkeypatch.setattr(api, "trace", lambda *_, **__: [facts_of(root)])
    monkeypatch.setattr(client, "RETRY_SECONDS", (0.001,) * len(client.RETRY_SECONDS))
    return root


@pytest.fixture
def facts(project, monkeypatch):
    def use(**changes):
        monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts_of(project), **changes)])

    return use


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda script=(), **behaviour: servers.enter_context(ModelServer(script, **behaviour))


@pytest.fixture
def audit(project):
    def run(server, **settings):
        defaults = {"model": "local", "base_url": server.base_url, "tools": "native", "jobs": 1}
        return assay.run_audit(project, **defaults | settings)

    return run
