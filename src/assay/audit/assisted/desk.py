"""Gets rulings from an agent: from memory where it can, and in batches where it must."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from assay.agents.agent import SecondLook
from assay.agents.failures import AgentFailure, BudgetSpent, Truncated
from assay.agents.memory import Memory
from assay.agents.session import Session
from assay.agents.tools import Read
from assay.audit.assisted.answers import Ruling
from assay.audit.assisted.batches import Batch, Question
from assay.audit.assisted.roles import Role
from assay.events import Progress, Stage
from assay.team.fanout import fan_out

R = TypeVar("R", bound=Ruling)

_RULINGS = re.compile(r'"rulings"\s*:\s*(?=\[)')
_OMITTED = "the model left it out of its answer"
_AMEND = (
    "Your rulings are kept, but for these points. Answer with only the rulings that you want to replace, each one "
    "whole, or with an empty list of rulings."
)
_UNFOUNDED = "the model cited code that is not in the project"


@dataclass
class Round(Generic[R]):
    """One pass or vote over some questions. It fills as answers arrive, so an interruption loses none.

    `rulings` holds all that were given. `setbacks` says why each other question, or one whose ruling is not sound, is
    still open.
    """

    questions: Sequence[Question]
    vote: int = 0
    attempt: int = 1
    rulings: dict[str, R] = field(default_factory=dict)
    setbacks: dict[str, str] = field(default_factory=dict)
    files_read: set[str] = field(default_factory=set)

    def is_settled(self, key: str) -> bool:
        return key in self.rulings and key not in self.setbacks


class Desk(Generic[R]):
    """Only a ruling that `is_sound` is remembered. While `may_spend` is false, no batch is started.

    `remarks` gives what will not count in a ruling, beyond quotes that are not in the code. A coding agent is told
    both, once for each batch, and sends only the rulings that it corrects.
    """

    def __init__(
        self,
        session: Session,
        role: Role,
        stage: Stage,
        ruling: type[R],
        prompt: Callable[[Batch], str],
        is_sound: Callable[[Question, R], bool],
        may_spend: Callable[[], bool] = lambda: True,
        remarks: Callable[[Question, R], Iterable[str]] = lambda question, ruling: (),
    ) -> None:
        self._session, self._role, self._stage, self._ruling = session, role, stage, ruling
        self._prompt, self._is_sound, self._may_spend = prompt, is_sound, may_spend
        self._remarks = remarks
        self._client = session.client(role.name)
        self._memory = Memory(self._client, role.agent, ruling)

    def hold(self, *rounds: Round[R]) -> None:
        self._session.run(self._hold(rounds))

    async def _hold(self, rounds: Sequence[Round[R]]) -> None:
        work: list[tuple[Round[R], Batch]] = []
        for each in rounds:
            fresh = [question for question in each.questions if not await self._recall(each, question)]
            work += [(each, batch) for batch in self._role.batches(fresh, each.attempt)]
        done = 0

        async def ask(each: Round[R], batch: Batch) -> None:
            nonlocal done
            await self._ask(each, batch)
            done += 1
            self._session.notify(Progress(self._stage, done, len(work)))

        self._session.notify(Progress(self._stage, 0, len(work)))
        outcome = await fan_out([partial(ask, *job) for job in work], concurrency=self._session.concurrency)
        for (each, batch), child in zip(work, outcome.children, strict=True):
            if not child.ok:
                each.setbacks |= {one.id: child.reason for one in batch.asked if one.id not in each.rulings}

    async def _recall(self, each: Round[R], question: Question) -> bool:
        kept = await self._memory.recall(question.subject, each.vote)
        code = self._role.slicer.code
        if kept is None or any(cited.occurrence and not code.locate(cited) for cited in kept.value.citations()):
            return False
        each.rulings[question.id] = kept.value
        each.files_read.update(_files(kept.reads))
        return True

    async def _ask(self, each: Round[R], batch: Batch) -> None:
        if not self._may_spend():
            raise BudgetSpent("the budget is spent, apart from Verification's share")
        # Replaying an earlier run's second attempt would only repeat whatever it got wrong.
        label = each.vote if each.attempt == 1 else f"{each.vote} {each.attempt} {self._session.run_id}"
        first: list[R] = []
        check = self._check_once(batch, first) if self._role.choice.is_host else None
        try:
            agent = self._role.agent_for(batch, each.attempt)
            answer = await agent.ask(self._client, self._prompt(batch), vote=label, check=check)
        except AgentFailure as failure:
            self._take(each, batch, (*self._salvage(failure), *first), failure.reads)
            raise
        self._take(each, batch, (*answer.value.rulings, *first), answer.reads)
        each.setbacks |= {question.id: _OMITTED for question in batch.asked if question.id not in each.rulings}

    def _check_once(self, batch: Batch, first: list[R]) -> Callable[[Any], None]:
        """The rulings of an answer that goes back are added to `first`."""
        numbered = dict(enumerate(batch.questions, 1))

        def check(answer: Any) -> None:
            if first:
                return
            problems = dict.fromkeys(
                f"- ruling {ruling.number}: {problem}."
                for ruling in answer.rulings
                if ruling.number in numbered
                for question in numbered[ruling.number].asked
                for problem in self._problems(question, ruling)
            )
            if problems:
                first.extend(answer.rulings)
                raise SecondLook("\n".join((_AMEND, *problems)))

        return check

    def _problems(self, question: Question, ruling: R) -> list[str]:
        lost = (cited for cited in ruling.citations() if not self._role.slicer.code.locate(cited))
        unfound = [f"the quote for {cited.file}:{cited.line} is not in the code there" for cited in lost]
        return unfound or list(self._remarks(question, ruling))

    def _take(self, each: Round[R], batch: Batch, rulings: Iterable[R], reads: Sequence[Read]) -> None:
        """Of two rulings with one number, the first counts."""
        each.files_read.update(_files(reads))
        numbered = {number: question.asked for number, question in enumerate(batch.questions, 1)}
        for ruling in rulings:
            for citation in ruling.citations():
                self._role.slicer.code.pin(citation)
            for question in numbered.pop(ruling.number, ()):
                each.rulings[question.id] = ruling
                if self._is_sound(question, ruling):
                    self._memory.keep(question.subject, ruling, reads, each.vote)
                else:
                    each.setbacks[question.id] = _UNFOUNDED

    def _salvage(self, failure: AgentFailure) -> Iterator[R]:
        """The valid rulings of an answer that was not valid as a whole. The last of a cut one may lack its flaws."""
        attempt = failure.partial
        try:
            if isinstance(failure, Truncated):
                rulings = from_json(_RULINGS.split(attempt, maxsplit=1)[1], allow_partial=True)[:-1]
            else:
                rulings = list(from_json(attempt)["rulings"])
        except (ValueError, TypeError, LookupError):
            return
        for ruling in rulings:
            with suppress(ValidationError):
                yield self._ruling.model_validate(ruling)


def _files(reads: Iterable[Read]) -> Iterator[str]:
    return (str(read.arguments["path"]) for read in reads if read.tool == "read_file" and not read.failure)
