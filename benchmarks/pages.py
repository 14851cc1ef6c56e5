"""Times the web view's pages over 50,000 stored findings, idle and while an audit runs. From the repository's root:

    python -m benchmarks.pages [--database URL] [--shape PROJECTS AUDITS]

The findings are synthetic, and are stored once as a fleet's (250 projects, audited 4 times) and once as two audits of
one project. Each time covers one request over loopback to a real `assay serve`, whose own worker audits a copy of
Django meanwhile. `--database` names a PostgreSQL server on which to make throwaway databases, as running it through
.ci/postgres does. Exits with 1 if any page's 95th percentile is over 200 ms.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import django

from assay import catalog
from assay.audit.history import save_report
from assay.audit.report import Run
from assay.findings import SEVERITIES, Finding
from assay.store import Store
from assay.store.audits import project_id_of
from assay.tracking.indexing import index
from tests import databases
from tests.reports.samples import finding, report, step
from tests.serving import Served, served, until

FINDINGS, REPEATS, LIMIT_MS = 50_000, 20, 200
SHAPES = [(250, 4), (1, 2)]
RULES = ("sql-injection", "xss", "path-traversal", "ssrf", "command-injection")


def synthetic(number: int) -> Finding:
    place = {"file": f"src/part{number % 97}/views{number % 13}.py", "function": f"handle_{number}"}
    trace = (
        step(f'value_{number} = «request.args["key{number}"]».strip()', "source", line=10, **place),
        step(f"rows = find_{number}(«value_{number}», limit=20)", "step", line=11, **place),
        step(f'query = «f"SELECT * FROM t{number} WHERE name = {{value}}"»', "step", line=30, **place),
        step(f"return «connection_{number}.execute(query)».fetchall()", line=31, **place),
    )
    rule = RULES[number % len(RULES)]
    fields = {"severity": SEVERITIES[number % 4], "routes": (f"GET /items/{number}",)}
    return finding(*trace, rule=rule, id=f"{number:016x}", fix=catalog.weakness(rule).title * 10, **fields)


def fill(projects: int, audits: int) -> None:
    """A tenth of each audit's findings are new."""
    size = FINDINGS // projects // audits
    with Store() as store:
        for project in range(projects):
            for audit in range(audits):
                first = project * 2 * size + audit * size // 10
                found = sorted(
                    map(synthetic, range(first, first + size)), key=lambda one: -SEVERITIES.index(one.severity)
                )
                started = f"2026-01-{audit + 1:02}T00:00:00Z"
                made = report(
                    *found, run=Run(id=f"p{project}-{audit}", root=f"/p{project}", started=started, seconds=1)
                )
                store.runs.add_report(save_report(made))
                index(store, made, made.run.id)


def pages(last: str) -> dict[str, str]:
    return {
        "projects": "/",
        "one project": f"/projects/{project_id_of('/p0')}",
        "runs": "/runs",
        "findings of a run": f"/runs/{last}",
        "coverage of a run": f"/runs/{last}/coverage",
        "all findings": "/findings",
        "all findings, last page": "/findings?page=99999",
        "all findings, searched": "/findings?q=part7+views&severity=high&triage=open",
        "comparison": f"/compare?base=p0-0&head={last}",
        "API: findings": "/api/findings",
    }


def times(server: Served, address: str) -> list[float]:
    def one() -> float:
        start = time.perf_counter()
        server.http.get(address).raise_for_status()
        return 1000 * (time.perf_counter() - start)

    return [one() for _ in range(REPEATS)]


def during_an_audit(server: Served, address: str) -> list[float]:
    """Counts only if one audit was running from before the first request until after the last."""
    while True:
        if not (running := server.http.get("/api/audits?status=running").json()["items"]):
            run_id = server.start("django")
            until(lambda run_id=run_id: server.run(run_id)["status"] != "queued")
            continue
        measured = times(server, address)
        if server.run(running[0]["id"])["status"] == "running":
            return measured


def percentile(measured: list[float]) -> float:
    return statistics.quantiles(measured, n=20, method="inclusive")[-1]


def measure(folder: Path, projects: int, audits: int) -> float:
    fill(projects, audits)
    addresses = pages(f"p0-{audits - 1}")
    with served(folder) as server:
        server.http.get("/api/queue").raise_for_status()  # It answers once it has started.
        idle = {name: times(server, address) for name, address in addresses.items()}
        busy = {name: during_an_audit(server, address) for name, address in addresses.items()}
    print(f"{'ms':<26}{'first':>6}{'median':>8}{'p95':>6}   while auditing:{'median':>7}{'p95':>6}")
    for name in addresses:
        calm, loaded = (f"{statistics.median(each[name]):8.0f}{percentile(each[name]):6.0f}" for each in (idle, busy))
        print(f"{name:<26}{idle[name][0]:6.0f}{calm}{'':17}{loaded}", flush=True)
    return max(map(percentile, (*idle.values(), *busy.values())))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", metavar="URL", default=databases.SERVER)
    parser.add_argument("--shape", nargs=2, type=int, action="append", metavar=("PROJECTS", "AUDITS"))
    arguments = parser.parse_args()
    databases.SERVER = arguments.database
    for name in [name for name in os.environ if name.startswith("ASSAY_")]:
        del os.environ[name]
    slowest = 0.0
    for projects, audits in arguments.shape or SHAPES:
        with (
            tempfile.TemporaryDirectory() as folder,
            databases.postgresql() if databases.SERVER else nullcontext("") as url,
        ):
            os.environ |= {f"XDG_{kind}_HOME": f"{folder}/home" for kind in ("DATA", "CACHE", "CONFIG")}
            os.environ |= {"ASSAY_DATABASE_URL": url, "ASSAY_CACHE": "false"}
            shutil.copytree(
                django.__path__[0], Path(folder, "django"), ignore=shutil.ignore_patterns("locale", "*.pyc")
            )
            print(
                f"\n{FINDINGS:,} findings on {'PostgreSQL' if url else 'SQLite'}: {projects:,} x {audits} audits",
                flush=True,
            )
            slowest = max(slowest, measure(Path(folder), projects, audits))
    print(f"\nThe slowest 95th percentile is {slowest:.0f} ms; the limit is {LIMIT_MS}.")
    return int(slowest > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
