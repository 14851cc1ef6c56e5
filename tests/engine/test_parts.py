"""A back end and the browser's scripts are analysed apart, with the result of analysing them together."""

import msgspec
import pytest

from assay.config import Settings
from assay.engine import parts, processes, solver, tracing
from assay.engine.intake.scan import scan
from assay.events import ignore
from assay.workspace import Workspace
from tests.trees import write_tree

FILES = {
    "api/app.py": "from flask import Flask, request, render_template\napp = Flask(__name__)\n"
    "def name(): return request.args['n']\n"
    "@app.get('/')\ndef index(): return render_template('page.html', name=name())\n" + "# padding\n" * 30,
    "api/templates/page.html": "<p>{{ name|safe }}</p>\n",
    "browser/show.js": "function hash() { return location.hash; }\nfunction show() { document.write(hash()); }\n"
    "require('jsonwebtoken').sign({}, 'plainwords');\n",
    "cron/job.py": "def last(): return 1\ndef run(): return last()\n",
    "settings.yaml": "password: Zq8vLx2pTr5w\n",
}


@pytest.fixture
def traced(tmp_path, monkeypatch):
    """Gives the facts, the text of the files, and the languages of each program that this process analysed."""
    here, solve = [], solver.solve

    def spy(modules, *rest):
        here.append(sorted({module.language for module in modules}))
        return solve(modules, *rest)

    def run(files, *, apart=True, cache=None, **settings):
        here.clear()
        monkeypatch.setattr(parts, "LEAST_BYTES", 1 if apart else 10**9)
        settings = Settings(**{"jobs": 2, "model": "host"} | settings)
        scanned = scan(Workspace(write_tree(tmp_path / "root", files)), settings, tmp_path / "parsed")
        (facts,) = tracing.trace([scanned], settings, {}, cache, ignore)
        return msgspec.to_builtins(facts), [module.source for module in scanned.modules], list(here)

    monkeypatch.setattr(solver, "solve", spy)
    return run


def test_the_facts_are_those_of_one_program(traced):
    facts, sources, here = traced(FILES, apart=False)
    assert here == [["javascript", "python", "template"]]
    reached = [sink["file"] for sink in facts["sinks"] if sink["reachability"] == "reachable"]
    assert reached == ["api/templates/page.html", "browser/show.js"]
    assert "settings.yaml" in [flaw["file"] for flaw in facts["flaws"]]
    assert any(routine["callees"] for routine in facts["outline"]) and b"plainwords" not in b"".join(sources)
    assert traced(FILES) == (facts, sources, [["python", "template"]])
    assert traced(FILES, jobs=1) == (facts, sources, [["python", "template"], ["javascript"]])


def test_what_one_part_knows_of_a_setting_holds_for_the_project(traced):
    guard = "import os\nSECRET_KEY = os.getenv('SECRET_KEY')\nif SECRET_KEY == 'change-me':\n    raise RuntimeError\n"
    files = FILES | {"api/config.py": guard, "production.env": "SECRET_KEY=change-me\n"}
    facts = traced(files, apart=False)[0]
    assert [flaw["confidence"] < 0.4 for flaw in facts["flaws"] if flaw["file"] == "production.env"] == [True]
    assert traced(files)[0] == facts


def test_a_process_that_dies_costs_only_time(traced, monkeypatch):
    facts, sources, _ = traced(FILES)
    monkeypatch.setattr(processes, "_BOOTSTRAP", "raise SystemExit(7)")
    assert traced(FILES) == (facts, sources, [["python", "template"], ["javascript"]])


def test_huge_parts_take_turns(traced, monkeypatch):
    facts, sources, _ = traced(FILES)
    monkeypatch.setattr(tracing, "MOST_BYTES_AT_ONCE", 100)
    assert traced(FILES) == (facts, sources, [["python", "template"], ["javascript"]])


def test_an_edit_of_one_part_leaves_the_other_cached(traced, tmp_path):
    traced(FILES, cache=tmp_path / "cache")
    edited = {"browser/show.js": "\n" + FILES["browser/show.js"]}
    facts, sources, here = traced(edited, cache=tmp_path / "cache")
    assert here == [["javascript"]]
    assert (facts, sources) == traced(edited)[:2]


def test_scripts_that_render_pages_stay_with_them(traced):
    server = "require('express')().get('/', (req, res) => res.render('page', {name: req.query.n}));\n"
    assert traced(FILES | {"server.js": server})[2] == [["javascript", "python", "template"]]


