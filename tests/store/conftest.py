import pytest

from assay.store import Store
from tests import databases


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch, data_home):
    with databases.chosen(request.param, monkeypatch):
        yield


@pytest.fixture
def store(database):
    with Store() as store:
        yield store
