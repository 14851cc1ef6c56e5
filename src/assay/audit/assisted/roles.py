"""An agent of the audit, with the code that it sees and the prompts that it is given."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from assay import catalog
from assay.agents.agent import Agent
from assay.agents.choice import ModelChoice
from assay.agents.flows import FlowTools
from assay.audit.assisted.batches import Batch, Question, batches
from assay.audit.assisted.known import known
from assay.audit.assisted.slices import Slicer
from assay.audit.classes import weakness_of
from assay.engine.facts import EntryPoint
from assay.findings import SEVERITIES, Finding

_PROMPTS = Path(__file__).with_name("prompts")
_TOOL_TURNS = 2
"""Each turn sends the whole batch again."""
_ROOM, _HOST_ROOM = 16_000, 28_000
_REPLY_ROOM, _HOST_REPLY_ROOM = 6_000, 12_000
_REASONING_TOKENS = 4_096
_SMALL_WINDOW = 16_000
_MAX_ROUTES = 60


def class_list(choice: ModelChoice) -> str:
    """A model with a small window makes do with the names, which are in its schema."""
    if choice.window < _SMALL_WINDOW:
        return "\nThe schema names them."
    kinds = map(catalog.weakness, catalog.ids())
    return "".join(f"\n- {kind.id} (CWE-{kind.cwe}, usually {kind.severity}): {kind.summary}" for kind in kinds)


class Role:
    """`room` is the tokens that a batch's code and questions may take, and `most_output` a first reply to it."""

    def __init__(
        self,
        name: str,
        choice: ModelChoice,
        output: type[BaseModel],
        slicer: Slicer,
        flows: FlowTools,
        routes: Sequence[EntryPoint],
        budget: int,
        appendix: str = "",
    ) -> None:
        self.name, self.choice, self.slicer = name, choice, slicer
        # With neither a path nor a guard, a row would give nothing to compare a handler with.
        self._routes = [entry for entry in routes if entry.route or entry.authentication]
        self.agent: Agent[Any] = Agent(
            role=name,
            instructions=(_PROMPTS / f"{name}.md").read_text(encoding="utf-8") + appendix,
            output=output,
            tools=(*slicer.code.files.tools, *flows.tools),
            max_tool_turns=_TOOL_TURNS,
        )
        # A call reserves several times what it spends, so a small budget can pay for small batches only.
        affordable = max(budget // 20, 1_500)
        fitting = int(self.agent.prompt_room(choice) * 0.8)
        self.room = max(min(_HOST_ROOM if choice.is_host else _ROOM, affordable, fitting), 300)
        wanted = _HOST_REPLY_ROOM if choice.is_host else _REPLY_ROOM
        self._reply_room = min(wanted, choice.output_limit(2 * wanted) // 2)
        self.most_output = choice.output_limit(2 * self._reply_room + _REASONING_TOKENS)

    def batches(self, questions: Iterable[Question], attempt: int = 1) -> list[Batch]:
        """Later attempts are smaller, since a model that drops rulings or is cut off was asked too much."""
        return batches(questions, self.slicer, self.room // attempt, self._reply_room // attempt)

    def agent_for(self, batch: Batch, attempt: int) -> Agent[Any]:
        """Reasoning counts against the output limit, and may be what used it up in an earlier attempt."""
        return replace(self.agent, max_output=2 * batch.reply_tokens + attempt * _REASONING_TOKENS)

    def prompt(self, batch: Batch, findings: Iterable[Finding]) -> str:
        """`findings` are all that the run has so far."""
        rules = sorted({question.rule for question in batch.questions if question.rule})
        numbered = (f"{number}. {question.text}" for number, question in enumerate(batch.questions, 1))
        parts = {
            "Route table": "\n".join(self._route_table(batch)),
            "Code": self.slicer.render(frozenset(batch.lines)),
            "Checklists": "\n".join(map(_checklist, rules)),
            "Already reported": "\n".join(known(findings, batch, self.slicer.code, self.room)) or "Nothing else.",
            "To rule on": "\n".join(numbered),
        }
        return "\n\n".join(f"# {title}\n{body}" for title, body in parts.items() if body)

    def _route_table(self, batch: Batch) -> Iterator[str]:
        files = {file for file, _ in batch.lines}
        if not any(entry.file in files for entry in self._routes):
            return
        limit = min(_MAX_ROUTES, self.room // 200)
        asked = {(question.file, question.line) for question in batch.asked}
        handlers = {self.slicer.graph.at(*place) for place in asked} - {None}
        served = {route for question in batch.asked for route in question.routes}

        def distance(entry: EntryPoint) -> tuple[bool, ...]:
            """The routes that are ruled on come first, then those that lead there, that are shown, or are near."""
            place = entry.file, entry.line
            is_asked = place in asked or self.slicer.graph.at(*place) in handlers
            leads_there = f"{entry.method} {entry.route}" in served
            return not is_asked, not leads_there, place not in batch.lines, entry.file not in files

        # A handler that is itself a candidate has its row among the questions.
        texts = "\n".join(question.text for question in batch.questions)
        groups: dict[str, list[str]] = {}
        for entry in sorted(self._routes, key=distance)[:limit]:
            if f"{describe_route(entry)}." not in texts:
                groups.setdefault(f"{entry.file}, {_guards(entry)}:", []).append(f"- {_mapping(entry)} ({entry.line})")
        for heading, rows in groups.items():
            yield from (heading, *rows)
        if len(self._routes) > limit:
            yield f"and {len(self._routes) - limit:,} more"


def describe_route(entry: EntryPoint) -> str:
    return f"{_mapping(entry)} ({entry.file}:{entry.line}), {_guards(entry)}"


def _mapping(entry: EntryPoint) -> str:
    return f"{entry.method} {entry.route or '(path not known)'} -> {entry.handler}"


def _guards(entry: EntryPoint) -> str:
    return f"guarded by {', '.join(entry.authentication)}" if entry.authentication else "no guard seen"


def _checklist(rule: str) -> str:
    kind = weakness_of(rule)
    criteria = (f"{level}: {kind.criteria[level]}" for level in reversed(SEVERITIES) if level in kind.criteria)
    return f"- {kind.id} (CWE-{kind.cwe}): {kind.summary} {' '.join(kind.checklist)}\n  {' '.join(criteria)}"
