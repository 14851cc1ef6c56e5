"""Puts a borderline decision to a model, with the rule's own input and output as the schemas."""

from __future__ import annotations

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from pydantic import create_model

from assay.agents.agent import Agent
from assay.agents.failures import AgentFailure
from assay.agents.session import Session

T = TypeVar("T", bound=msgspec.Struct)

_INSTRUCTIONS = Path(__file__).with_name("prompts") / "decision.md"
_MAX_OUTPUT = 4_096


def advise(session: Session, question: str, given: object, by_rule: T) -> T | None:
    """None if there is no valid answer, which leaves the rule's."""
    kind = type(by_rule)
    fields: dict[str, Any] = {field.name: (field.type, ...) for field in msgspec.structs.fields(kind)}
    agent = Agent(
        role="decision",
        instructions=_INSTRUCTIONS.read_text(encoding="utf-8"),
        output=create_model(kind.__name__, **fields),
        max_output=_MAX_OUTPUT,
    )
    facts, default = (msgspec.json.encode(each).decode() for each in (given, by_rule))
    prompt = f"# Decision\n{question}\n\n# Input\n{facts}\n\n# The rule's answer\n{default}"
    try:
        answer = session.run(agent.ask(session.client("analysis"), prompt))
    except AgentFailure:
        return None
    return msgspec.convert(answer.value.model_dump(), kind)
