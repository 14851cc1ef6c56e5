"""Real workers, and what happens when they end."""

import json
import re
import socket
import threading
from collections import Counter
from contextlib import ExitStack

import psutil
import pytest

from assay.cli.application import run
from assay.jobs.fleet import read_list
from assay.store import Store
from assay.store.findings import Filter, Scope
from assay.store.overview import RunFilter
from tests.assisted.shop import is_judge
from tests.model_server import HANG, ModelServer
from tests.serving import AGREES, PATIENCE, model_flags, repository, running, until


class HangsOnce:
    """The judge's first call about one repository gets no answer."""

    def __init__(self, name):
        self.name, self.hung = name, threading.Event()

    def __call__(self, seen):
        if is_judge(seen) and about(seen) == self.name and not self.hung.is_set():
            self.hung.set()
            return HANG
        return AGREES(seen)


def about(seen):
    return re.search(r"def ping_(\w+)", seen.prompt)[1]


def calls_made(model):
    return Counter((about(seen), "judge" if is_judge(seen) else "analyst") for seen in model.requests)


def listing(folder, targets):
    (path := folder / "list.txt").write_text("".join(f"{target}\n" for target in targets))
    return str(path)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_three_workers_take_100_repositories_while_one_is_killed(database, tmp_path):
    names = [f"r{number}" for number in range(100)]
    folders = [repository(tmp_path / name) for name in names]
    script = HangsOnce("r10")
    with ExitStack() as stack:
        store, model = stack.enter_context(Store()), stack.enter_context(ModelServer(script))
        workers = [stack.enter_context(running("worker", "--lease", 10, *model_flags(model))) for _ in range(3)]
        until(lambda: len(store.workers.alive()) == 3)
        fleet = stack.enter_context(running("fleet", listing(tmp_path, folders), "--format", "json"))

        assert script.hung.wait(PATIENCE)
        [held] = [job for job in store.jobs.in_hand() if job.request["target"] == str(folders[10])]
        [victim] = [worker for worker in workers if f"-{worker.pid}-" in held.worker]
        orphans = psutil.Process(victim.pid).children(recursive=True)
        victim.kill()

        summary = json.loads(fleet.communicate(timeout=4 * PATIENCE)[0])
        assert (fleet.returncode, summary["complete"], summary["findings"]["critical"]) == (1, True, 100)
        runs = store.overview.runs(RunFilter())
        assert sorted(each.subject for each in runs) == sorted(map(str, folders))
        assert sorted(path.stem for path in store.runs.reports.glob("*.json")) == sorted(each.id for each in runs)
        found = store.findings.page(Scope(), Filter(), 0, 200)
        assert sorted((each.finding.function, each.finding.line) for each in found) == sorted(
            (f"ping_{name}", 9) for name in names
        )
        once_each = Counter((name, role) for name in names for role in ("analyst", "judge"))
        assert calls_made(model) == once_each + Counter([("r10", "judge")])
        jobs = [store.jobs.get(each.id) for each in runs]
        assert [(job.run_id, job.attempt) for job in jobs if job.attempt > 1] == [(held.run_id, 2)]
        assert store.jobs.get(held.run_id).worker != held.worker
        # The call that was cut off still counts against the job's cap.
        billed = sum(sum(seen.billed) for seen in model.requests if about(seen) == "r10")
        [cut_off] = [seen for seen in model.requests if seen.billed == (0, 0)]
        assert store.jobs.get(held.run_id).spent_tokens > billed + cut_off.max_output
        assert orphans and all(map(is_gone, orphans))


def test_a_worker_that_is_told_to_end_hands_its_job_back_and_a_fleet_can_work_alone(tmp_path, capsys):
    folders = [repository(tmp_path / "shop"), tmp_path / "missing"]
    assert run(["fleet", listing(tmp_path, ["# ours", *folders, "", folders[0]]), "--no-wait"]) == 0
    fleet_id, script = capsys.readouterr().out.strip(), HangsOnce("shop")
    with ModelServer(script) as model, Store() as store:
        with running("worker", *model_flags(model)) as worker:
            assert script.hung.wait(PATIENCE)
            [held] = store.jobs.in_hand()
        job = store.jobs.get(held.run_id)
        assert (worker.returncode, job.state, job.setbacks, store.workers.alive()) == (0, "queued", 0, [])
        with running("fleet", "--id", fleet_id, "--fail-on", "none", *model_flags(model)) as fleet:
            summary = fleet.communicate(timeout=PATIENCE)[0]
    assert (fleet.returncode, calls_made(model)) == (3, {("shop", "analyst"): 1, ("shop", "judge"): 2})
    assert re.sub(r"\d{8}-\d{6}-\w{8}", "ID", summary).replace(str(tmp_path), "").splitlines() == [
        "CRITICAL  HIGH  MEDIUM  LOW  STATUS      RUN                       REPOSITORY",
        "       1     0       0    0  complete    ID  /shop",
        "       -     -       -    -  failed      ID  /missing",
        "",
        "failed: /missing: cannot audit '/missing': No such file or directory",
        "fleet-ID: 2 audits (1 complete, 1 failed)",
        "1 unresolved finding in what was analysed: 1 critical",
    ]


def test_a_list_may_have_comments_quotes_and_windows_line_ends():
    text = '# ours\r\n/src/shop  # the old one\r\n"/src/my #2" # copied\r\n/src/c#\r\n  \r\n'
    assert [order.target for order in read_list(text, "list")] == ["/src/shop", "/src/my #2", "/src/c#"]


def test_a_port_in_use_names_the_way_out(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "it is in use; choose another with --port" in capsys.readouterr().err


def test_a_fleet_can_be_stopped(tmp_path, capsys):
    run(["fleet", listing(tmp_path, ["one", "two"]), "--no-wait"])
    assert run(["fleet", "--id", capsys.readouterr().out.strip(), "--stop"]) == 3
    assert "2 audits (2 stopped)" in capsys.readouterr().out
    assert [run(["fleet", "--id", wrong, "--stop"]) for wrong in ("", "other")] == [2, 2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (__file__, "is neither a folder nor a zip"),
        ("# none", "names no repository"),
        ("https://hunter2@git.example.test/a", "list.txt:1: the URL may hold a key"),
    ],
)
def test_a_wrong_list_queues_nothing(tmp_path, capsys, line, message):
    assert run(["fleet", listing(tmp_path, [line]), "--no-wait"]) == 2
    error = capsys.readouterr().err
    assert message in error and "hunter2" not in error
