import hashlib
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.review import stopping
from assay.review.conclusions import merge, points_of
from assay.review.ledger import Ledger
from assay.review.report import Objection, Point, Remark, Round, Statement

TEAM = ("a", "b", "c", "d")
RULES = stopping.Rules(mode="convergence", team_size=4, max_rounds=5, warn_threshold=0.2, refocus_threshold=0.5)
OPEN = (Objection(target=None, severity="critical", category="testing", scope="x", point="p", raised_by="c"),)
VOID = Round(number=1, void=True)


def point(scope="x", severity="minor", **fields):
    usual = {"type": "issue", "category": "testing", "summary": "words", "found_by": ("a",)}
    return Point(scope=scope, severity=severity, **usual | fields)


def held(scopes="x", answered=TEAM, vote="PASS", **fields):
    votes = dict.fromkeys(answered, "PASS") | {answered[0]: vote}
    listed = merge(point(scope, id=scope) for scope in scopes)
    return Round(number=1, answered=tuple(answered), votes=votes, conclusions=listed, **fields)


def drifted(ratio, **fields):
    return held(drift_ratio=ratio, **fields)


CHALLENGE = {"mode": "challenge"}


@pytest.mark.parametrize(
    ("history", "rules", "decision"),
    [
        ([held()], {}, "continue"),
        ([drifted(1.0)], {"max_rounds": 1}, "single_round"),
        ([held(), held()], {}, "converged"),
        ([held(""), held("")], {"max_rounds": 2}, "converged"),
        ([held(), VOID, held()], {"max_rounds": 2}, "converged"),
        ([held(), held("xy")], {}, "continue"),
        ([held(), held(vote="REVISE")], {}, "continue"),
        ([held(), held(answered="abc")], {}, "converged"),
        ([held(), held(answered="ab")], {}, "continue"),
        ([held(answered="abc"), held(answered="bcd")], {}, "continue"),
        ([held(), held(objections=OPEN)], CHALLENGE, "continue"),
        ([held(), msgspec.structs.replace(held(), votes={})], CHALLENGE, "continue"),
        ([held(), drifted(0.19)], {}, "converged"),
        ([held(), drifted(0.2)], {}, "continue"),
        ([held(), drifted(0.2)], CHALLENGE, "converged"),
        ([held(), drifted(0.5)], CHALLENGE, "refocus"),
        ([held(), drifted(0.5)], {"max_rounds": 2}, "exhausted"),
        ([drifted(0.5), drifted(0.5, is_refocus=True)], {"max_rounds": 2}, "drift_terminated"),
        ([drifted(0.5), drifted(0.3), drifted(0.5)], {}, "refocus"),
        ([drifted(0.5), drifted(None, vote="REVISE")], {}, "continue"),
        ([drifted(0.5), drifted(None), drifted(0.5)], {}, "drift_terminated"),
        ([drifted(0.5), Round(number=2, void=True, is_refocus=True)], {}, "refocus"),
        ([held("x"), held("y"), held("x")], {"max_rounds": 3}, "oscillation"),
        ([held("x"), held("y", is_refocus=True), held("x")], {}, "continue"),
        ([held("x"), held("y"), held("z", is_refocus=True), held("x")], {}, "oscillation"),
        ([held(vote="REVISE")] * 5, {}, "exhausted"),
        ([VOID], {"max_rounds": 1}, "continue"),
        ([VOID, held(), VOID], {}, "continue"),
        ([held(), VOID, VOID], {}, "error"),
    ],
)
def test_what_follows_a_round(history, rules, decision):
    assert stopping.decide(history, replace(RULES, **rules)) == decision


@pytest.mark.parametrize(
    ("severity", "fields", "ending", "verdict"),
    [
        ("minor", {}, "converged", "PASS"),
        ("major", {}, "degraded", "PASS_WITH_WARNINGS"),
        ("critical", {}, "overridden_by_user", "FAIL"),
        ("minor", {"objections": OPEN}, "degraded", "FAIL"),
        ("minor", {}, "drift_terminated", "FAIL"),
        ("major", {"answered": ("a", "b")}, "degraded", "INCOMPLETE"),
        ("critical", {"answered": ("a",)}, "degraded", "FAIL"),
        ("minor", {}, "unfinished", "INCOMPLETE"),
    ],
)
def test_verdicts(severity, fields, ending, verdict):
    last = msgspec.structs.replace(held(), conclusions=merge([point(severity=severity)]), **fields)
    assert stopping.verdict([last], ending, RULES) == verdict


def test_a_group_takes_the_highest_severity_and_type_and_keeps_both_stances():
    points = [point(severity="major", type="risk", id="1"), point(found_by=("b",), stance="endorses", id="2")]
    [merged] = merge(points)
    assert merged.id == hashlib.sha256(b"testing:x:major:issue").hexdigest()[:8]
    assert (merged.found_by, merged.conflicted, merged.variants) == (("a", "b"), True, tuple(points))
    assert merge(reversed(points)) == (merged,)


