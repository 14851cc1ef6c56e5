"""Keeps each reply of a conversation as it arrives, so that no finished call is ever paid for twice."""

from __future__ import annotations

import msgspec

from assay.agents.client import Client
from assay.agents.messages import Reply
from assay.agents.request import Request, digest


class Journal:
    """A reply is stored under all that the model read. Tools run again in a replay, so any change ends it there."""

    def __init__(self, client: Client, role: str, vote: int | str) -> None:
        self._client = client
        self._scope = ("reply", client.identity, role, vote)
        self._latest = ""
        self._rejected: list[str] = []
        self.replayed = False

    async def reply_to(self, request: Request) -> Reply:
        self._latest = digest(*self._scope, *request.texts())
        reply = self._stored()
        self.replayed = reply is not None
        if reply is None:
            reply = await self._client.send(request)
            self._client.store.answers.put(self._latest, msgspec.to_builtins(reply))
        return reply

    def mark_rejected(self) -> None:
        self._rejected.append(self._latest)

    def forget_rejected(self) -> None:
        """For a conversation that failed: the next attempt asks afresh instead of replaying the failure."""
        self._client.store.answers.forget(self._rejected)

    def _stored(self) -> Reply | None:
        stored = self._client.store.answers.get(self._latest)
        try:
            return None if stored is None else msgspec.convert(stored, Reply)
        except msgspec.ValidationError:  # Written by another version.
            return None
