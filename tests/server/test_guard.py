"""What is refused by default. No worker runs here, so no target is ever fetched."""

import re
import socket

import pytest

from assay.cli.application import run
from assay.jobs import queue
from assay.server import guard
from tests.serving import TOKEN, repository

OWN = {"Origin": "http://localhost:8787"}


def test_every_page_and_call_needs_the_token(http, stranger):
    calls = [(method, path) for path, each in http.get("/api/openapi.json").json()["paths"].items() for method in each]
    pages = ["/", "/new", "/runs", "/findings", "/api", "/api/openapi.json", "/static/app.js", "/nowhere"]
    assert len(calls) > 15
    for method, path in [*calls, *(("get", page) for page in pages)]:
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "assay8787=wrong"}):
            assert stranger.request(method, re.sub(r"\{\w+\}", "x", path), headers=headers).status_code == 401, path
    assert [http.get(page).status_code for page in pages] == [200] * 7 + [404]


def test_the_printed_link_and_the_form_set_a_cookie(stranger):
    assert stranger.get("/?token=wrong").status_code == 401
    signed = stranger.get(f"/?token={TOKEN}")
    assert (signed.status_code, signed.headers["location"]) == (303, "/")
    assert "HttpOnly" in signed.headers["set-cookie"] and TOKEN not in signed.headers["set-cookie"]
    assert stranger.get("/api/audits").status_code == 200
    stranger.post("/sign-out", headers=OWN)
    assert stranger.get("/api/audits").status_code == 401
    for then, location in (("/runs?kind=team", "/runs?kind=team"), ("//other.example.test", "/"), ("/\\a", "/")):
        assert stranger.post("/sign-in", data={"token": TOKEN, "then": then}).headers["location"] == location


def test_host_and_origin_are_checked(http, stranger):
    hosts = [
        "127.0.0.1:1",
        "[::1]:1",
        "assay.example.test",
        "other.example.test",
        "localhost.example.test",
        "a@localhost",
    ]
    assert [http.get("/", headers={"Host": host}).status_code for host in hosts] == [200] * 3 + [403] * 3
    stranger.get(f"/?token={TOKEN}")
    for client in (http, stranger):
        for origin in ("http://other.example.test", "http://localhost:1", "null"):
            assert client.post("/api/audits", json={"target": "shop"}, headers={"Origin": origin}).status_code == 403
    assert stranger.post("/api/audits", json={"target": "shop"}).status_code == 403
    assert http.get("/api/audits").json()["total"] == 0
    assert stranger.post("/api/audits", json={"target": "shop"}, headers=OWN).status_code == 202


def test_every_response_has_a_strict_policy(http, stranger):
    for response in (http.get("/"), http.get("/api/runs/none"), stranger.get("/"), stranger.get("/api/runs")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_only_what_the_operator_opened_can_be_named(http, root):
    outside = repository(root.parent / "root-beside")
    (root / "link").symlink_to(outside)
    refused = {
        403: [
            *(str(outside), "../root-beside", "link", "../missing"),
            *("https://other.example.test/a", "https://git.example.test:8443/a", "git@other.example.test:a"),
        ],
        400: [
            *("missing", "shop/app.py", "nul\0", f"file://{outside}", "http://git.example.test/a"),
            *("https://me:hunter2@git.example.test/a", "https://git.example.test/a?key=hunter2"),
            *("https://git.example.test@other.example.test/a", "ssh://-option@git.example.test/a"),
        ],
    }
    for status, targets in refused.items():
        for target in targets:
            response = http.post("/api/audits", json={"target": target})
            assert (response.status_code, "hunter2" in response.text) == (status, False), target
    assert http.post("/api/reviews", json={"target": "link/app.py"}).status_code == 403
    assert http.post("/api/reviews", json={"target": "shop", "diff": "--output=x"}).status_code == 422
    assert http.get("/api/runs").json()["total"] == 0


def test_a_folder_that_becomes_a_link_while_it_waits_is_not_read(http, root, work):
    queued = http.post("/api/audits", json={"target": "shop"})
    (root / "shop").symlink_to((root / "shop").rename(root.parent / "outside"))
    assert "leads through a link" in http.get(f"/api/runs/{work(queued)}").json()["error"]


def test_a_request_cannot_choose_a_model_an_endpoint_or_a_command(http):
    for key in ("prove", "start", "python", "node", "model", "base_url", "api_key", "max_tokens"):
        for call, target in (("audits", "shop"), ("reviews", "shop/app.py")):
            response = http.post(f"/api/{call}", json={"target": target, key: "hunter2"})
            assert (response.status_code, response.json()["detail"]) == (
                422,
                f"body.{key}: Extra inputs are not permitted",
            )


def test_limits_on_bodies_and_the_queue(http, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 100)
    monkeypatch.setattr(queue, "ROOM", queue.ROOM._replace(jobs=1))
    assert http.post("/api/uploads?name=a.zip", content=b"x" * 101).status_code == 413
    assert http.post("/api/uploads?name=a.zip", content=iter([b"x" * 60] * 2)).status_code == 413
    assert http.post("/api/audits", json={"target": "x" * guard.MAX_BODY_BYTES}).status_code == 413
    assert [http.post("/api/audits", json={"target": "shop"}).status_code for _ in range(2)] == [202, 429]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--root", "missing"], "there is no such folder"),
        (["--git-host", "https://git.example.test"], "takes a host's name"),
        (["--allow-host", "assay.example.test:443"], "without a scheme or a port"),
        (["--no-worker", "--model", "host"], "give the model flags to `assay worker`"),
        ([], "cannot listen on 127.0.0.1"),
    ],
)
def test_a_wrong_start_names_its_cause(arguments, message, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1]), *arguments]) == 2
    assert message in capsys.readouterr().err