def test_a_withdrawal_needs_a_reason_and_no_opponent():
    ledger = Ledger([point(severity="critical")])

    def withdrawal(reason):
        return Statement(role="a", withdrawn=(Remark(about="d-001", by="a", text=reason),))

    ledger.revise([withdrawal("")], 1)
    ledger.revise([withdrawal("No."), Statement(role="b", kept=("d-001",))], 2)
    assert ledger.points["d-001"].contested == ("a: No.",)
    ledger.revise([withdrawal("No."), Statement(role="b")], 3)
    assert (ledger.points, [each.reason for each in ledger.withdrawals]) == ({}, ["No."])


@pytest.mark.parametrize(("voters", "number", "left"), [("ab", 1, ["d-002"]), ("a", 1, None), ("ab", 2, None)])
def test_recent_points_that_most_call_one_problem_become_the_gravest(voters, number, left):
    ledger = Ledger([point("x", "major"), point("y", "critical", found_by=("b",))])
    ledger.revise([Statement(role=role, same=(("d-001", "d-002"),) * (role in voters)) for role in "abc"], number)
    assert list(ledger.points) == (left or ["d-001", "d-002"])
    assert ledger.points["d-002"].found_by == (("a", "b") if left else ("b",))


@pytest.mark.parametrize(("raised", "listed"), [("", "p"), ("the same, in other words", "the same, in other words")])
def test_a_missed_problem_that_is_resolved_is_on_the_list_once(raised, listed):
    ledger = Ledger([point(severity="critical")])
    ledger.object([Statement(role="c", objections=OPEN)])
    ledger.revise([Statement(role="a", raised=(point(severity="critical", summary=raised),) * bool(raised))], 0)
    ledger.debate([Statement(role="c", remarks=(Remark(about="obj-001", by="c", text="Yes.", status="resolved"),))], 0)
    assert [each.summary for each in ledger.points.values()] == ["words", listed]


_IDS = st.lists(st.integers(1, 6).map("d-{:03}".format), max_size=4)
_RAISED = st.lists(st.tuples(st.sampled_from("xy"), st.sampled_from(["minor", "major", "critical"])), max_size=1)
_ANSWER = st.tuples(_RAISED, _IDS, _IDS, _IDS, st.sampled_from(["PASS", "PASS", "REVISE"]))
_ROUND = st.tuples(st.dictionaries(st.sampled_from(TEAM), _ANSWER), st.sampled_from([None, 0.0, 0.0, 0.3, 0.6]))


def play(script, rules, wording, order):
    """Repeats the script until the rules end the review."""
    ledger, history, decision = Ledger(), [], "continue"
    while decision in ("continue", "refocus"):
        assert len(history) <= 2 * rules.max_rounds
        answers, ratio = script[len(history) % len(script)]
        number, withdrawn = len(stopping.held(history)) + 1, len(ledger.withdrawals)
        statements = [
            Statement(
                role=role,
                raised=tuple(point(*each, summary=wording, found_by=(role,)) for each in raised),
                kept=tuple(kept),
                withdrawn=tuple(Remark(about=name, by=role, text=wording) for name in gone),
                same=(tuple(same),),
            )
            for role, (raised, kept, gone, same, _) in sorted(answers.items(), reverse=order)
        ]
        ledger.revise(statements, number)
        history.append(
            Round(
                number=number,
                void=not answers,
                is_refocus=decision == "refocus",
                answered=tuple(answers),
                votes={role: each[-1] for role, each in answers.items()},
                conclusions=merge(ledger.points.values()),
                withdrawals=tuple(ledger.withdrawals[withdrawn:]),
                drift_ratio=ratio,
            )
        )
        decision = stopping.decide(history, rules)
    return history, "degraded" if decision == "exhausted" else decision


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(_ROUND, min_size=1, max_size=4), st.integers(1, 6))
def test_any_sequence_of_rounds(script, limit):
    rules = replace(RULES, max_rounds=limit)
    history, ending = play(script, rules, "words", order=False)
    assert len(stopping.held(history)) <= limit

    grave = {each.id for one in history for each in points_of(one.conclusions) if each.severity != "minor"}
    withdrawn = {each.point.id for one in history for each in one.withdrawals if each.reason}
    assert grave - withdrawn <= {each.id for each in points_of(stopping.result(history, ending))}

    verdict = stopping.verdict(history, ending, rules)
    assert len(history[-1].answered) > 2 or not verdict.startswith("PASS")

    reworded, same_ending = play(script, rules, "quite other words", order=True)
    assert [each.keys for each in reworded] == [each.keys for each in history]
    assert (same_ending, stopping.verdict(reworded, ending, rules)) == (ending, verdict)


def test_new_words_for_a_listed_problem_are_no_change():
    reworded = msgspec.structs.replace(held(), conclusions=merge([point(summary="other words")]))
    assert stopping.decide([held(), reworded], RULES) == "converged"
