"""One run that uses models: its clients, its budget, its event loop and its row in the store."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Self, TypeVar

from assay.agents.budget import Budget, job_account
from assay.agents.choice import choose
from assay.agents.client import Client
from assay.agents.usage import Usage
from assay.config import Settings
from assay.events import Listener, RunStarted, Spent, ignore
from assay.store import Store
from assay.store.runs import Kind

T = TypeVar("T")

_CONCURRENCY = 4
_HOST_CONCURRENCY = 16
_WAKE_SECONDS = 0.5


class Session:
    """Making one checks the settings and the keys, and calls nothing. `open` starts the run.

    Roles that have the same model share a client, and all share the budget.
    """

    def __init__(self, settings: Settings, roles: Sequence[str], run_id: str, notify: Listener = ignore) -> None:
        self.settings, self.run_id, self.notify = settings, run_id, notify
        self.choices = {role: choose(settings, role) for role in roles}
        self.has_tasks = any(choice.is_host for choice in self.choices.values())
        self.concurrency = settings.concurrency or (_HOST_CONCURRENCY if self.has_tasks else _CONCURRENCY)
        self.budget = Budget(settings.max_tokens, settings.max_cost, self._announce, job_account.get())
        self.store = Store()
        self._clients = {
            choice: Client(choice, self.budget, self.store, run_id, notify)
            for choice in dict.fromkeys(self.choices.values())
        }
        self._runner = asyncio.Runner()

    @contextmanager
    def open(self, kind: Kind, subject: str) -> Iterator[Self]:
        """A run that the block does not finish in the store ends `interrupted`, or `failed` on an exception."""
        self.store.runs.start(kind, subject, self.run_id)
        with self.connected(), self.store.runs.keep_alive(self.run_id):
            self.notify(RunStarted(self.run_id, self.has_tasks))
            yield self

    @contextmanager
    def connected(self) -> Iterator[Self]:
        """For calls that are no run of their own."""
        with self.store, self._runner, ExitStack() as clients:
            _keep_waking(self._runner.get_loop())
            for client in self._clients.values():
                self.run(client.__aenter__())
                clients.callback(lambda client: self.run(client.__aexit__()), client)
            yield self

    def client(self, role: str) -> Client:
        return self._clients[self.choices[role]]

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Ctrl-C cancels the work, waits for it, and raises KeyboardInterrupt."""
        return self._runner.run(work)

    def save(self, result: object) -> None:
        """Keep the result so far, as plain JSON data."""
        self.store.runs.save(self.run_id, result)

    def _announce(self, usage: Usage) -> None:
        self.notify(Spent(usage.tokens, usage.cached_tokens, None if usage.unpriced_requests else float(usage.cost)))


def _keep_waking(loop: asyncio.AbstractEventLoop) -> None:
    """A Ctrl-C that comes as the loop goes to sleep, or to another thread, would wait for the model's reply."""
    loop.call_later(_WAKE_SECONDS, _keep_waking, loop)
