"""Taking over, without waiting for any worker to die."""

import pytest
from sqlalchemy import text

from assay.jobs.orders import AuditOrder
from assay.store.workers import Worker

pytestmark = pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)


def dequeue(site, run_id, worker):
    """What DBOS does when it hands an attempt to a worker."""
    job, is_sqlite = site.store.jobs.get(run_id), site.store.database.is_sqlite
    table = "workflow_status" if is_sqlite else "dbos.workflow_status"
    update = text(f"UPDATE {table} SET status = 'PENDING', executor_id = :worker WHERE workflow_uuid = :id")
    assert site.store.database.write(update.bindparams(worker=worker, id=f"{run_id}.{job.attempt}")) == 1
    return job


def test_only_the_jobs_of_dead_workers_are_taken_over_and_once_each(site):
    jobs = site.store.jobs
    site.store.workers.renew(Worker("alive", None), 600)
    ids = [site.queue.submit(AuditOrder(source="path", target="/shop")) for _ in range(5)]
    jobs.move(dequeue(site, ids[0], "alive"), "running")
    jobs.move(dequeue(site, ids[1], "dead"), "running")
    jobs.move(dequeue(site, ids[2], "dead"), "stopping")
    dequeue(site, ids[3], "dead")
    for _ in range(2):
        site.queue.take_over()
        states = [(job.state, job.attempt, job.setbacks) for job in map(jobs.get, ids)]
        assert states == [("running", 1, 0), ("queued", 2, 1), ("stopped", 1, 0), ("queued", 2, 0), ("queued", 1, 0)]

    for _ in range(2):
        jobs.move(dequeue(site, ids[1], "dead"), "running")
        site.queue.take_over()
    assert site.run(ids[1]).error == "Its worker stopped answering. It was given up after 3 such attempts."
