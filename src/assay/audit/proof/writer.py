"""Asks a model for a harness, where Assay's own did not trip the canary."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

import msgspec
from pydantic import BaseModel, Field

from assay.agents.agent import Agent
from assay.agents.failures import AgentFailure
from assay.agents.session import Session
from assay.agents.tools import Tool
from assay.audit.proof.harness import Call, Harness
from assay.audit.proof.planning import fits_route, runtime_of
from assay.findings import Finding, Proof

_INSTRUCTIONS = Path(__file__).with_name("writer.md")
_TOOL_TURNS = 4


class Header(BaseModel):
    name: str
    value: str


class WrittenCall(BaseModel):
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    path: str = Field(pattern="^/", description="With its query string.")
    headers: list[Header]
    encoding: Literal["none", "form", "json", "text"]
    body: str


class Written(BaseModel):
    file: str
    function: str
    calls: list[WrittenCall] = Field(min_length=1, max_length=5)


class ModelWriter:
    """`files` are the audited ones, which alone may be loaded."""

    def __init__(self, session: Session, tools: Sequence[Tool], files: Collection[str]) -> None:
        self._session, self._files = session, files
        instructions = _INSTRUCTIONS.read_text(encoding="utf-8")
        self._agent = Agent(
            role="proof", instructions=instructions, output=Written, tools=tools, max_tool_turns=_TOOL_TURNS
        )

    def __call__(self, finding: Finding, last: Proof) -> Harness | None:
        """None if there is no valid answer, which leaves the finding to the judge."""
        start = self._session.settings.start
        if not finding.trace or not (runtime_of(finding.trace[0].file) or (start and finding.routes)):
            return None

        def check(written: Written) -> None:
            accept(written, finding, self._files, start)

        asking = self._agent.ask(self._session.client("verification"), _prompt(finding, last), check=check)
        try:
            return accept(self._session.run(asking).value, finding, self._files, start)
        except AgentFailure:
            return None


def accept(written: Written, finding: Finding, files: Collection[str], start: str | None) -> Harness:
    """Raises ValueError for a harness that enters anywhere but at the finding's own source."""
    source = finding.trace[0]
    if not finding.routes:
        if (written.file, written.function) != (source.file, source.function):
            raise ValueError(f"the harness must call {source.function} in {source.file}")
        calls = tuple(Call(arguments=_arguments(call.body)) for call in written.calls)
    else:
        calls = tuple(map(_request, written.calls))
        if written.function or not any(fits_route(calls[-1].path, route) for route in finding.routes):
            raise ValueError(f"the last call must be a request to {' or '.join(finding.routes)}, with no function")
        if start:
            return Harness(runtime="command", target=start, cases=(calls,))
    runtime = runtime_of(source.file)
    if runtime is None or written.file not in files or runtime_of(written.file) != runtime:
        raise ValueError(f"{written.file} is not an audited file in the language of {source.file}")
    return Harness(runtime=runtime, target=written.file, function=written.function, cases=(calls,))


def _arguments(body: str) -> list[object]:
    try:
        return msgspec.json.decode(body, type=list[object])
    except msgspec.DecodeError as error:
        raise ValueError(f"body must be a JSON list of arguments: {error}") from None


def _request(call: WrittenCall) -> Call:
    address = urlsplit(call.path)
    return Call(
        method=call.method,
        path=address.path,
        query=dict(parse_qsl(address.query, keep_blank_values=True)),
        headers={header.name: header.value for header in call.headers},
        form=dict(parse_qsl(call.body, keep_blank_values=True)) if call.encoding == "form" else {},
        json=json.loads(call.body) if call.encoding == "json" else None,
        text=call.body if call.encoding == "text" else "",
    )


def _prompt(finding: Finding, last: Proof) -> str:
    steps = (f"{step.file}:{step.line} in {step.function}, {step.note}:\n{step.code}" for step in finding.trace)
    parts = {
        "Finding": f"{finding.title}. {finding.message}",
        "Routes": "\n".join(finding.routes) or "None.",
        "Trace": "\n".join(steps),
        "How Assay's own harness ended": last.detail,
    }
    return "\n\n".join(f"# {heading}\n{text}" for heading, text in parts.items())
