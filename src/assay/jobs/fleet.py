"""Many repositories as one order, and one summary of them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec

from assay.audit.targets.remote import is_url, without_credentials
from assay.config import FailOn
from assay.errors import ExitCode, UsageError
from assay.findings import SEVERITIES, Severity
from assay.jobs.orders import AuditOrder
from assay.jobs.queue import Queue, WrongState
from assay.store import Store
from assay.store.jobs import ACTIVE
from assay.store.overview import RunFilter, RunState, Status

_COMMENT = re.compile(r"(?:^|\s)#.*")
_QUOTED = re.compile(r'\s*"([^"]+)"\s*(?:#.*)?')


class Member(msgspec.Struct, frozen=True, kw_only=True):
    """`findings` counts those that are open or confirmed, and is None without a report."""

    run_id: str
    target: str
    status: Status
    findings: dict[Severity, int] | None
    reasons: tuple[str, ...]


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """The `repositories` with the gravest findings come first. `gravest` leaves out uncertain findings."""

    id: str
    complete: bool
    findings: dict[Severity, int]
    gravest: Severity | None
    repositories: tuple[Member, ...]

    def exit_code(self, fail_on: FailOn) -> ExitCode:
        if fail_on != "none" and self.gravest and SEVERITIES.index(self.gravest) >= SEVERITIES.index(fail_on):
            return ExitCode.FINDINGS
        return ExitCode.CLEAN if self.complete else ExitCode.INCOMPLETE


def read_list(text: str, name: str) -> list[AuditOrder]:
    """A folder, a zip or a git URL on each line. A folder need exist only where the workers are."""
    if not (orders := list(dict.fromkeys(_orders(text, name)))):
        raise UsageError(f"{name} names no repository")
    return orders


def progress(store: Store, fleet: str) -> tuple[int, int]:
    """How many of its jobs are over, and how many it has."""
    states = store.jobs.count(fleet)
    return sum(number for state, number in states.items() if state not in ACTIVE), sum(states.values())


def stop(store: Store, queue: Queue, fleet: str) -> None:
    # The waiting go first, so that workers have nothing to go on to.
    for run in sorted(_runs(store, fleet), key=lambda run: run.status != "queued"):
        with suppress(WrongState):
            queue.stop(run.id)


def summarise(store: Store, fleet: str) -> Summary:
    members = []
    for run in _runs(store, fleet):
        audit = store.audits.get(run.id) if run.status == "incomplete" else None
        reasons = tuple(audit.digest["incomplete_reasons"] if audit else filter(None, [run.error]))
        members.append(
            Member(run_id=run.id, target=run.subject, status=run.status, findings=run.unresolved, reasons=reasons)
        )
    gravest_first = SEVERITIES[::-1]
    members.sort(key=lambda each: ([-(each.findings or {}).get(level, 0) for level in gravest_first], each.target))
    return Summary(
        id=fleet,
        complete=all(each.status == "complete" for each in members),
        findings={level: sum(each.findings[level] for each in members if each.findings) for level in gravest_first},
        gravest=store.overview.gravest(fleet),
        repositories=tuple(members),
    )


def _runs(store: Store, fleet: str) -> list[RunState]:
    if not fleet or not (runs := store.overview.runs(RunFilter(fleet=fleet))):
        raise UsageError(f"there is no fleet {fleet!r}")
    return runs


def _orders(text: str, name: str) -> Iterator[AuditOrder]:
    for number, line in enumerate(map(_target, text.splitlines()), 1):
        if not line:
            continue
        if not line.isprintable():
            raise UsageError(f"{name}:{number}: the line holds a control character")
        if not is_url(line):
            path = os.path.realpath(os.path.expanduser(line))
            if os.path.isfile(path) and not path.lower().endswith(".zip"):
                raise UsageError(f"{name}:{number}: {line} is neither a folder nor a zip")
            yield AuditOrder(source="path", target=path)
        elif _holds_credentials(line):
            raise UsageError(
                f"{name}:{number}: the URL may hold a key, which would be stored; give workers their credentials "
                "through git or ssh"
            )
        else:
            yield AuditOrder(source="git", target=line)


def _target(line: str) -> str:
    """Windows puts quotes around a path that is copied, and they let a name hold " #"."""
    return quoted[1] if (quoted := _QUOTED.fullmatch(line)) else _COMMENT.sub("", line).strip()


def _holds_credentials(url: str) -> bool:
    """The user's name in an ssh URL is none."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return True
    if parts.scheme == "ssh":
        return bool(parts.password or parts.query or parts.fragment)
    return without_credentials(url) != url
