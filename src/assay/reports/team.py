"""Team runs as text: for a terminal, and for MCP clients that show a model no structured content."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from assay.reports.escaping import inert
from assay.reports.terminal import count, page
from assay.team.results import ChildResult, Result

STYLES = {"pending": "dim", "running": "cyan", "completed": "green", "aborted": "yellow"}
"""Any other state is a failure."""


def render(result: Result) -> str:
    if result.kind == "goal" and result.summary:
        teams = (headline(team) for team in result.teams)
        return _page([result.summary[0].output["response"], "", *teams, headline(result)])
    return _page([headline(result), *filter(None, [result.note]), *_children(result), *_merged(result)])


def render_states(results: Sequence[Result], otherwise: str) -> str:
    lines = (line for result in results for line in (headline(result), *map(child_line, result.children)))
    return _page(lines if results else [otherwise])


def headline(result: Result) -> str:
    counts = f"{result.ok_count} of {len(result.children)} ok" + f", {result.failed_count} failed" * bool(
        result.failed_count
    )
    return f"{result.kind} {result.run_id}: {result.status}, {counts}, {count(result.cost_tokens, 'token')}"


def child_line(child: ChildResult) -> str:
    return f"{child.id:>3} {child.status:<10}  {child.label}"


def _children(result: Result) -> Iterator[str]:
    outputs = {each.child_id: each.output for each in result.summary}
    for child in result.children:
        yield from ("", child_line(child))
        fields = outputs.get(child.id) or {"reason": child.reason, "partial": child.partial}
        for key, value in fields.items():
            if key not in (result.merged or ()):
                yield from _field(key, value, " " * 4)


def _merged(result: Result) -> Iterator[str]:
    for key, points in (result.merged or {}).items():
        if points:
            yield ""
            yield from _field(key, [f"{point.text} [{', '.join(map(str, point.child_ids))}]" for point in points], "")


def _field(key: str, value: object, margin: str) -> Iterator[str]:
    """Later lines of a model's text are indented, so that none can pass for a line of ours."""
    if value not in ("", []):
        title = f"{key.replace('_', ' ')}:"
        lines = [title, *(f"- {item}" for item in value)] if isinstance(value, list) else [f"{title} {value}"]
        yield from (margin + line.replace("\n", f"\n{margin}  ") for line in lines)


def _page(lines: Iterable[str]) -> str:
    return page(inert(line.expandtabs(4)) for line in "\n".join(lines).split("\n"))
