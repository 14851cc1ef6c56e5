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


def last_proved(finding_id: str, root: Path) -> Finding:
    """From the newest report on this folder in which the finding is confirmed."""
    for path in sorted(history.runs_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with suppress(OSError, msgspec.DecodeError):
            if finding_id.encode(errors="replace") not in (content := path.read_bytes()):
                continue
            report = msgspec.json.decode(content, type=Report)
            for finding in (each for listed in report.findings for each in (listed, *listed.related)):
                if (finding.id, finding.verdict, report.run.root) == (finding_id, "confirmed", printable(str(root))):
                    return finding
    raise UsageError(f"no audit of {root} has proved a finding {finding_id!r}; run `assay audit --prove` first")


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
