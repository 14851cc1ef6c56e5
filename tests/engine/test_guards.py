"""Checks and contexts that make data safe, each beside one that only looks as if it did."""

from textwrap import dedent, indent

import pytest

from tests import labelled

HEAD = """\
import html, os, re, shlex, sqlite3, subprocess
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse
import requests
from flask import Flask, redirect, request
app = Flask(__name__)
db = sqlite3.connect("shop.db")
DEBUG = False
TABLES = {"new": "created", "top": "score"}

def is_word(text):
    return re.fullmatch(r"\\w+", text) is not None

@app.get("/")
def handle():
    x = request.args["x"]
"""
CASES = {
    "a shell that another program starts": """
        subprocess.run(["sudo", "-u", "www", "bash", "-c", "ping " + x])  # expect: CWE-78
        subprocess.run(["sudo", "grep", "-c", "--", x])  # safe: CWE-78
    """,
    "a loop that escapes quotes does not rule them out": """
        shown = ""
        for c in x:
            if c == "'":
                shown += "\\\\"
            shown += c
        db.execute("SELECT * FROM t WHERE a = '" + x + "'")  # expect: CWE-89
        for c in x:
            if c == "'":
                return "no"
        db.execute("SELECT * FROM t WHERE b = '" + x + "'")  # safe: CWE-89
    """,
    "anchored pattern": """
        if re.match(r"[a-z]+", x):
            os.system("id " + x)  # expect: CWE-78
        if re.match(r"^[a-z]+$", x):
            os.system("id " + x)  # safe: CWE-78
        if re.match(r"^[a-z;]+$", x):
            os.system("id " + x)  # expect: CWE-78
    """,
    "a helper's verdict": """
        ok = is_word(x)
        if ok:
            os.system("id " + x)  # safe: CWE-78
        else:
            os.system("id " + x)  # expect: CWE-78
    """,
    "either of two checks": """
        if x.isdigit() or x == "all":
            os.system("kill " + x)  # safe: CWE-78
        if x.isdigit() or len(x) < 9:
            os.system("kill " + x)  # expect: CWE-78
    """,
    "a check on a piece says nothing of the whole": """
        if x.split(".")[-1] in ("png", "jpg"):
            open("/srv/" + x)  # expect: CWE-22
            open("/srv/a." + x.split(".")[-1])  # expect: CWE-22
    """,
    "a check covers what was made before it": """
        path = os.path.join("/srv", x)
        open(path)  # expect: CWE-22
        if ".." in x:
            return ""
        open(path)  # safe: CWE-22
    """,
    "a check covers a second reading of the same input": """
        if request.args["y"] not in ("a", "b"):
            return ""
        os.system(request.args["y"])  # safe: CWE-78
        os.system(request.args["z"])  # expect: CWE-78
    """,
    "containment needs a normalised path": """
        joined = os.path.join("/srv", x)
        if joined.startswith("/srv/"):
            open(joined)  # expect: CWE-22
        target = (Path("/srv") / x).resolve()
        if target.is_relative_to("/srv"):
            open(target)  # safe: CWE-22
    """,
    "decoding undoes a check": """
        if ".." in x:
            return ""
        open("/srv/" + x)  # safe: CWE-22
        open("/srv/" + unquote(x))  # expect: CWE-22
    """,
    "a sanitizer clears only its own class": """
        os.system("id " + shlex.quote(x))  # safe: CWE-78
        os.system("id " + html.escape(x))  # expect: CWE-78
    """,
    "escaped quotes help only between quotes": """
        y = x.replace("'", "''")
        db.execute(f"SELECT a FROM t WHERE b = '{y}'")  # safe: CWE-89
        db.execute(f"SELECT a FROM t WHERE b = {y}")  # expect: CWE-89
    """,
    "placeholders made from a list's length": """
        ids = request.args.getlist("id")
        db.execute("SELECT a FROM t WHERE b IN (%s)" % ",".join("?" for _ in ids), ids)  # safe: CWE-89
        db.execute("SELECT a FROM t WHERE b IN (%s)" % ",".join(one for one in ids))  # expect: CWE-89
    """,
    "a table picks the text": """
        db.execute("SELECT a FROM t ORDER BY " + TABLES[x])  # safe: CWE-89
        db.execute("SELECT a FROM t ORDER BY " + TABLES.get(x, x))  # expect: CWE-89
    """,
    "a prefix that fixes the host": """
        requests.get("https://api.example/items/" + x)  # safe: CWE-918
        requests.get("https://api.example" + x)  # expect: CWE-918
        requests.get(urljoin("https://api.example/", x))  # expect: CWE-918
        redirect("/items/" + x)  # safe: CWE-601
        redirect("/" + x)  # expect: CWE-601
    """,
    "one leading slash": """
        redirect("/" + x.lstrip("/"))  # safe: CWE-601
        redirect(x.lstrip("/"))  # expect: CWE-601
        if x.startswith("/"):
            redirect(x)  # expect: CWE-601
            if not x.startswith("//"):
                redirect(x)  # safe: CWE-601
    """,
    "optional input that is checked when it is present": """
        y = request.args.get("y")
        if (x and not is_word(x)) or (y is not None and len(y) > 9):
            return ""
        os.system(f"id {x}")  # safe: CWE-78
        os.system(f"id {y}")  # expect: CWE-78
    """,
    "a quote that is escaped for the shell": """
        os.system("id '" + x.replace("'", "'\\\\''") + "'")  # safe: CWE-78
        os.system("id '" + x.replace("'", "\\\\'") + "'")  # expect: CWE-78
    """,
    "every character is allowed": """
        if any(c in "abc" for c in x):
            os.system("id " + x)  # expect: CWE-78
        if all(c in "abc" for c in x):
            os.system("id " + x)  # safe: CWE-78
        for c in x:
            if not c.isalnum():
                return ""
        os.system("id " + x)  # safe: CWE-78
    """,
    "an allowed host": """
        if urlparse(x).scheme == "https":
            redirect(x)  # expect: CWE-601
        if urlparse(x).netloc in ("shop.example",):
            redirect(x)  # safe: CWE-601
    """,
    "a list of arguments": """
        subprocess.run(["grep", "-c", "--", x, "notes"])  # safe: CWE-78
        subprocess.run(["sh", "-c", "grep " + x])  # expect: CWE-78
        subprocess.run(["git", "clone", x])  # expect: CWE-88
        subprocess.run(["git", "clone", "--", x])  # safe: CWE-88
    """,
    "configuration decides no branch": """
        if DEBUG:
            os.system(x)  # expect: CWE-78
    """,
    "a comprehension has its own variable": """
        [os.system(x) for x in ("a", "b")]  # safe: CWE-78
        [os.system(y) for y in x.split()]  # expect: CWE-78
    """,
    "a list's positions": """
        items = ["a", x, "b"]
        items.pop(0)
        os.system(items[0])  # expect: CWE-78
        os.system(items[1])  # safe: CWE-78
    """,
    "a pattern binds part of the request": """
        match request.get_json():
            case {"name": str(name)}:
                db.execute(rf"SELECT a FROM t WHERE b = '{name}'")  # expect: CWE-89
    """,
    "text that grows piece by piece": """
        page = ""
        page += f"<b>{html.escape(x)}</b>"
        if x == "1":
            return page  # safe: CWE-79
        page += f"<i>{request.args['y']}</i>"
        return page  # expect: CWE-79
    """,
    "a very long concatenation": "os.system(" + " + ".join(['"-"'] * 3000) + " + x)  # expect: CWE-78",
}


def handler(body):
    return {"app.py": HEAD + indent(dedent(body), "    ")}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    labelled.check(handler(CASES[name]))


def test_an_unknown_check_lowers_confidence_and_is_in_the_trace():
    facts = labelled.analyse(handler("import acl\nos.system(x)\nif not acl.allows(x):\n    return\nos.system(x)"))
    plain, checked = facts.sinks
    assert checked.confidence < plain.confidence
    assert [step.code.strip() for step in checked.trace if step.role == "guard"] == ["if not acl.allows(x):"]


def test_each_sink_says_why_it_is_not_reported():
    body = """
        import plugin
        os.system("date")
        os.system(shlex.quote(x))
        os.system(plugin.command())
        os.system(os.environ["EDITOR"])
        if 1 > 2:
            os.system(x)
    """
    sinks = [sink for sink in labelled.analyse(handler(body)).sinks if sink.rule == "command-injection"]
    assert [sink.reachability for sink in sinks] == ["safe", "safe", "unknown", "unknown", "safe"]
    reasons = ["constants", "`shlex.quote(x)`", "traced", "environment", "cannot run"]
    assert all(reason in sink.reason for reason, sink in zip(reasons, sinks, strict=True))
