"""Checks that what an audit may need works on this machine."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from assay.agents.calling import Native
from assay.agents.client import Client
from assay.agents.conversation import Conversation
from assay.agents.failures import AgentFailure
from assay.agents.session import Session
from assay.audit.proof.sandbox import NoSandbox, Sandbox, Unverifiable
from assay.config import ROLES, Settings
from assay.errors import UsageError
from assay.store import Store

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
    question = Native().request("This is a test.", (), Conversation("Say ready."), choice.output_limit(1024))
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
    try:
        Sandbox()
    except NoSandbox as error:
        return Check("sandbox", "note", str(error), "On Linux, install the bubblewrap package.")
    except Unverifiable as error:
        advice = "It takes version 0.8 and unprivileged user namespaces, which a container or AppArmor may forbid."
        return Check("sandbox", "failed", str(error), advice)
    return Check("sandbox", "ok", "bubblewrap starts a sandbox with no network.")
