"""The audits that the server has started, and how far each has come."""

from __future__ import annotations

import asyncio
import sys
from contextlib import suppress
from datetime import UTC, datetime
from subprocess import PIPE, STDOUT
from typing import Self, get_args

import msgspec

from assay.events import Event, Progress, RunStarted, Stage, StageStarted
from assay.store.runs import Kind

STAGES: tuple[Stage, ...] = get_args(Stage)
_STOP_SECONDS = 10
_MODULES = {"audit": "assay.mcp.auditor", "review": "assay.mcp.reviewer"}


class Audit:
    """`position` is the number of stages done, with a fraction. `message` is the last line that was no event."""

    def __init__(self, run_id: str, kind: Kind, process: asyncio.subprocess.Process) -> None:
        self.id, self.kind, self.started = run_id, kind, datetime.now(UTC)
        self.stage: Stage = STAGES[0]
        self.position = 0.0
        self.has_tasks = self.stopped = False
        self.message = ""
        self._process = process
        self.over = asyncio.create_task(self._follow())

    @property
    def failed(self) -> bool:
        return self.over.done() and not self.stopped and self._process.returncode != 0

    def ask_to_stop(self) -> None:
        if not self.over.done() and not self.stopped:
            self.stopped = True
            with suppress(ProcessLookupError):
                self._process.terminate()

    async def stop(self) -> None:
        self.ask_to_stop()
        if not (await asyncio.wait([self.over], timeout=_STOP_SECONDS))[0]:
            self._process.kill()
            await self._process.wait()

    async def _follow(self) -> None:
        assert self._process.stdout
        async for line in self._process.stdout:
            try:
                self._take(msgspec.json.decode(line, type=Event))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self.message = line.decode(errors="replace").strip() or self.message
        await self._process.wait()

    def _take(self, event: Event) -> None:
        if isinstance(event, RunStarted):
            self.has_tasks = event.has_tasks
        elif isinstance(event, StageStarted | Progress):
            share = event.done / event.total if isinstance(event, Progress) and event.total else 0
            self.stage, self.position = event.stage, STAGES.index(event.stage) + share


class Audits:
    """Leaving `async with` stops those that are still running."""

    def __init__(self) -> None:
        self.started: dict[str, Audit] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(audit.stop() for audit in self.started.values()))

    async def launch(self, run_id: str, kind: Kind, job: msgspec.Struct, *arguments: str) -> Audit:
        """Give the job to a process of its own. Reviews are followed in this way too."""
        # -P keeps the current folder, which holds the audited code, off the path.
        command = sys.executable, "-P", "-m", _MODULES[kind], *arguments
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        assert process.stdin
        process.stdin.write(msgspec.json.encode(job))
        process.stdin.close()
        self.started[run_id] = Audit(run_id, kind, process)
        return self.started[run_id]
