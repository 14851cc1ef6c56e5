"""Checks that what an audit may need works on this machine."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator
from typing import Literal, NamedTuple

from assay.agents.calling import Native
from assay.agents.client import Client
from assay.agents.conversation import Conversation
from assay.agents.failures import AgentFailure
from assay.agents.session import Session
from assay.config import ROLES, Settings
from assay.errors import UsageError
from assay.store import Store

_SANDBOX_SECONDS = 10
_MEND_MODEL = (
    "Check --model and --base-url, and the key: the provider's own variable, or ASSAY_API_KEY with --base-url."
)


class Check(NamedTuple):
    """A `note` is something optional that is off. `advice` says how to mend or turn on what is not `ok`."""

    name: str
    status: Literal["ok", "note", "failed"]
    detail: str
    advice: str = ""


def examine(settings: Settings) -> list[Check]:
    store = _store()
    return [store, *(_models(settings) if store.status == "ok" else ()), _sandbox()]


def _store() -> Check:
    try:
        with Store() as store:
            return Check("store", "ok", f"Runs and answers are kept in {store.database.engine.dialect.name}.")
    except UsageError as error:
        return Check("store", "failed", str(error), "Make the data folder writable, or set ASSAY_DATABASE_URL.")


def _models(settings: Settings) -> Iterator[Check]:
    if not settings.uses_model:
        advice = "Name one with --model or ASSAY_MODEL. `--model host` uses your coding agent."
        yield Check("model", "note", "None is set, so audits use the engine alone.", advice)
        return
    try:
        session = Session(settings, ROLES, "")
    except UsageError as error:
        yield Check("model", "failed", str(error), _MEND_MODEL)
        return
    with session.connected():
        for client in dict.fromkeys(map(session.client, ROLES)):
            yield from session.run(_model(client))


async def _model(client: Client) -> list[Check]:
    choice = client.choice
    if choice.is_host:
        return [Check("model", "ok", "Your coding agent answers, through `assay tasks next`.")]
    question = Native().request("This is a test.", (), Conversation("Say ready."), min(1024, choice.window // 4))
    try:
        await client.send(question)
        calling = await client.probe()
    except AgentFailure as failure:
        return [Check("model", "failed", str(failure), _MEND_MODEL)]
    answers = f"{choice.name} answers. Its window is taken to be {choice.window:,} tokens."
    if choice.is_listed or choice.context_window:
        model = Check("model", "ok", answers)
    else:
        model = Check("model", "note", answers, "If that is wrong, set --context-window.")
    if calling == "native":
        return [model, Check("tools", "ok", f"{choice.name} calls tools natively.")]
    advice = "Use --tools text, or turn on tool calls in the server and give it a chat template that has them."
    works = await client.calling() == "text"
    return [
        model,
        Check("tools", "note" if works else "failed", f"{choice.name} does not call tools natively.", advice),
    ]


def _sandbox() -> Check:
    program = shutil.which("bwrap")
    if program is None or not os.path.isabs(program):
        advice = "On Linux, install the bubblewrap package."
        return Check("sandbox", "note", "bubblewrap is not installed, so no code can be run in a sandbox.", advice)
    command = [
        program,
        "--unshare-all",
        "--cap-drop",
        "ALL",
        "--die-with-parent",
        "--ro-bind",
        "/",
        "/",
        program,
        "--version",
    ]
    try:
        ran = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_SANDBOX_SECONDS)
        problem = (ran.stderr.strip() or f"exit code {ran.returncode}") if ran.returncode else ""
    except (OSError, subprocess.TimeoutExpired) as error:
        problem = str(error)
    if problem:
        advice = "Allow unprivileged user namespaces. A container or AppArmor may be forbidding them."
        return Check("sandbox", "failed", f"bubblewrap cannot start a sandbox: {problem}", advice)
    return Check("sandbox", "ok", "bubblewrap starts a sandbox with no network.")
