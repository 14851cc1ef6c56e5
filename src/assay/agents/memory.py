"""The memory of answers: one ruling for each subject, whatever batch it was asked in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from assay.agents.agent import Agent, Answer
from assay.agents.calling import Native
from assay.agents.client import Client
from assay.agents.conversation import Conversation
from assay.agents.request import digest
from assay.agents.tools import Read

R = TypeVar("R", bound=BaseModel)


class Memory(Generic[R]):
    """The rulings of one agent on one model, for the length of a run.

    The key holds the endpoint, model, role, language, instructions and schemas, so a change to any of them asks again.
    `subject` is the content that was ruled on. Leave line numbers out of it, so that moved code is still recognised.
    """

    def __init__(self, client: Client, agent: Agent[Any], ruling: type[R]) -> None:
        prefix = agent.request(client.choice, Native(), Conversation(""))
        self._scope = digest("ruling", client.identity, agent.role, ruling.model_json_schema(), *prefix.texts())
        self._answers = client.store.answers
        self._ruling = ruling
        self._tools = {tool.name: tool for tool in agent.tools}
        self._digests: dict[str, str] = {}

    def keep(self, subject: str, ruling: R, reads: Sequence[Read], vote: int | str = 0) -> None:
        stored = {"ruling": ruling.model_dump_json(by_alias=True), "reads": msgspec.to_builtins(list(reads))}
        self._answers.put(digest(self._scope, subject, vote), stored)

    async def recall(self, subject: str, vote: int | str = 0) -> Answer[R] | None:
        """The kept ruling, if every tool call that it rested on still gives the same result."""
        stored = self._answers.get(digest(self._scope, subject, vote))
        if stored is None:
            return None
        reads = msgspec.convert(stored["reads"], tuple[Read, ...])
        for read in reads:
            if await self._digest_now(read) != read.digest:
                return None
        try:
            return Answer(self._ruling.model_validate_json(stored["ruling"]), reads)
        except ValidationError:  # A validator has become stricter, which the schema does not show.
            return None

    async def _digest_now(self, read: Read) -> str:
        """The rulings of a batch share their reads, so each call is made again only once."""
        call = digest(read.tool, read.arguments)
        if call not in self._digests:
            self._digests[call] = (await self._tools[read.tool].call(read.arguments)).read.digest
        return self._digests[call]
