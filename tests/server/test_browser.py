"""A real server with its worker, in a real browser."""

import re
import shutil
import threading

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.assisted.shop import is_judge
from tests.model_server import ModelServer, calls
from tests.serving import AGREES, PATIENCE, SUM, model_flags, repository, served


class SlowJudge:
    """Each agent reads a file first. The judge then answers only once it `may_answer`."""

    def __init__(self):
        self.may_answer, self.is_waiting = threading.Event(), threading.Semaphore(0)

    def __call__(self, seen):
        if len(seen.messages) == 1:
            return calls("read_file", path="app.py")
        if is_judge(seen):
            self.is_waiting.release()
            self.may_answer.wait(PATIENCE)
        return AGREES(seen)


@pytest.fixture
def page():
    """Fails the test if a page logs an error, as a breach of the content security policy does."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium: apt-get install chromium")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    errors = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=[only_loopback]).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 500)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
        yield page
    assert [error for error in errors if "the server responded with a status of 40" not in error] == []


def start_audit(page, target):
    page.get_by_role("link", name="New run").click()
    page.get_by_label("Folder or git URL").fill(target)
    page.get_by_role("button", name="Start audit").click()


def test_start_watch_reload_stop_resume_triage_and_audit_again(page, root):
    judge = SlowJudge()
    with ModelServer(judge) as model, served(root, *model_flags(model)) as server:
        listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        assert page.goto(server.address).status == 401
        page.get_by_label("Token").fill(server.token)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text("No project has been audited yet")).to_be_visible()

        start_audit(page, "..")
        expect(page.locator("#audit .alert")).to_contain_text("is not under")
        start_audit(page, "shop")
        assert judge.is_waiting.acquire(timeout=PATIENCE)
        log = page.locator("#log li span")
        expect(log.first).to_have_text("verification 2 called read_file")
        expect(page.locator("[data-state=active] b")).to_have_text("Verifying")
        expect(page.locator("#decisions dt")).to_have_text(["D1", "D2", "D3"])
        expect(page.locator("#covered")).to_have_text(re.compile(r"^([1-9]) of \1$"))
        expect(page.locator("#tokens")).to_have_text(f"{model.billed_tokens:,}")
        expect(page.locator(".agent .call").first).to_have_text('read_file {"path":"app.py"}')
        before = log.all_inner_texts()
        assert before[-1].strip() == "Queued." and "Parsing" in before

        page.reload()
        expect(log).to_have_text(before)

        page.get_by_role("button", name="Stop").click()
        page.get_by_role("button", name="Resume").click()
        assert judge.is_waiting.acquire(timeout=PATIENCE)
        judge.may_answer.set()
        expect(page.locator(".finding > summary .place")).to_have_text(["app.py:9"])
        *answered, cut_off, again = [seen.raw for seen in model.requests]
        assert again == cut_off and len(set(answered)) == len(answered) == 3

        page.get_by_label("Note").fill("Only the operator can call it.")
        page.get_by_role("button", name="False positive").click()
        expect(page.locator(".finding [data-triage]")).to_have_text("False positive")

        repository(root / "shop", SUM)
        start_audit(page, "shop")
        expect(page.locator(".finding > summary .place")).to_have_text(["app.py:9", "app.py:15"])
        expect(page.locator(".finding [data-triage]")).to_have_text(["False positive", "Open"])
        expect(page.get_by_label("Note").first).to_have_value("Only the operator can call it.")
        page.get_by_role("checkbox", name="Open").click()
        expect(page.locator(".finding > summary .place")).to_have_text(["app.py:15"])
        page.get_by_role("link", name="Compare with previous").click()
        expect(page.locator(".tile b")).to_have_text(["1", "0", "1"])

        page.get_by_role("link", name="New run").click()
        page.get_by_label("Zip file").set_input_files(shutil.make_archive(root / "sent", "zip", root / "shop"))
        page.locator("#upload").get_by_role("checkbox").uncheck()
        page.get_by_role("button", name="Upload and audit").click()
        expect(page.locator(".finding [data-triage]")).to_have_text(["Open", "Open"])
        expect(page.locator(".tabs")).to_contain_text("engine alone")
    assert server.process.returncode == 0
