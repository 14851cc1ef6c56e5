"""What `assay explain` prints: how each candidate on a line ended, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.audit.classes import weakness_of
from assay.audit.report import Candidate, Status
from assay.reports import frames, wording
from assay.reports.terminal import Terminal, page

_COLORS: dict[Status, str] = {"reported": "red", "safe": "green", "unreviewed": "yellow"}
_TEXT_LABELS = {"sink": "code", "check": "code", "claim": "code", "entry-point": "route", "file": "language"}


def render(candidates: Iterable[Candidate], *, color: bool = False, width: int = 100) -> str:
    terminal = Terminal(color=color, width=width)
    return "\n".join(page(_candidate(candidate, terminal)) for candidate in candidates)


def _candidate(candidate: Candidate, terminal: Terminal) -> Iterator[str]:
    color = _COLORS[candidate.status]
    if candidate.rule:
        weakness = weakness_of(candidate.rule)
        title, detail = weakness.title, f"CWE-{weakness.cwe}"
    else:
        title, detail = candidate.kind.replace("-", " ").capitalize(), ""
    yield terminal.heading(candidate.status, color, title, detail)
    yield terminal.link(wording.position(candidate))
    if candidate.trace:
        yield ""
        yield from frames.draw(candidate.trace, terminal, f"bold {color}")
    else:
        yield from terminal.field(_TEXT_LABELS[candidate.kind], candidate.text)
    yield from terminal.field("why", candidate.reason)
    reachability = f"reachability {candidate.reachability}" if candidate.reachability else ""
    yield from terminal.field("", " · ".join(filter(None, [reachability, candidate.rule, candidate.id])), "dim")
