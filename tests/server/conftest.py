from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from assay.jobs.admission import Admission
from assay.jobs.execution import execute
from assay.jobs.queue import Queue
from assay.server.guard import Access
from assay.server.hosting import application
from assay.server.site import Site
from assay.store import Store
from assay.tracking.arrivals import Arrivals
from tests import databases
from tests.serving import TOKEN, repository


@pytest.fixture
def database(request, monkeypatch):
    with databases.chosen(getattr(request, "param", "sqlite"), monkeypatch):
        yield


@pytest.fixture
def root(tmp_path):
    """It holds the repository `shop`."""
    return repository(tmp_path / "root" / "shop").parent


@pytest.fixture
def site(database, root):
    """It has no worker, so nothing that is queued is read or fetched until a test calls `work`."""
    with ExitStack() as stack:
        store = stack.enter_context(Store())
        yield Site(store, stack.enter_context(Queue(store)), Admission([root], ["git.example.test"]), Arrivals(store))


@pytest.fixture
def app(site):
    return application(site, Access(TOKEN, ["assay.example.test"]))


@pytest.fixture
def stranger(app):
    return TestClient(app, "http://localhost:8787", follow_redirects=False)


@pytest.fixture
def http(app):
    return TestClient(app, "http://localhost:8787", headers={"Authorization": f"Bearer {TOKEN}"})


@pytest.fixture
def work(site):
    """Does the job that a response announced, in this process, and gives its id."""

    def do(response, **flags):
        assert response.status_code in (200, 202), response.text
        job = site.store.jobs.move(site.store.jobs.get(response.json()["id"]), "running")
        execute(site.store, job.run_id, job.attempt, flags)
        return job.run_id

    return do
