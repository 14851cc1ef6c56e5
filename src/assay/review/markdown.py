"""A review as Markdown under flat YAML front matter. Whatever a model or a repository wrote stays text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import asdict

from assay.review.report import Conclusion, DriftMetrics, Objection, Point, Remark, Review, Round, Statement
from assay.review.wording import ENDINGS, flags, place

_FRONT_MATTER = (
    *("checkpoint", "mode", "rounds", "converged", "oscillation", "overridden_by_user", "degraded", "verdict"),
    *("timestamp", "context", "agents", "change_id", "drift_terminated", "drift_check_skipped", "drift_warning"),
    "complete",
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=//)|(?<=www)\.")


def render(review: Review) -> str:
    rounds = [each for each in review.history if not each.void]
    withdrawals = (
        f"- Round {each.number}, {_point(gone.point)} Withdrawn by {_text(', '.join(gone.by))}: {_text(gone.reason)}"
        for each in rounds
        for gone in each.withdrawals
    )
    listed = (line for each in review.conclusions for line in _conclusion(each, review))
    return _page(
        review,
        {"is_refocus": bool(rounds) and rounds[-1].is_refocus},
        f"{review.checkpoint}: {review.context}",
        {
            "Verdict": [f"**{review.verdict}**. {ENDINGS[review.ending]}"],
            "Incomplete": _bullets(review.incomplete_reasons),
            "Conclusions": list(listed) or ["None."],
            "Objections": map(_objection, review.objections),
            "Proposed amendment": _bullets(review.amendment),
            "Withdrawn": withdrawals,
            "Rounds": _rounds(review.history),
            "drift_metrics": _drift(review.drift_metrics),
            "Notes": _bullets(review.notes),
        },
    )


def render_agent(review: Review, held: Round, role: str) -> str:
    """What one agent said in one round. The verdict in its front matter is the whole review's."""
    fields = {
        "rounds": held.number,
        "agents": [role],
        "drift_check_skipped": held.drift_check_skipped,
        "drift_warning": held.drift_warning,
        "is_refocus": held.is_refocus,
    }
    said = {
        f"Step {each.step}, part {each.part + 1}": _statement(each) for each in held.statements if each.role == role
    }
    return _page(review, fields, f"{role}, round {held.number}: {review.context}", said)


def _page(review: Review, own: dict[str, object], title: str, sections: Mapping[str, Iterable[str]]) -> str:
    fields = {name: getattr(review, name) for name in _FRONT_MATTER} | own
    front = (f"{name}: {_scalar(value)}" for name, value in fields.items())
    bodies = {heading: "\n".join(lines) for heading, lines in sections.items()}
    parts = (f"## {heading}\n\n{body}" for heading, body in bodies.items() if body)
    return "\n\n".join(["\n".join(["---", *front, "---"]), f"# {_text(title)}", *parts]) + "\n"


def _scalar(value: object) -> str:
    """JSON is YAML on one line."""
    return json.dumps(_printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def _conclusion(conclusion: Conclusion, review: Review) -> Iterator[str]:
    marks = ", ".join([conclusion.type, conclusion.category, *flags(conclusion, review)])
    yield f"- **{conclusion.severity}** {_text(conclusion.scope)} (`{conclusion.id}`: {marks})"
    for point in conclusion.variants:
        yield f"  - {_point(point)} Found by {_text(', '.join(point.found_by))}."
        yield from (f"    - Contested by {_text(reason)}" for reason in point.contested)


def _point(point: Point) -> str:
    stance = "" if point.stance == "objects" else " endorsement"
    fix = f" Fix: {point.fix}" if point.fix else ""
    return _text(f"{point.id} {point.severity}{stance}, {place(point)}: {point.summary}{fix}".lstrip())


def _objection(objection: Objection) -> str:
    against = f"against {objection.target}" if objection.target else f"missed in {place(objection)}"
    head = f"{objection.id} {objection.status}, {objection.severity}, {against}, by {objection.raised_by}".lstrip()
    return "\n".join(
        [f"- {_text(f'{head}: {objection.point}')}", *(f"  {_remark(each)}" for each in objection.remarks)]
    )


def _remark(remark: Remark, verb: str = "on") -> str:
    status = f" ({remark.status})" if remark.status else ""
    return "- " + _text(f"{remark.by} {verb} {remark.about}{status}: {remark.text}")


def _statement(statement: Statement) -> list[str]:
    lines = [f"- Vote: {statement.vote}"] if statement.vote else []
    lines += (f"- Raises {_point(point)}" for point in statement.raised)
    lines += _bullets([f"Keeps {', '.join(statement.kept)}"] if statement.kept else [])
    lines += (_remark(each, "withdraws") for each in statement.withdrawn)
    lines += _bullets(f"One problem: {', '.join(group)}" for group in statement.same)
    lines += map(_objection, statement.objections)
    lines += map(_remark, statement.remarks)
    return lines or ["Nothing to add."]


def _rounds(history: Sequence[Round]) -> Iterator[str]:
    if history:
        yield "| Round | Votes | Added | Removed | Skipped | Seconds | Tokens |"
        yield "|---|---|---|---|---|---|---|"
    for each in history:
        cells = (
            f"{each.number}{' (refocus)' * each.is_refocus}{' (void)' * each.void}",
            ", ".join(f"{role} {vote}" for role, vote in each.votes.items()),
            ", ".join(each.added),
            ", ".join(each.removed),
            "; ".join(f"{role}: {cause}" for role, cause in each.skipped.items()),
            f"{each.seconds:.1f}",
            f"{each.tokens:,}",
        )
        yield f"| {' | '.join(map(_text, cells))} |"


def _drift(metrics: DriftMetrics) -> Iterator[str]:
    yield f"- enabled: {_scalar(metrics.enabled)}"
    yield f"- drift_anchor_missing: {_scalar(metrics.drift_anchor_missing)}"
    yield f"- drift_ratio: {', '.join('null' if each is None else f'{each:.2f}' for each in metrics.ratios)}"
    for name, value in asdict(metrics.anchor).items() if metrics.anchor else ():
        yield f"- {name}: {_text(value if isinstance(value, str) else '; '.join(value))}"


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {_text(text)}" for text in texts]


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _printable(text))


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
