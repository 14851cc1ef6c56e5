from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from assay import UsageError
from assay.audit.sifting import baseline
from assay.cli import output
from assay.cli.application import run
from tests.daily.project import ANOTHER_ROUTE, FILES, GUARDED, OLD, STORE, UNGUARDED, VIEWS, audit, places
from tests.trees import write_tree

HEADER = '{"assay_baseline":1}\n'


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, FILES))
    return tmp_path


def suppressed(report):
    return [(each.finding.file, each.finding.line, each.by, each.reason) for each in report.suppressed]


def test_after_a_baseline_only_new_flaws_and_new_routes_are_listed(root):
    assert (run(["baseline"]), run(["audit", "--fail-on", "low"])) == (0, 0)
    report = audit(write_tree(root, UNGUARDED))
    assert (places(report.findings), suppressed(report)) == ([GUARDED], [(*OLD, "baseline", "")])
    report = audit(write_tree(root, FILES | {"views.py": VIEWS + ANOTHER_ROUTE}))
    assert (places(report.findings), "GET /again" in report.findings[0].new_because) == ([OLD], True)


def test_the_file_holds_no_positions_and_survives_a_union_merge(root):
    write_tree(root, UNGUARDED | {"assay.toml": 'classes = ["xss"]'})
    run(["baseline"])
    file = root / "assay-baseline.jsonl"
    header, *lines = first = file.read_text().splitlines(keepends=True)
    assert (header, lines) == (HEADER, sorted(lines))
    write_tree(root, {"store.py": "\n\n" + STORE})
    run(["baseline"])
    assert file.read_text() == "".join(first)
    file.write_text("".join([header, *reversed(lines), *first]))
    assert suppressed(audit(root)) == [("store.py", 7, "baseline", ""), ("store.py", 11, "baseline", "")]
    assert places(audit(root, suppressions=False).findings) == [("store.py", 7), ("store.py", 11)]


def test_a_dismissal_survives_moves_and_a_new_baseline_and_lapses_with_the_flow(root):
    [finding] = audit(root).findings
    run(["baseline"])
    assert run(["dismiss", finding.id[:8], "--reason", "admins only"]) == 0
    run(["baseline"])
    (root / "store.py").unlink()
    views = VIEWS.replace("store", "shell")
    write_tree(root, {"shell.py": "\n" + STORE, "views.py": views})
    assert suppressed(audit(root)) == [("shell.py", 6, "dismissal", "admins only")]
    write_tree(root, {"views.py": views.replace('args["name"]', 'form["name"]')})
    assert places(audit(root).findings) == [("shell.py", 6)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dismiss", "zz", "--reason", "x"], "no finding has the id 'zz'"),
        (["dismiss", "a", "--reason", " "], "--reason must say why"),
        (["baseline", "store.py"], "belongs to a folder"),
    ],
)
def test_a_slip_writes_nothing(root, capsys, arguments, cause):
    assert run(arguments) == 2
    assert cause in capsys.readouterr().err
    assert not list(root.glob("*.jsonl"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"assay-baseline.jsonl": '{"assay_baseline":2}\n'}, "assay-baseline.jsonl:1: not a baseline"),
        ({"assay-baseline.jsonl": HEADER + "\n<<<<<<< HEAD\n"}, "assay-baseline.jsonl:3: "),
        ({"assay.toml": 'baseline = "../x.jsonl"'}, "inside the audited folder"),
        ({"assay.toml": 'baseline = "setup.cfg"'}, "must end in .jsonl"),
    ],
)
def test_a_wrong_baseline_is_an_error(root, files, cause):
    with pytest.raises(UsageError, match=cause):
        audit(write_tree(root, files))


def test_inline_suppressions():
    lines = {
        "os.system(x)  # assay: ignore[xss, command-injection] fixed list": "fixed list",
        "os.system(x)  # nosec B605": "B605",
        "os.system(x)  # noqa  # nosemgrep": "nosemgrep",
        "# assay: ignore[CWE-78] next line": None,
        "os.system(x + 'a')": "next line",
        "os.system(x)  # assay: ignore[xss] another class": "",
        "os.system(x)  # assay: ignore[CWE-78]": "",
        "os.system(x + ' # nosec')": "",
        "os.system(x)  # nosecrets": "",
        "y = 1  # nosec": None,
        "os.system(x + 'b')": "",
    }
    head = "import os\nfrom flask import request\ndef view():\n    x = request.args['x']\n"
    report = audit("app.py", source=head + "".join(f"    {line}\n" for line in lines))
    outcome = {each.line: "" for each in report.findings} | {one.finding.line: one.reason for one in report.suppressed}
    assert outcome == {line: reason for line, reason in enumerate(lines.values(), 5) if reason is not None}


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("assay: ignore[command-injection]", "it gives no reason"),
        ("assay: ignore[ ] fixed list", "it names no class"),
        ("assay: ignore[shell] fixed list", "it does not name this class"),
        ("assay: ignore fixed list", "it is not in the form that Assay reads"),
        ("Assay-ignore(CWE-78) fixed list", "it is not in the form that Assay reads"),
        ("noqa: E501, assay: ignore[CWE-78] fixed list", "it is not in the form that Assay reads"),
    ],
)
def test_a_comment_that_fails_to_suppress_is_pointed_out(root, comment, cause):
    [finding] = audit(write_tree(root, {"store.py": STORE.replace("+ name)", f"+ name)  # {comment}")})).findings
    advice = f"line 5 does not suppress this, since {cause}; write `assay: ignore[command-injection] REASON`."
    assert (places([finding]), finding.reasoning.endswith(advice)) == ([OLD], True)


def test_two_dismissals_at_once_are_both_kept(root, monkeypatch):
    first, second = (finding.id for finding in audit(write_tree(root, UNGUARDED)).findings)
    save, overtaken, others = baseline.save, Event(), []

    def save_after_another_has_tried(*arguments):
        monkeypatch.setattr(baseline, "save", save)
        others.append(pool.submit(run, ["dismiss", second, "--reason", "two"]))
        others[0].add_done_callback(lambda _: overtaken.set())
        overtaken.wait()
        save(*arguments)

    monkeypatch.setattr(baseline, "save", save_after_another_has_tried)
    monkeypatch.setattr(output, "warn", lambda waiting: overtaken.set())
    with ThreadPoolExecutor() as pool:
        assert (run(["dismiss", first, "--reason", "one"]), others[0].result()) == (0, 0)
    assert suppressed(audit(root)) == [(*OLD, "dismissal", "one"), (*GUARDED, "dismissal", "two")]


def test_a_data_folder_that_cannot_be_made_does_not_stop_a_baseline(root, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(root / "store.py"))
    assert (run(["baseline"]), suppressed(audit(root))) == (0, [(*OLD, "baseline", "")])
