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
    assert sections(server) == ["people.py", "site.py", "templates/errors/50x.html"]


def test_the_judge_sees_how_an_object_becomes_text(serve, tmp_path):
    server = serve(Model({}, {}))
    audited(server, tmp_path)
    assert any('return "one person"' in seen.prompt for seen in server.requests if is_judge(seen))


def sections(server):
    return [text.split()[1] for seen in server.requests for _, text in questions(seen) if text.startswith("Section")]


def test_scripts_that_create_accounts_are_read_without_their_passwords(serve, tmp_path):
    seed = "INSERT INTO people (name, password) VALUES ('root', 'marmalade');\n"
    files = dict.fromkeys(("db/2-seed.sql", "tests/seed.sql", "old.sql"), seed)
    files |= {"db/1-tables.sql": "CREATE TABLE t (a INT);\n", "assay.toml": 'exclude = ["old.sql"]\n'}
    server = serve(Model({}, {}))
    audited(server, tmp_path, **files)
    assert [file for file in sections(server) if file.endswith(".sql")] == ["db/2-seed.sql"]
    assert not any("marmalade" in seen.text for seen in server.requests)


def test_a_migration_is_read_only_if_it_may_set_up_access(serve, tmp_path):
    plain = "operations = [AddField('book', 'title')]\n"
    files = dict.fromkeys(("migrations/0001_books.py", "alembic/versions/ab12_books.py", "migrations/runner.py"), plain)
    files["migrations/0002_staff.py"] = "User.objects.create_superuser('root')\n"
    server = serve(Model({}, {}))
    audited(server, tmp_path, **files)
    assert [file for file in sections(server) if "/" in file] == ["migrations/0002_staff.py", "migrations/runner.py"]


def test_every_short_page_is_read_where_templates_are_not_escaped(serve, tmp_path):
    server = serve(Model({}, {}))
    pages = "from jinja2 import Environment\nPAGES = Environment(autoescape=False)\n"
    audited(server, tmp_path, **{"pages.py": pages, "templates/about.html": "<p>{{ who }}</p>\n"})
    assert "templates/about.html" in sections(server)


def test_a_short_page_with_a_sink_is_shown_whole(serve, tmp_path):
    view = "import flask\napp = flask.Flask(__name__)\n@app.get('/')\ndef home():\n"
    view += "    return flask.render_template('home.html', who=flask.request.args['who'])\n"
    server = serve(Model({}, {}))
    page = "{{ who|safe }}\n" + "<br>\n" * 20 + "<p>The end</p>\n"
    audited(server, tmp_path, **{"home.py": view, "templates/home.html": page})
    assert "22| <p>The end</p>" in server.requests[0].prompt


def test_a_plain_token_that_no_check_reports_does_not_reach_the_server(serve, tmp_path):
    server = serve(Model({}, {}))
    audited(server, tmp_path, **{"client.py": 'token = "hunter2xyz"\nprint(len(token))\n'})
    assert 'token = "**********"' in server.requests[0].prompt
