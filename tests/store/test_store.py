import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from assay.audit.history import save_report
from assay.audit.report import Report, Run
from assay.errors import UsageError
from assay.store import Store, runs, tables
from assay.store.database import Database
from assay.store.overview import RunFilter
from assay.tracking.arrivals import Arrivals
from tests.reports import samples


def python(code, *arguments):
    prelude = "import sys\nfrom assay.store import Store\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code, *arguments], stdout=subprocess.PIPE, text=True)


def report(run_id, started="2020-01-02T03:04:05Z", complete=True):
    return Report(
        assay_version="0", complete=complete, run=Run(id=run_id, root="/src/shop", started=started, seconds=2)
    )


def test_the_migrations_build_the_declared_schema(store):
    config = Config()
    config.set_main_option("script_location", "assay.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [tables.REVISION]
    with store.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_store_of_the_first_release_is_upgraded_and_keeps_all_it_held(database, monkeypatch):
    def first_schema(self):
        config = Config()
        config.set_main_option("script_location", "assay.store:migrations")
        with self.transaction() as config.attributes["connection"]:
            command.upgrade(config, "0001")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_migrate", first_schema)
        with Store() as old:
            assert old.database.read(text("SELECT version_num FROM alembic_version"))[0][0] == "0001"
            old.answers.put("key", "answer")
            old.runs.add_report(save_report(samples.report(samples.finding())))
            task = old.tasks.post(old.runs.start("review", "spec.md"), "instructions", "prompt", {})
    with Store() as store:
        assert (store.answers.get("key"), store.tasks.get(task).prompt) == ("answer", "prompt")
        assert not Arrivals(store).catch_up()
        [audit] = store.overview.runs(RunFilter(kind="audit"))
        assert store.findings.get(store.audits.get(audit.id), samples.finding().id).finding == samples.finding()


def test_opening_a_current_store_does_not_import_alembic(store):
    assert python("Store(); print('alembic' in sys.modules)").communicate()[0] == "False\n"


def test_a_store_from_a_newer_version_is_refused(store):
    store.database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UsageError, match="newer version"):
        Store()


def test_processes_create_and_write_one_store_together_and_survive_kill_9(database):
    writer = "store = Store()\nfor n in range(10**9): store.answers.put(f'{sys.argv[1]} {n}', n); print(n, flush=True)"
    processes = {name: python(writer, name) for name in "abc"}
    started = {name: [process.stdout.readline() for _ in range(20)] for name, process in processes.items()}
    for process in processes.values():
        process.kill()
    with Store() as store:
        for name, process in processes.items():
            last = int(("".join(started[name]) + process.stdout.read()).split()[-1])
            process.communicate()
            assert last >= 19
            assert [store.answers.get(f"{name} {n}") for n in (0, last)] == [0, last]


def test_answers_hold_any_text(store):
    store.answers.put("key", "old")
    store.answers.put("key", {"text": "nul \0 lone \udc80 漢"})
    assert store.answers.get("key") == {"text": "nul \0 lone \udc80 漢"}
    store.answers.forget(["key"])
    assert store.answers.get("key") is None


def test_a_run_from_start_to_deletion(store):
    review, team = store.runs.start("review", "spec.md"), store.runs.start("team", "a goal")
    store.runs.save(review, {"rounds": 2}, {"verdict": "PASS"})
    store.runs.finish(review, "complete")
    assert [(run.id, run.status) for run in store.runs.list()] == [(team, "running"), (review, "complete")]
    assert [run.summary for run in store.runs.list("review")] == [{"verdict": "PASS"}]
    assert store.runs.result(review) == {"rounds": 2}
    with pytest.raises(UsageError, match="still running"):
        store.runs.delete(team)
    store.runs.delete(review)
    with pytest.raises(UsageError, match="no run"):
        store.runs.get(review)


def test_a_silent_run_is_interrupted_and_can_resume(store, monkeypatch):
    run_id = store.runs.start("team", "a goal")
    store.runs.save(run_id, ["first child"])
    stale = store.tasks.post(run_id, "instructions", "prompt", {})
    with monkeypatch.context() as patch:
        patch.setattr(runs, "PRESUMED_DEAD_SECONDS", 0)
        assert store.runs.get(run_id).status == "interrupted"
    store.runs.start("team", "a goal", run_id)
    assert (store.runs.result(run_id), store.tasks.get(stale)) == (["first child"], None)


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, "interrupted"), (OSError, "failed")])
def test_keep_alive_beats_and_records_how_the_work_ended(store, monkeypatch, error, status):
    monkeypatch.setattr(runs, "HEARTBEAT_SECONDS", 0.001)
    run = store.runs.get(store.runs.start("audit", "/src"))
    with pytest.raises(error), store.runs.keep_alive(run.id):
        while store.runs.get(run.id).updated == run.updated:
            time.sleep(0.001)
        raise error
    assert store.runs.get(run.id).status == status


def test_reports_of_audits_without_a_model_are_indexed(store):
    older = save_report(report("older"))
    save_report(report("newer", "2021-01-01T00:00:00Z", complete=False))
    older.with_name("broken.json").write_text("{")
    listed = [(run.id, run.kind, run.subject, run.status) for run in store.runs.list()]
    assert listed == [("newer", "audit", "/src/shop", "incomplete"), ("older", "audit", "/src/shop", "complete")]
    assert msgspec.convert(store.runs.result("older"), Report) == report("older")
    store.runs.delete("older")
    assert ([run.id for run in store.runs.list()], older.exists()) == (["newer"], False)


def test_a_report_finishes_the_audit_that_was_started_here(store):
    run_id = store.runs.start("audit", "/src/shop")
    with store.runs.keep_alive(run_id):
        path = save_report(report(run_id))
        store.runs.add_report(path)
    run = store.runs.get(run_id)
    assert (run.status, run.report_path, run.summary) == ("complete", str(path), {"findings": {}})


def test_each_task_is_leased_once(store):
    run_id = store.runs.start("audit", "/src")
    posted = [store.tasks.post(run_id, "instructions", f"prompt {n}", {}) for n in range(30)]
    with ThreadPoolExecutor(6) as pool:
        leased = list(pool.map(lambda _: store.tasks.lease(run_id, 600), range(36)))
    assert sorted(task.id for task in leased if task) == sorted(posted)
    assert [store.tasks.answer(posted[0], reply) for reply in ("first", "second")] == [True, False]
    assert store.tasks.get(posted[0]).reply == "first"


def test_the_default_store_is_private_and_uses_wal(tmp_path):
    with Store() as store:
        assert store.database.read(text("PRAGMA journal_mode"))[0][0] == "wal"
    assert (tmp_path / "assay" / "assay.db").stat().st_mode & 0o077 == 0


def test_a_store_that_cannot_be_opened_names_the_cause_but_no_password(tmp_path):
    (tmp_path / "text.db").write_text("not a database, " * 20)
    with pytest.raises(UsageError, match="file is not a database"):
        Store(f"sqlite:///{tmp_path / 'text.db'}")
    for url in ("mysql://me:hunter2@/name", f"postgresql://me:hunter2@/name?host={tmp_path}"):
        with pytest.raises(UsageError, match=r"ASSAY_DATABASE_URL must|cannot open the store") as error:
            Store(url)
        assert "hunter2" not in str(error.value)
