"""Holds the rounds: asks the reviewers, takes their answers into the ledger, and has the drift checked."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from assay.agents.session import Session
from assay.events import Progress
from assay.review.answers import Labels, Speaker
from assay.review.briefing import DRIFT_CHECKER, Briefing, describe_objection, describe_point, drift_prompt
from assay.review.conclusions import merge
from assay.review.ledger import Ledger
from assay.review.plan import Plan
from assay.review.report import Anchor, Conclusion, Round, Statement, Step, Topic, Vote
from assay.team.fanout import Child, fan_out

REVIEWER_MODEL, CHECKER_MODEL = "analysis", "verification"
DRIFT_SECONDS = 60
_ITEMS_A_CHECK = 40


@dataclass
class _Sitting:
    number: int
    is_refocus: bool
    statements: list[Statement] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)


class Panel:
    """Each prompt is made from earlier answers alone, so a second run replays the stored ones."""

    def __init__(self, plan: Plan, briefing: Briefing, session: Session, ledger: Ledger) -> None:
        self._plan, self._briefing, self._session, self._ledger = plan, briefing, session, ledger
        self.labels: dict[str, Topic] = {}
        self._listed: tuple[Conclusion, ...] = ()
        parallel = min(session.settings.concurrency or plan.policy.max_parallel, plan.policy.hard_cap)
        # The cap spares a provider, and waiting tasks load none.
        self._parallel = session.concurrency if session.has_tasks else parallel

    async def hold(self, number: int, *, is_refocus: bool) -> Round:
        plan, ledger, sitting = self._plan, self._ledger, _Sitting(number, is_refocus)
        started, tokens, withdrawn = time.perf_counter(), self._session.budget.usage.tokens, len(ledger.withdrawals)
        votes = await (self._challenge if plan.rules.mode == "challenge" else self._converge)(sitting)
        anchor = plan.anchor if plan.guards_drift and sitting.statements else None
        ratio = await self._drift_ratio(anchor) if anchor else None
        before, self._listed = self._listed, merge(ledger.points.values())
        old, new = ({each.id: None for each in listed} for listed in (before, self._listed))
        return Round(
            number=number,
            void=not sitting.statements,
            is_refocus=is_refocus,
            answered=tuple(role for role in plan.team.members if role not in sitting.skipped and sitting.statements),
            skipped=sitting.skipped,
            incomplete=bool(sitting.skipped),
            votes=votes,
            conclusions=self._listed,
            objections=tuple(ledger.objections.values()),
            withdrawals=tuple(ledger.withdrawals[withdrawn:]),
            added=tuple(name for name in new if name not in old),
            removed=tuple(name for name in old if name not in new),
            drift_ratio=ratio,
            drift_check_skipped=plan.guards_drift and bool(sitting.statements) and ratio is None,
            drift_warning=plan.rules.mode == "challenge" and plan.rules.warns(ratio),
            statements=tuple(sitting.statements),
            seconds=round(time.perf_counter() - started, 3),
            tokens=self._session.budget.usage.tokens - tokens,
        )

    async def _converge(self, sitting: _Sitting) -> dict[str, Vote]:
        statements = await self._ask(sitting, "review", self._plan.team.members)
        self._revise(sitting, statements)
        doubters = {statement.role for statement in statements if statement.vote != "PASS"}
        return {statement.role: "REVISE" if statement.role in doubters else "PASS" for statement in statements}

    async def _challenge(self, sitting: _Sitting) -> dict[str, Vote]:
        """Only the challengers vote, by the objections that they leave open."""
        team, ledger = self._plan.team, self._ledger
        self._revise(sitting, await self._ask(sitting, "propose", team.discussion))
        ledger.object(await self._ask(sitting, "object", team.challenge))
        if parts := sorted({objection.part for objection in ledger.open_objections()}):
            revisions = await self._ask(sitting, "revise", team.members, parts)
            self._revise(sitting, revisions)
            ledger.debate(revisions, sitting.number)
            ledger.debate(await self._ask(sitting, "rule", team.challenge, parts), sitting.number)
        vote: Vote = "REVISE" if ledger.open_objections() else "PASS"
        return {role: vote for role in team.challenge if role not in sitting.skipped}

    def _revise(self, sitting: _Sitting, statements: Sequence[Statement]) -> None:
        # A refocus asks for what is off-topic to go, but a critical problem is reported wherever it lies.
        protected = {
            point.id
            for point in self._ledger.points.values()
            if sitting.is_refocus and point.severity == "critical" and self.labels.get(point.id) == "off-topic"
        }
        self._ledger.revise(statements, sitting.number, protected)

    async def _ask(
        self, sitting: _Sitting, step: Step, roles: Sequence[str], parts: Sequence[int] = ()
    ) -> list[Statement]:
        briefing, client = self._briefing, self._session.client(REVIEWER_MODEL)
        place = partial(self._plan.subject.scope, is_file=briefing.files.can_read)
        speakers = [Speaker(role, step, part, place) for part in parts or range(len(briefing.parts)) for role in roles]
        done = 0

        async def ask(speaker: Speaker) -> Statement:
            prompt = briefing.prompt(
                step, speaker.part, self._ledger, self.labels, first=sitting.number == 1, refocus=sitting.is_refocus
            )
            answer = await briefing.agents[speaker.role, step].ask(client, prompt, vote=sitting.number)
            statement: Statement = answer.value.statement(speaker)
            return statement

        def count(child: Child[Statement]) -> None:
            nonlocal done
            done += child.state != "running"
            self._session.notify(Progress("analysis", done, len(speakers)))

        outcome = await fan_out(
            [partial(ask, speaker) for speaker in speakers],
            concurrency=self._parallel,
            task_timeout=self._plan.policy.agent_timeout,
            on_change=count,
        )
        for speaker, child in zip(speakers, outcome.children, strict=True):
            if not child.ok:
                sitting.skipped.setdefault(speaker.role, child.reason)
        statements = [child.value for child in outcome.children if child.value]
        sitting.statements += statements
        return statements

    async def _drift_ratio(self, anchor: Anchor) -> float | None:
        """None if the check failed. An item's words and the anchor never change, so it is labelled only once."""
        items = {point.id: describe_point(point, {}) for point in self._ledger.points.values()}
        items |= {each.id: describe_objection(each) for each in self._ledger.open_objections()}
        fresh = [name for name in items if name not in self.labels]

        async def label(names: list[str]) -> None:
            def check(answer: Labels) -> None:
                if missing := sorted(set(names) - {each.id for each in answer.labels}):
                    raise ValueError(f"there is no label for {', '.join(missing)}")

            prompt = drift_prompt(anchor, (items[name] for name in names))
            answer = await DRIFT_CHECKER.ask(self._session.client(CHECKER_MODEL), prompt, check=check)
            self.labels |= {each.id: each.topic for each in answer.value.labels if each.id in names}

        checks = [
            partial(label, fresh[start : start + _ITEMS_A_CHECK]) for start in range(0, len(fresh), _ITEMS_A_CHECK)
        ]
        seconds = max(DRIFT_SECONDS, self._session.settings.request_timeout or 0)
        outcome = await fan_out(checks, concurrency=self._parallel, task_timeout=seconds)
        if not all(child.ok for child in outcome.children):
            return None
        return sum(self.labels[name] == "off-topic" for name in items) / max(len(items), 1)
