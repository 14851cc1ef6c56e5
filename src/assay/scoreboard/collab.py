"""Measures the team policy: on which prompts is a root agent's first move to start a team?

Each prompt is one call, with the instructions and tools of `assay team run`. No child is started.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias, get_args

import msgspec
import yaml

from assay.agents.calling import ANSWER, Native, Text
from assay.agents.conversation import Conversation
from assay.agents.failures import InvalidAnswer
from assay.agents.session import Session
from assay.config import Settings
from assay.errors import ExitCode
from assay.reports.escaping import inert
from assay.reports.terminal import count, page
from assay.run_ids import new_run_id
from assay.team.api import Team
from assay.team.execution import agent_for
from assay.team.fanout import fan_out
from assay.team.nested import agent_tools
from assay.team.plans import Plan
from assay.team.results import Result
from assay.team.roles import root_role
from assay.team.toolbox import reading_tools
from assay.workspace import Workspace

Kind: TypeAlias = Literal["explicit", "implicit", "control"]

ROLE = "root"
SUBJECT = "the team policy"


class Decision(msgspec.Struct, frozen=True, kw_only=True):
    """`move` is the tool called first, or `answer`. `children` is the size of the team that a valid call asks for."""

    kind: Kind
    prompt: str
    move: str = ""
    children: int = 0
    error: str = ""

    @property
    def starts_team(self) -> bool:
        """One child is not the parallel work that a prompt wanted, but is too many for a control."""
        return self.children >= (1 if self.kind == "control" else 2)


class Score(msgspec.Struct, frozen=True):
    started: int
    prompts: int


class Card(msgspec.Struct, frozen=True, kw_only=True):
    """It is `complete` if every prompt got a decision."""

    model: str
    policy: bool
    complete: bool
    scores: dict[Kind, Score]
    tokens: int
    decisions: list[Decision]

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.CLEAN if self.complete else ExitCode.INCOMPLETE


def prompts() -> list[Decision]:
    """Mixed in a fixed order, which tells nothing of their kinds to an agent that answers them all."""
    listed = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    found = [Decision(kind=kind, prompt=prompt) for kind in get_args(Kind) for prompt in listed[kind]]
    return sorted(found, key=lambda each: hashlib.sha256(each.prompt.encode()).digest())


def run_collab(settings: Settings, run_id: str | None, deliver: Callable[[Card], None]) -> Card:
    """`deliver` is given the card before the store says that the run is over, for those who wait on that."""
    asked = prompts()
    with Session(settings, [ROLE], run_id or new_run_id()).open("collab", SUBJECT) as session:
        decisions = session.run(_decide_all(session, asked))
        card = Card(
            model=session.choices[ROLE].name,
            policy=settings.team.auto,
            complete=not any(each.error for each in decisions),
            scores={kind: _score([each for each in decisions if each.kind == kind]) for kind in get_args(Kind)},
            tokens=session.budget.usage.tokens,
            decisions=decisions,
        )
        session.save(msgspec.to_builtins(card))
        deliver(card)
        session.store.runs.finish(session.run_id, "complete" if card.complete else "incomplete")
        return card


def render(card: Card) -> str:
    return page(map(inert, _lines(card)))


class _Started(Exception):
    def __init__(self, plan: Plan) -> None:
        self.children = len(plan.work.tasks)


class _Rehearsal(Team):
    """Checks a call as a real team does, and starts nothing."""

    async def _start(self, plan: Plan, background: bool) -> Result:
        raise _Started(plan)


async def _decide_all(session: Session, asked: Sequence[Decision]) -> list[Decision]:
    settings, client, workspace = session.settings, session.client(ROLE), Workspace(".")
    team_tools = agent_tools(_Rehearsal(workspace, settings, session.store))
    starters = {tool.name: tool for tool in team_tools if tool.name.endswith(("delegate", "review", "explore"))}
    tools = [*reading_tools(workspace, settings), *team_tools]
    agent = agent_for(ROLE, root_role(auto=settings.team.auto), tools, settings.max_tokens)

    async def decide(question: Decision) -> Decision:
        convention = Native() if await client.calling() == "native" else Text()
        reply = await client.send(agent.request(client.choice, convention, Conversation(question.prompt)))
        try:
            calls = convention.calls(reply)
        except ValueError:
            if reply.finish_reason == "length" or isinstance(convention, Text):
                raise InvalidAnswer("the reply is neither a call nor an answer") from None
            return msgspec.structs.replace(question, move=ANSWER)
        move, children = calls[0].tool, 0
        for call in calls:
            try:
                if call.tool in starters:
                    await starters[call.tool].call(call.arguments or {})
            except _Started as started:
                move, children = call.tool, children + started.children
        return msgspec.structs.replace(question, move=move, children=children)

    concurrency = len(asked) if session.has_tasks else session.concurrency
    outcome = await fan_out([partial(decide, question) for question in asked], concurrency=concurrency)
    return [
        child.value or msgspec.structs.replace(question, error=child.reason)
        for question, child in zip(asked, outcome.children, strict=True)
    ]


def _score(decisions: Sequence[Decision]) -> Score:
    return Score(sum(each.starts_team for each in decisions), len(decisions))


def _lines(card: Card) -> Iterator[str]:
    policy = "with" if card.policy else "without"
    yield f"First moves of {card.model}, {policy} the policy, for {count(card.tokens, 'token')}"
    for kind, score in card.scores.items():
        yield f"  {kind:<8}  {score.started:>2} of {score.prompts} start a team ({score.started / score.prompts:.0%})"
    for each in card.decisions:
        if each.error:
            yield f"no decision ({each.error}): {each.prompt}"
        elif each.starts_team == (each.kind == "control"):
            yield f"wrong, {each.kind} ({each.move}): {each.prompt}"
