from concurrent.futures import ThreadPoolExecutor

import pytest

from assay.store.jobs import NewJob, QueueFull, Room
from assay.store.overview import RunFilter
from assay.store.workers import Worker

ROOM = Room(jobs=3, upload_bytes=10)


def add(store, *ids, fleet=None, upload=None, enqueue=lambda connection, job: None):
    store.jobs.add([NewJob(each, "audit", "/shop", {}, upload) for each in ids], fleet, ROOM, enqueue)
    return store.jobs.get(ids[0])


def test_a_job_moves_once_from_each_state_that_was_read(store):
    job = add(store, "a")
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda name: store.jobs.move(job, "running", worker=name), "wxyz"))
    [winner] = filter(None, taken)
    assert store.jobs.get("a").worker == winner.worker
    assert (store.runs.get("a").status, store.overview.run("a").status) == ("running", "running")


def test_an_attempt_that_was_replaced_can_write_nothing(store):
    old, enqueued = store.jobs.move(add(store, "a"), "running"), []
    for _ in range(2):
        store.jobs.requeue(old, "Its worker died.", 1, lambda connection, job: enqueued.append(job.attempt))
    store.jobs.move(store.jobs.get("a"), "running")
    store.jobs.record(old, {"type": "late"})
    assert store.jobs.move(old, "failed", "late") is None
    assert enqueued == [2]
    states = [(event["state"], event["attempt"]) for _, event in store.jobs.events("a", 0, 99)]
    assert states == [("queued", 1), ("running", 1), ("queued", 2), ("running", 2)]


def test_events_from_many_threads_are_numbered_without_a_gap(store):
    job = add(store, "a")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.jobs.record(job, {"n": n, "text": "nul \0 lone \udc80"}), range(20)))
    events = store.jobs.events("a", after=1, limit=99)
    assert [number for number, _ in events] == list(range(2, 22))
    assert sorted(event["n"] for _, event in events) == list(range(20))


def test_the_limits_hold_for_all_or_nothing(store):
    add(store, "a", "b", fleet="one")
    with pytest.raises(QueueFull, match="at most 3 jobs, and has 2"):
        add(store, "c", "d", fleet="two")
    add(store, "e", upload=b"123456")
    with pytest.raises(QueueFull, match="at most 10 bytes"):
        add(store, "f", upload=b"123456")
    store.runs.delete("e")
    add(store, "g", upload=b"123456")
    assert sorted(run.id for run in store.overview.runs(RunFilter())) == ["a", "b", "g"]
    assert (store.jobs.upload("e"), store.jobs.upload("g")) == (None, b"123456")


def test_a_job_that_cannot_be_enqueued_is_not_recorded(store):
    def refuse(connection, job):
        raise OSError

    with pytest.raises(OSError):
        add(store, "a", enqueue=refuse)
    assert store.runs.list() == []


def test_a_worker_is_alive_for_the_length_of_its_lease(store):
    first, second = Worker("first", "model"), Worker("second", None)
    store.workers.renew(first, 600)
    store.workers.renew(second, -1)
    assert store.workers.alive() == [first]
    store.workers.renew(second, 600)
    store.workers.leave(first)
    assert store.workers.alive() == [second]
