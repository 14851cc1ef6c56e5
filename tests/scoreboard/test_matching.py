import pytest

from assay.scoreboard.metrics import Accuracy, Band, SeverityAgreement
from assay.scoreboard.run import run_suite

pytestmark = pytest.mark.usefixtures("scripted_audit")


def at(lines):
    """A file with the given text on the given lines."""
    return "".join(lines.get(number, "") + "\n" for number in range(1, max(lines) + 1))


def span(line, file="app.py"):
    return {"file": file, "start_line": line, "end_line": line}


def label(line, *cwes, **more):
    return span(line) | {"cwes": cwes, "flawed": True} | more


def places(card):
    return [(each.kind, each.file, each.line, each.cwe) for each in card.outcomes]


@pytest.mark.parametrize(
    ("line", "kinds"), [(9, ["extra", "miss"]), (10, ["hit"]), (30, ["hit"]), (31, ["extra", "miss"])]
)
def test_finding_matches_within_ten_lines(bench, line, kinds):
    card = bench.run(
        "findings", {"commit": bench.commit({"app.py": at({line: "flag xss"})}), "labels": [label(20, 79)]}
    )
    assert [outcome.kind for outcome in card.outcomes] == kinds


def test_labels_match_one_to_one_by_file_and_class(bench):
    app = at({1: "flag xss", 2: "flag xss 0.5", 3: "flag ssrf 0.5", 40: "flag sql-injection"})
    labels = [
        label(1, 79, severity="high"),
        label(3, 321, 798),
        label(40, 89, flawed=False),
        label(41, 89, severity="high"),
    ]
    commit = bench.commit({"app.py": app, "other.py": "flag hardcoded-secret"})
    card = bench.run("findings", {"commit": commit, "labels": labels})
    assert places(card) == [
        ("hit", "app.py", 1, 79),
        ("extra", "app.py", 2, 79),
        ("extra", "app.py", 3, 918),
        ("hit", "app.py", 41, 89),
        ("extra", "other.py", 1, 798),
        ("miss", "app.py", 3, 798),
    ]
    assert card.figures == {"safe_flagged": 1}
    assert card.overall == Accuracy(tp=2, fp=3, fn=1, precision=40.0, recall=66.7, f1=50.0, f3=62.5)
    assert card.by_cwe[79] == Accuracy(tp=1, fp=1, fn=0, precision=50.0, recall=100.0, f1=66.7, f3=90.9)
    assert card.severity_agreement == SeverityAgreement(compared=2, exact=50.0, within_one=100.0)
    assert card.calibration == (
        Band(low=0.4, high=0.6, findings=2, confidence=50.0, precision=0.0),
        Band(low=0.9, high=1.0, findings=3, confidence=90.0, precision=66.7),
    )


def test_cases_score_is_the_mean_over_categories(bench):
    expected = (
        "# name, category, flawed, cwe\nA,sql,true,89\nB,sql,true,89\nC,sql,false,89\nD,cmd,true,78\nE,cmd,false,78\n"
    )
    code = {"A": "flag sql-injection", "B": "flag xss", "C": "", "D": "flag argument-injection"}
    files = {f"src/{name}.py": text for name, text in (code | {"E": "flag command-injection"}).items()}
    commit = bench.commit(files | {"expected.csv": expected, "outside/C.py": "flag sql-injection"})
    card = bench.run("cases", {"commit": commit, "folder": "src", "expected": "expected.csv"})
    assert places(card) == [("hit", "A", 0, 89), ("miss", "B", 0, 89), ("hit", "D", 0, 88), ("extra", "E", 0, 78)]
    assert card.figures == {"tpr": 75.0, "fpr": 50.0, "score": 25.0}


@pytest.mark.parametrize(
    ("before", "after", "weak_fix", "kinds", "cleared"),
    [
        ("flag xss", "", False, ["hit"], 1),
        ("\n\nflag xss from app.py:1", "", False, ["hit"], 1),
        ("flag xss", "flag xss", False, ["hit", "extra"], 0),
        ("flag xss", "flag xss", True, ["hit"], 0),
        ("flag xss", "unfinished", False, ["hit"], 0),
        ("flag xss", "crash", False, ["hit"], 0),
        ("\nflag xss", "", False, ["miss"], 0),
        ("flag ssrf", "", False, ["miss"], 0),
    ],
)
def test_pair_is_detected_then_cleared(bench, before, after, weak_fix, kinds, cleared):
    commits = {"commit": bench.commit({"app.py": before}), "fixed_commit": bench.commit({"app.py": after})}
    pair = {"id": "one", "cwes": [79], "locations": [span(1)], "fixed_locations": [span(1)], "weak_fix": weak_fix}
    card = bench.run("pairs", pair | commits)
    assert [outcome.kind for outcome in card.outcomes] == kinds
    assert (card.figures["detected"], card.figures["cleared"]) == (kinds.count("hit"), cleared)


def test_noise_counts_source_lines_outside_tests(bench):
    uncounted = dict.fromkeys(["tests/a.py", "b.spec.ts", "test_c.py", "notes.md"], "\n" * 50)
    commit = bench.commit({"app.py": at({150: "flag xss"}), "contest/d.mjs": "\n" * 50} | uncounted)
    card = bench.run("noise", {"commit": commit})
    assert places(card) == [("unlabelled", "app.py", 150, 79)]
    assert card.figures == {"lines": 200, "results": 1, "per_10k_lines": 50.0}
    assert card.overall is None


def test_inline_labels_need_the_exact_line_and_are_hidden_from_the_audit(bench, scripted_audit):
    cases = {
        "good/app.py": "flag xss  # expect: CWE-79\nfine  # safe: CWE-79\nflag ssrf\n",
        "wrong/web/app.js": "a // expect: CWE-79\nflag xss // safe: CWE-79\n",
    }
    card = run_suite(bench.write(bench.folder / "cases", cases), bench.clones)
    assert places(card) == [("hit", "app.py", 1, 79), ("miss", "web/app.js", 1, 79), ("extra", "web/app.js", 2, 79)]
    assert card.figures == {"cases": 2, "passed": 1}
    assert scripted_audit == [{"app.py": "flag xss\nfine\nflag ssrf\n"}, {"web/app.js": "a\nflag xss\n"}]


def test_cost_adds_up_the_reports(bench):
    card = bench.run("noise", *({"commit": bench.commit({"app.py": code})} for code in ("", "unfinished", "crash")))
    assert (card.cost.audits, card.cost.usage.input_tokens, card.cost.usage.cached_tokens) == (3, 200, 80)
    assert card.sink_coverage == 75.0
    assert card.cost.incomplete == ["acme/shop: a file timed out"]
    assert card.cost.failed == ["acme/shop: RuntimeError: the engine broke"]
