"""What reaches the model, with the real engine."""

from dataclasses import replace

import assay
from tests.assisted.shop import Model, is_judge, questions
from tests.model_server import answer
from tests.trees import write_tree

SITE = """\
import jwt
from flask import Flask, request
from people import Person
app = Flask(__name__)

@app.route("/token")
def token():
    Person.create("root", "tr0ub4dor-horse")
    return jwt.encode({"a": 1}, "k9-signing-material")

@app.route("/find")
def find():
    return str(Person.find(request.args["name"]))
"""
PEOPLE = """\
import sqlite3

class Person:
    @staticmethod
    def create(name, password):
        return name, password

    @staticmethod
    def find(name):
        return sqlite3.connect("x").execute("SELECT * FROM people WHERE name = " + name)

    def __repr__(self):
        return "one person"
"""


def audited(server, folder, **more):
    root = write_tree(folder / "site", {"site.py": SITE, "people.py": PEOPLE} | more)
    return assay.run_audit(root, model="local", base_url=server.base_url, tools="native", jobs=1)


def test_a_secret_that_only_the_analysis_recognises_does_not_reach_the_server(serve, tmp_path):
    reads = (("read_file", {"path": "site.py"}), ("search", {"query": "jwt.encode"}), ("search", {"query": "tr0ub"}))
    server = serve(lambda seen: replace(answer(), calls=reads) if len(seen.messages) == 1 else Model({}, {})(seen))
    report = audited(server, tmp_path)
    places = [each for found in report.findings for each in (found, *found.related)]
    assert {each.line for each in places if each.rule == "hardcoded-secret"} == {8, 9}
    assert 'jwt.encode({"a": 1}, "****' in server.requests[0].prompt
    assert not any(word in seen.text for seen in server.requests for word in ("4dor-horse", "signing-material"))


def test_error_pages_are_read_and_files_of_imports_are_not(serve, tmp_path):
    server = serve(Model({}, {}))
    pages = {"templates/errors/50x.html": "{{ problem }}\n", "templates/about.html": "<p>Hello</p>\n"}
    audited(server, tmp_path, **pages, **{"lib/__init__.py": '"""A library."""\nimport os\n'})
    asked = [text for seen in server.requests for _, text in questions(seen) if text.startswith("Section")]
    assert [text.split()[1] for text in asked] == ["people.py", "site.py", "templates/errors/50x.html"]


def test_the_judge_sees_how_an_object_becomes_text(serve, tmp_path):
    server = serve(Model({}, {}))
    audited(server, tmp_path)
    assert any('return "one person"' in seen.prompt for seen in server.requests if is_judge(seen))
