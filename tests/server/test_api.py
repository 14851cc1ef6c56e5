"""Calls and pages, with each job done in the test's own process."""

import io
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from msgspec.structs import replace

from assay.audit.history import save_report
from assay.cli.application import run
from assay.config import data_folder
from assay.jobs.orders import AuditOrder
from tests import reviewers, team_script
from tests.assisted.shop import Model
from tests.model_server import API_KEY, Fault, ModelServer
from tests.reports import samples
from tests.serving import SUM, model_flags, repository
from tests.trees import git, needs_git

MARKUP = '"><u>{{7*7}}</u>'


def found(http, run_id, **query):
    items = http.get(f"/api/runs/{run_id}/findings", params=query).json()["items"]
    return [(each["rule"], each["file"], each["line"], each["triage"]) for each in items]


def events(http, run_id, **headers):
    text = http.get(f"/api/runs/{run_id}/events", headers=headers).text
    return [json.loads(data) for data in re.findall("^data: (.*)", text, re.MULTILINE)]


def using(server):
    return {"model": "scripted", "base_url": server.base_url, "tools": "native"}


PING = ("command-injection", "app.py", 9, "open")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_an_audit_from_the_queue_to_a_comparison(http, work, root):
    first = work(http.post("/api/audits", json={"target": "shop"}))
    assert found(http, first) == [PING]
    stream = events(http, first)
    assert [each["name"] for each in stream if each["type"] == "decided"] == ["D1", "D2", "D3"]
    assert stream[-1] == {"type": "end", "status": "complete"}
    assert events(http, first, **{"Last-Event-ID": "3"}) == stream[3:]

    [finding] = http.get("/api/findings").json()["items"]
    http.put(f"/api/runs/{first}/findings/{finding['id']}/triage", json={"triage": "wont_fix"}).raise_for_status()
    repository(root / "shop", SUM)
    second = work(http.post("/api/audits", json={"target": str(root / "shop")}))
    assert found(http, second, triage="wont_fix") == [(*PING[:3], "wont_fix")]
    compared = http.get(f"/api/runs/{second}/comparison/{first}").json()
    lines = {name: [each["line"] for each in page["items"]] for name, page in compared.items()}
    assert lines == {"new": [15], "gone": [], "kept": [9]}
    [project] = http.get("/api/projects").json()["items"]
    assert [(each["id"], each["unresolved"]["critical"]) for each in project["trend"]] == [(first, 0), (second, 1)]
    assert len(http.get(f"/api/runs/{second}/report?format=sarif").json()["runs"][0]["results"]) == 2
    assert "app.py:15" in http.get(f"/compare?base={first}&head={second}").text

    assert http.delete(f"/api/runs/{second}").status_code == 204
    assert [each["id"] for each in http.get("/api/audits").json()["items"]] == [first]


def test_a_zip_is_audited_without_its_own_policy_and_then_dropped(http, work, site, root):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.write(root / "shop" / "app.py", "app.py")
        archive.writestr("assay.toml", 'exclude = ["*.py"]')
    run_id = work(http.post("/api/uploads?name=shop.zip", content=content.getvalue()))
    assert (found(http, run_id), site.run(run_id).subject, site.store.jobs.upload(run_id)) == ([PING], "shop.zip", None)
    assert http.post("/api/uploads?name=a.zip", content=b"text").json() == {"detail": "a.zip is not a zip"}


@needs_git
def test_a_git_url_at_an_allowed_host(http, work, root, monkeypatch):
    git(root / "shop", "init", "-q")
    reviewers.commit(root / "shop", {})
    # In place of ssh, this runs git's command here. Nothing is looked up or connected to.
    (ssh := root / "ssh").write_text('#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n')
    ssh.chmod(0o700)
    monkeypatch.setenv("GIT_SSH", str(ssh))
    assert found(http, work(http.post("/api/audits", json={"target": f"git@git.example.test:{root}/shop"}))) == [PING]


@needs_git
def test_a_clone_follows_no_redirect(site, http, work, monkeypatch):
    asked = []

    class Redirecting(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path.split("/")[1])
            self.send_response(302 if asked[-1] == "shop" else 404)
            self.send_header("Location", self.path.replace("/shop/", "/elsewhere/"))
            self.end_headers()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Redirecting) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        run_id = site.queue.submit(AuditOrder(source="git", target=f"http://127.0.0.1:{server.server_port}/shop"))
        work(http.get(f"/api/runs/{run_id}"))
        server.shutdown()
    assert (asked, site.run(run_id).status) == (["shop"], "failed")


