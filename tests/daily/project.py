"""A small application with one flaw, a guarded twin, and ways to look at its audit."""

import assay
from tests.trees import git, write_tree

STORE = """\
import os


def archive(name):
    os.system("tar cf out.tar " + name)


def ping(host):
    os.system("ping " + host)
"""
CHECKS = """\
import shlex


def clean(text):
    return shlex.quote(text)
"""
VIEWS = """\
from flask import Flask, request

from checks import clean
from store import archive, ping

app = Flask(__name__)


@app.route("/archive")
def make():
    archive(request.args["name"])
    return "ok"


@app.route("/ping")
def reach():
    ping(clean(request.args["host"]))
    return "ok"
"""
ANOTHER_ROUTE = """

@app.route("/again")
def again():
    archive(request.args["other"])
    return "ok"
"""
FILES = {"store.py": STORE, "checks.py": CHECKS, "views.py": VIEWS}
OLD, GUARDED = ("store.py", 5), ("store.py", 9)
UNGUARDED = {"checks.py": CHECKS.replace("shlex.quote(text)", "text")}


def commit(root, files=()):
    write_tree(root, dict(files))
    git(root, "add", "-A")
    git(root, "-c", "user.name=t", "-c", "user.email=t@example.test", "commit", "-qm", "change")


def repository(root, files=FILES):
    root.mkdir(exist_ok=True)
    git(root, "init", "-qb", "main")
    commit(root, files)
    return root


def audit(root, **options):
    return assay.run_audit(root, **{"jobs": 1, "classes": ["command-injection"]} | options)


def places(findings):
    return [(finding.file, finding.line) for finding in findings]
