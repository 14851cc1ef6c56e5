import pytest

from assay.engine import processes


@pytest.fixture
def started(monkeypatch):
    found, popen = [], processes.subprocess.Popen
    monkeypatch.setattr(processes, "cores", lambda: 2)
    monkeypatch.setattr(processes.subprocess, "Popen", lambda *a, **k: found.append(popen(*a, **k)) or found[-1])
    yield found
    for process in found:
        processes.end(process)


def test_a_process_that_stands_by_is_taken_once_and_outlives_the_wait(started):
    with processes.standing_by(processes.PARSER):
        (ready,) = started
        assert processes.start(processes.PARSER) is ready
        assert processes.start(processes.PARSER) is not ready
    assert ready.poll() is None


def test_a_process_that_nobody_takes_is_ended(started):
    with processes.standing_by(processes.PARSER), processes.standing_by(processes.PARSER):
        assert processes.start(processes.SOLVER) is not started[0]
    assert [process.poll() is None for process in started] == [False, False, True]


def test_no_process_stands_by_on_one_core(started, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 1)
    with processes.standing_by(processes.PARSER):
        assert not started