def test_a_failed_run_says_why_and_can_be_tried_again(http, work, root):
    (root / "shop" / "assay.toml").write_text("prove = true")
    run_id = work(http.post("/api/audits", json={"target": "shop"}))
    failed = http.get(f"/api/audits/{run_id}").json()
    assert (failed["status"], failed["unresolved"]) == ("failed", None)
    assert "a project cannot set 'prove'" in failed["error"] and "This run failed" in http.get(f"/runs/{run_id}").text
    assert http.get(f"/api/runs/{run_id}/findings").status_code == 409
    (root / "shop" / "assay.toml").unlink()
    assert found(http, work(http.post(f"/api/runs/{run_id}/resume"))) == [PING]
    assert [http.post(f"/api/runs/{run_id}/{verb}").status_code for verb in ("resume", "stop")] == [409, 409]


def test_a_queued_run_waits_for_a_worker_and_stops_at_once(http):
    run_id = http.post("/api/audits", json={"target": "shop"}).json()["id"]
    assert "No worker is alive" in http.get(f"/runs/{run_id}").text
    assert http.get("/api/queue").json() == {"workers": 0, "queued": 1, "running": 0}
    assert http.delete(f"/api/runs/{run_id}").status_code == 409
    assert http.post(f"/api/runs/{run_id}/stop").json()["status"] == "stopped"


def test_a_key_that_the_provider_repeats_reaches_neither_a_page_nor_the_database(http, work, monkeypatch):
    monkeypatch.setenv("ASSAY_API_KEY", API_KEY)
    with ModelServer(lambda seen: Fault(401, f"wrong key {API_KEY}")) as server:
        run_id = work(http.post("/api/audits", json={"target": "shop"}), **using(server))
    page = http.get(f"/runs/{run_id}").text
    assert "Incomplete" in page and "wrong key [key]" in page
    stored = b"".join(path.read_bytes() for path in data_folder().rglob("*") if path.is_file())
    assert b"wrong key" in stored and API_KEY.encode() not in stored


def test_a_body_that_is_not_sent_as_json_is_told_so(http):
    response = http.post("/api/audits", data={"target": "shop"})
    assert (response.status_code, "Content-Type: application/json" in response.json()["detail"]) == (422, True)


def test_a_request_may_decline_the_model(http, work):
    with ModelServer(Model()) as server:
        run_id = work(http.post("/api/audits", json={"target": "shop", "use_model": False}), **using(server))
    assert (found(http, run_id), server.requests) == ([PING], [])


def test_a_review_shows_its_rounds(http, work, root):
    (root / "plan.md").write_text(reviewers.PROPOSAL)
    queued = http.post("/api/reviews", json={"target": "plan.md"})
    assert "a review needs a model" in http.get(f"/api/runs/{work(queued)}").json()["error"]
    with ModelServer(reviewers.Reviewers(reviewers.finds(reviewers.point(f"Plain text {MARKUP}")))) as server:
        run_id = work(http.post(f"/api/runs/{queued.json()['id']}/resume"), **using(server))
    assert http.get(f"/api/runs/{run_id}").json()["verdict"] == "FAIL"
    assert [each["number"] for each in events(http, run_id) if each["type"] == "round_ended"] == [1, 2]
    page = http.get(f"/runs/{run_id}").text
    assert re.findall(r"<h3>(Round \d)", page) == ["Round 1", "Round 2"]
    assert "Plain text" in page and "<u>" not in page
    assert "Plain text" in http.get(f"/api/runs/{run_id}/report?format=markdown").text


