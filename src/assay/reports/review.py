"""A review for the terminal: the list to act on, then how it ended."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from assay.events import RoundEnded
from assay.reports import json
from assay.reports.terminal import Terminal, count, page
from assay.reports.usage import describe
from assay.review import markdown
from assay.review.conclusions import gravity
from assay.review.report import Objection, Point, Review
from assay.review.wording import ENDINGS, flags, place

FORMATS = ("text", "json", "md")
# assay: ignore[hardcoded-secret] PASS is a verdict
_COLORS = {"critical": "red", "major": "yellow", "minor": "blue", "FAIL": "red", "PASS": "green", "SKIPPED": "blue"}


def render(review: Review, format: str, *, color: bool = False, width: int = 100) -> str:
    """The review in one of `FORMATS`."""
    if format != "text":
        return json.render(review) if format == "json" else markdown.render(review)
    terminal = Terminal(color=color, width=width)
    return page([*_items(review, terminal), *_summary(review, terminal)])


def describe_round(ended: RoundEnded) -> str:
    listed = f"{count(ended.conclusions, 'conclusion')} (+{ended.added}, -{ended.removed})"
    parts = [
        "no answer, so it does not count" if ended.void else listed,
        count(ended.open_objections, "open objection") if ended.open_objections else "",
        ", ".join(f"{role} {vote}" for role, vote in ended.votes.items()),
        f"{ended.drift_ratio:.0%} off-topic" if ended.drift_ratio else "",
        *(f"{role} skipped: {cause}" for role, cause in ended.skipped.items()),
    ]
    return f"round {ended.number}{' (refocus)' * ended.is_refocus}: {'; '.join(filter(None, parts))}"


def render_standstill(review: Review, *, color: bool, width: int) -> str:
    """For the person who must decide what follows: the last list, each round's changes, and what kept moving."""
    terminal = Terminal(color=color, width=width)
    names = {
        each.id: f"{each.severity} {each.category} in {each.scope}"
        for held in review.history
        for each in held.conclusions
    }
    lines = list(_items(review, terminal))
    for held in review.history:
        moves = [*(f"+ {names[name]}" for name in held.added), *(f"- {names[name]}" for name in held.removed)]
        lines += terminal.field(f"round {held.number}", "; ".join(moves) or "no change")
    later = Counter(name for held in review.history[1:] for name in (*held.added, *held.removed))
    moving = [names[name] for name, _ in later.most_common()]
    votes = [f"{role} votes REVISE" for role, vote in review.history[-1].votes.items() if vote != "PASS"]
    return page([*lines, *terminal.field("unsettled", "; ".join([*moving, *votes]) or "too few reviewers answered")])


def _items(review: Review, terminal: Terminal) -> Iterator[str]:
    listed = [(point, each) for each in review.conclusions for point in each.variants]
    for point, conclusion in sorted(listed, key=lambda pair: gravity(pair[0])):
        if point.stance == "objects" or conclusion.conflicted:
            marks = [point.category, *["endorsed"] * (point.stance == "endorses"), *flags(conclusion, review)]
            yield from _item(point, point.summary, f"{', '.join(marks)}; {', '.join(point.found_by)}", terminal)
            for reason in point.contested:
                yield from terminal.field("contested", reason)
            yield ""
    for objection in review.objections:
        if objection.status == "new":
            yield from _item(objection, objection.point, f"open objection; {objection.raised_by}", terminal)
            yield ""


def _item(item: Point | Objection, text: str, detail: str, terminal: Terminal) -> Iterator[str]:
    yield terminal.heading(item.severity, _COLORS[item.severity], place(item), detail)
    yield from terminal.field("", text)
    yield from terminal.field("fix", item.fix)


def _summary(review: Review, terminal: Terminal) -> Iterator[str]:
    advisory = " It does not block at this checkpoint." if review.verdict == "FAIL" and not review.blocking else ""
    style = f"bold {_COLORS.get(review.verdict, 'yellow')}"
    yield from terminal.field("verdict", f"{review.verdict}. {ENDINGS[review.ending]}{advisory}", style)
    fields = [("incomplete", reason) for reason in review.incomplete_reasons]
    fields += [("append", sentence) for sentence in review.amendment]
    if review.history:
        team = f"{count(review.rounds, 'round')} of {review.mode} by {', '.join(review.agents)}"
        fields += [("subject", review.context), ("rounds", team), ("spent", describe(review.usage))]
        if review.complete:
            fields += [("skipped", f"{role}: {cause}") for role, cause in review.history[-1].skipped.items()]
    if review.drift_metrics.drift_anchor_missing:
        fields.append(("drift", "Not checked: there is no Why or Goal section, and no --title."))
    elif review.drift_check_skipped:
        fields.append(("drift", "A check failed, and was skipped."))
    if review.drift_warning:
        fields.append(("drift", "Part of the discussion was off-topic."))
    fields += [("note", note) for note in review.notes]
    for label, text in fields:
        yield from terminal.field(label, text)
    if review.reports:
        yield terminal.link(review.reports[-1])
