"""A scorecard for a terminal: the long lists first, so that the figures stay on the screen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.reports import usage
from assay.reports.escaping import inert
from assay.reports.terminal import LABEL_WIDTH, Terminal, count, page
from assay.scoreboard.metrics import Accuracy
from assay.scoreboard.outcomes import Outcome, classes_of
from assay.scoreboard.scorecard import F1_TOLERANCE, Scorecard

_COLORS = {"miss": "red", "extra": "yellow", "unlabelled": "blue"}


def render(card: Scorecard, *, color: bool, width: int) -> str:
    terminal = Terminal(color=color, width=width)
    sections = {
        "Misses and extras" if card.overall else "Findings": _outcomes(card.outcomes, terminal),
        "New since the baseline": _outcomes(card.comparison.appeared if card.comparison else (), terminal),
        "Gone since the baseline": _outcomes(card.comparison.disappeared if card.comparison else (), terminal),
        "Classes": _classes(card, terminal),
        "Calibration": _calibration(card, terminal),
        card.suite: _summary(card, terminal),
    }
    bodies = {title: list(lines) for title, lines in sections.items()}
    return "\n".join(page([terminal.rule(title), *lines]) for title, lines in bodies.items() if lines)


def _outcomes(outcomes: Iterable[Outcome], terminal: Terminal) -> Iterator[str]:
    faults = (outcome for outcome in outcomes if outcome.kind != "hit")
    for outcome in sorted(faults, key=lambda each: (each.kind, each.cwe, each.target, each.file, each.line)):
        kind = terminal.paint(f"{outcome.kind:>{LABEL_WIDTH}}", _COLORS[outcome.kind])
        place = f"{outcome.file}:{outcome.line}" if outcome.line else outcome.file
        yield f"{kind}  CWE-{outcome.cwe:<5}{terminal.paint(outcome.target, 'dim')} {inert(place)}"


def _classes(card: Scorecard, terminal: Terminal) -> Iterator[str]:
    if card.overall:
        yield terminal.paint(_row("", "hits", "extras", "misses", "precision", "recall", "F1", "F3"), "dim")
        for cwe, accuracy in card.by_cwe.items():
            yield f"{_accuracy(f'CWE-{cwe}', accuracy)}  {', '.join(classes_of(cwe))}".rstrip()
        yield terminal.paint(_accuracy("overall", card.overall), "bold")


def _accuracy(name: str, of: Accuracy) -> str:
    return _row(name, of.tp, of.fp, of.fn, of.precision, of.recall, of.f1, of.f3)


def _calibration(card: Scorecard, terminal: Terminal) -> Iterator[str]:
    if card.calibration:
        yield terminal.paint(_row("confidence", "findings", "claimed", "precision"), "dim")
        for band in card.calibration:
            yield _row(f"{band.low}-{band.high}", band.findings, band.confidence, band.precision)


def _row(name: str, *cells: object) -> str:
    return f"{name:>{LABEL_WIDTH}}" + "".join(f"{cell:>10}" for cell in cells)


def _summary(card: Scorecard, terminal: Terminal) -> Iterator[str]:
    cost = card.cost
    yield from terminal.field("figures", " ".join(f"{key}={value}" for key, value in card.headline().items()), "bold")
    if card.comparison:
        changes = " ".join(f"{key}={change:+}" for key, change in card.comparison.changes.items() if change)
        yield from terminal.field("change", changes or "none")
    if agreement := card.severity_agreement:
        rates = f"{agreement.exact}% exact, {agreement.within_one}% within one level"
        yield from terminal.field("severity", f"{rates}, of {count(agreement.compared, 'hit')}")
    yield from terminal.field(
        "sinks", f"{cost.sinks_covered:,} of {cost.sinks_found:,} ruled on ({card.sink_coverage}%)"
    )
    yield from terminal.field("usage", usage.describe(cost.usage))
    yield from terminal.field("time", f"{cost.seconds:.1f} s for {count(cost.audits, 'audit')}")
    if card.comparison:
        changes = " ".join(f"{key}={change:+}" for key, change in card.comparison.cost_changes.items() if change)
        yield from terminal.field("change", changes or "none")
    for label, causes in (("incomplete", cost.incomplete), ("failed", cost.failed)):
        for cause in causes:
            yield from terminal.field(label, cause, label_style="bold red")
    if card.comparison and card.comparison.regressed:
        fall = f"F1 fell by {-card.comparison.changes['f1']} points, more than the {F1_TOLERANCE} allowed."
        yield terminal.heading("regressed", "red", fall)
