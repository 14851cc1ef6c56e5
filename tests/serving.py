"""Real `assay` processes on loopback, and small repositories for them to audit."""

import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2

from tests.assisted.shop import Model, flaw
from tests.trees import write_tree

TOKEN = "token-of-the-tests"
PATIENCE = 120
"""Seconds. It only keeps a broken test from hanging."""

APP = """\
import os
from flask import Flask, request

app = Flask(__name__)


@app.route("/ping")
def ping_{name}():
    os.system("ping " + request.args["host"])
    return "ok"
"""
SUM = """

@app.route("/sum")
def total():
    eval(request.args["sum"])
    return "ok"
"""

AGREES = Model(flaws={"in ping_": [flaw("command-injection", {"file": "app.py", "line": 9, "quote": "os.system("})]})
"""A model that finds what the engine finds in `APP`, so that one vote of the judge settles it."""


def repository(folder, more=""):
    """Its code holds its name, so that no answer about another repository fits it."""
    return write_tree(folder, {"app.py": APP.format(name=folder.name) + more})


def until(look):
    """The first true value that `look` gives."""
    give_up = time.monotonic() + PATIENCE
    while not (value := look()):
        assert time.monotonic() < give_up, "it did not happen"
        time.sleep(0.05)
    return value


@contextmanager
def running(*arguments, **options):
    command = [sys.executable, "-m", "assay", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


def model_flags(server):
    return "--model", "scripted", "--base-url", server.base_url, "--tools", "native"


class Served:
    """`link` is what the server printed. `http` sends its token."""

    def __init__(self, process):
        self.process = process
        self.link = process.stdout.readline().split()[-1]
        self.address, _, self.token = self.link.partition("/?token=")
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx2.Client(base_url=self.address, headers=headers, timeout=PATIENCE, trust_env=False)

    def start(self, target, kind="audits", **fields):
        return self.http.post(f"/api/{kind}", json={"target": str(target), **fields}).raise_for_status().json()["id"]

    def run(self, run_id):
        return self.http.get(f"/api/runs/{run_id}").raise_for_status().json()

    def ended(self, run_id):
        until(lambda: self.run(run_id)["status"] not in ("queued", "running", "stopping"))
        return self.run(run_id)


@contextmanager
def served(root, *arguments, **options):
    with running("serve", "--port", 0, "--root", root, *arguments, **options) as process:
        server = Served(process)
        with server.http:
            yield server