PADDING = "// padding\n" * 60
FULL_STACK = {
    "server/main.js": "const {run, list} = require('../shared/tools');\n"
    "require('express')().get('/', (req, res) => run(req.query.c));\nlist('-l');\n" + PADDING,
    "shared/tools.js": "const cp = require('child_process');\nexports.run = (command) => cp.exec(command);\n"
    "exports.list = (flag) => cp.exec('ls ' + flag);\nexports.go = (to) => { location.href = to; };\n",
    "web/start.js": "import {Page} from './Page';\nPage({to: location.hash.slice(1)});\n",
    "web/Page.jsx": "export function Page({to}) { require('../shared/tools').go(to); return <p>gone</p>; }\n"
    + PADDING * 2,
}


def test_views_and_their_server_give_the_facts_of_one_program(traced):
    facts, sources, here = traced(FULL_STACK, apart=False)
    states = [(sink["line"], sink["reachability"]) for sink in facts["sinks"] if sink["file"] == "shared/tools.js"]
    assert list(dict.fromkeys(states)) == [(2, "reachable"), (3, "safe"), (4, "reachable")]
    assert traced(FULL_STACK) == (facts, sources, here)
    assert traced(FULL_STACK, jobs=1) == (facts, sources, here * 2)


@pytest.mark.parametrize(
    "loose",
    [
        {
            "server/Mail.jsx": "export const Mail = () => <p />;\n",
            "server/send.js": "require('koa'); require('./Mail');\n",
        },
        {"server/shapes.ts": "import type {Page} from '../web/Page';\nimport './main';\n"},
        {"server/proxy.js": "require('./main');\n"},
        {
            "web/start.js": "import './Page.vue';\n",
            "web/Page.jsx": "",
            "web/Page.vue": f"<script>\ndocument.write(location.hash);\n{PADDING * 2}</script>\n",
        },
    ],
    ids=["e-mails in JSX", "types of the views", "a file named as Next.js's hook is", "components of Vue"],
)
def test_views_are_cut_off_from_a_server_that_runs_none_of_them(traced, loose):
    facts, sources, _ = traced(FULL_STACK | loose, apart=False)
    assert traced(FULL_STACK | loose, jobs=1) == (facts, sources, [["javascript"]] * 2)


@pytest.mark.parametrize(
    "tie",
    [
        {"server/main.js": "require('../web/Page');\n" + FULL_STACK["server/main.js"]},
        {"web/start.js": "'use server';\n" + FULL_STACK["web/start.js"]},
        {"shared/tools.js": FULL_STACK["shared/tools.js"] + PADDING * 2},
    ],
    ids=["a server that renders views", "handlers among the views", "much code in common"],
)
def test_views_stay_with_a_server_that_they_are_tied_to(traced, tie):
    assert traced(FULL_STACK | tie, jobs=1)[2] == [["javascript"]]


def test_a_secret_that_one_part_finds_is_hidden_in_the_traces_of_the_other(traced):
    files = FULL_STACK | {
        "shared/tools.js": "exports.run = (c) => require('child_process').exec(c); exports.go = () => 1;"
        " exports.sign = (library) => library.sign({}, 'plainwords');\n",
        "web/start.js": "import {sign} from '../shared/tools';\nimport './Page';\nsign(require('jsonwebtoken'));\n",
    }
    facts, sources, here = traced(files, jobs=1)
    assert len(here) == 3
    assert ("shared/tools.js", "reachable") in [(sink["file"], sink["reachability"]) for sink in facts["sinks"]]
    assert "plainwords" not in f"{facts}{sources}"


def test_two_versions_are_analysed_at_once_and_share_what_is_alike(traced, tmp_path):
    edited = FILES | {"browser/show.js": "\n" + FILES["browser/show.js"]}
    alone = [traced(files)[:2] for files in (FILES, edited)]
    settings = Settings(jobs=2, model="host")
    scans = [
        scan(Workspace(write_tree(tmp_path / "root", files)), settings, tmp_path / "parsed")
        for files in (FILES, edited)
    ]
    together = tracing.trace(scans, settings, {}, None, ignore)
    sources = [[module.source for module in one.modules] for one in scans]
    assert list(zip(msgspec.to_builtins(together), sources, strict=True)) == alone
    assert alone[0][0] != alone[1][0]