def test_runs_made_on_the_command_line_appear(http, root, monkeypatch):
    monkeypatch.chdir(root)
    assert [run(["audit", target]) for target in ("shop", "shop/app.py")] == [1, 1]
    with ModelServer(team_script.obey) as server:
        run(["team", "delegate", f"map {MARKUP}", "fail", *model_flags(server)])
    runs = {(each["kind"], each["is_whole"]): each["id"] for each in http.get("/api/runs").json()["items"]}
    assert found(http, runs["audit", True]) == [PING]
    assert "Only <code>app.py</code> was audited" in http.get(f"/runs/{runs['audit', False]}").text
    assert http.post(f"/api/runs/{runs['audit', True]}/stop").status_code == 409
    for address in (f"/runs/{runs['team', True]}", "/runs?kind=team"):
        page = http.get(address).text
        assert re.findall('data-status="(completed|error)"', page) == ["completed", "error"] and "<u>" not in page


def test_an_audit_that_filters_out_a_finding_does_not_look_like_its_fix(http, root):
    assert [run(["audit", str(root / "shop"), *flags]) for flags in ([], ["--class", "xss"])] == [1, 0]
    head, base = http.get("/api/runs").json()["items"]
    assert "1 filtered out" in http.get("/").text
    comparison = http.get("/compare", params={"base": base["id"], "head": head["id"]}).text
    assert "The later audit filtered out 1 finding." in comparison and "The earlier audit" not in comparison
    assert "The latest audit filtered out 1 finding," in http.get(f"/projects/{head['project_id']}").text


def test_text_stays_text_on_every_page(http):
    report = samples.quoting(MARKUP)
    save_report(report)
    [project] = http.get("/api/projects").json()["items"]
    address = f"/runs/{project['latest']['id']}"
    [finding, *_] = http.get(f"/api{address}/findings").json()["items"]
    triaged = http.put(f"/api{address}/findings/{finding['id']}/triage", json={"triage": "confirmed", "note": MARKUP})
    assert triaged.json()["note"] == MARKUP
    pages = ["/", "/runs", "/findings", "/new", f"/projects/{project['id']}", address, f"{address}/coverage"]
    for page in pages:
        for query in ({}, dict.fromkeys(("q", "rule", "target", "fleet"), MARKUP), {"page": 10**30}):
            response = http.get(page, params=query)
            assert (response.status_code, "<u>" in response.text) == (200, False), page
    assert "&lt;u&gt;{{7*7}}" in http.get(address).text


def audited(http, second, *groups):
    """Each group is the lines of its findings, the leading one first."""

    def member(line):
        return samples.finding(samples.step(f"«use({line})»", line=line, function=f"at_{line}"), id=str(line))

    findings = (replace(member(lead), related=tuple(map(member, others))) for lead, *others in groups)
    when = replace(samples.report().run, id=str(second), started=f"2020-01-01T00:00:0{second}+00:00")
    save_report(samples.report(*findings, run=when))
    http.get("/api/runs").raise_for_status()
    return [(line, triage) for _, _, line, triage in found(http, second)]


def test_triage_follows_a_group_and_does_not_hide_a_new_member(http):
    assert audited(http, 1, [1, 2]) == [(1, "open")]
    http.put("/api/runs/1/findings/1/triage", json={"triage": "wont_fix"}).raise_for_status()
    assert audited(http, 2, [2, 1]) == [(2, "wont_fix")]
    assert http.get("/api/runs/2/comparison/1").json()["gone"]["items"] == []
    assert audited(http, 3, [2, 1, 3]) == [(2, "open")]


def test_findings_that_come_to_be_listed_together_are_not_gone_and_keep_their_triage(http):
    assert audited(http, 1, [1], [2], [3]) == [(1, "open"), (2, "open"), (3, "open")]
    for line in (1, 2):
        http.put(f"/api/runs/1/findings/{line}/triage", json={"triage": "wont_fix"}).raise_for_status()
    assert audited(http, 2, [1, 2]) == [(1, "wont_fix")]
    assert audited(http, 3, [1], [2]) == [(1, "wont_fix"), (2, "wont_fix")]
    joined, parted = (http.get(f"/api/runs/{run}/comparison/{run - 1}").json() for run in (2, 3))
    assert [each["line"] for each in joined["gone"]["items"]] == [3]
    assert joined["new"]["items"] == parted["new"]["items"] == []
    for show in ("new", "gone", "kept"):
        page = http.get("/compare", params={"base": 1, "head": 2, "show": show}).text
        assert re.findall(r"<b>(\d+)</b>", page.partition('class="tiles"')[2])[:3] == ["0", "1", "1"]
    assert audited(http, 4, [3, 1, 2]) == [(3, "open")]
