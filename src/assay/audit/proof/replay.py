"""Runs a stored proof again, on the code as it is now."""

from __future__ import annotations

from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import msgspec
from msgspec.structs import replace

from assay.audit import history
from assay.audit.proof.harness import Harness
from assay.audit.proof.runner import Runner
from assay.audit.proof.sandbox import Unverifiable
from assay.audit.report import Report
from assay.config import Settings
from assay.errors import UsageError
from assay.findings import Finding, Proof
from assay.workspace import printable


def last_proved(key: str, root: Path) -> Finding:
    """From the newest report on this folder in which it is confirmed. `key` is an id, or the start of just one."""
    found: dict[str, Finding] = {}
    for path in sorted(history.runs_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with suppress(OSError, msgspec.DecodeError):
            if f'"id":"{key}'.encode(errors="replace") not in (content := path.read_bytes()):
                continue
            report = msgspec.json.decode(content, type=Report)
            if report.run.root != printable(str(root)):
                continue
            for finding in (each for listed in report.findings for each in (listed, *listed.related)):
                if key and finding.id.startswith(key) and finding.verdict == "confirmed":
                    found.setdefault(finding.id, finding)
        if key in found:
            return found[key]
    if not found:
        raise UsageError(f"no audit of {root} has proved a finding {key!r}; run `assay audit --prove` first")
    if len(found) > 1:
        raise UsageError(f"the ids of {len(found)} proved findings start with {key!r}; give more of it")
    return next(iter(found.values()))


def replay(finding: Finding, root: Path, settings: Settings) -> Proof:
    """No line is watched, since a fix moves lines. Code that is merely broken does not count as fixed."""
    before = finding.proof
    assert before
    harness = msgspec.convert(before.harness, Harness)
    if harness.runtime == "command" and settings.start:
        harness = replace(harness, target=settings.start)
    runner = Runner(root, settings.python or before.python, settings.node or before.node)
    try:
        now = runner.run(harness, finding.rule, None)
    except Unverifiable as error:
        return Proof(outcome="not-run", detail=str(error))
    if now.outcome == "reproduced" or not _fails(now):
        return now
    if not _fails(before):
        return replace(
            now, outcome="not-run", detail="The code now fails on a harmless input, which it did not before."
        )
    return replace(now, detail=f"{now.detail} As before, a harmless input fails, so test that the code still works.")


def _fails(proof: Proof) -> bool:
    return not 0 < proof.control_status < HTTPStatus.INTERNAL_SERVER_ERROR
