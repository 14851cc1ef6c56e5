"""The one schema of a finding, shared by the engine, the pipeline and every report."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import Struct

Severity: TypeAlias = Literal["low", "medium", "high", "critical"]
SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high", "critical")
Verdict: TypeAlias = Literal["confirmed", "likely", "uncertain", "false_positive"]
Fidelity: TypeAlias = Literal["static-only", "reachable-unproven", "proven-exploited", "unverifiable"]
Level: TypeAlias = Literal["L0", "L1", "L2", "L3"]


class Place(Struct, frozen=True, kw_only=True):
    """A range of a file. Lines and columns count from 1, columns in characters; `end_column` is past the end."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class Step(Place, frozen=True, kw_only=True):
    """One place on the way from source to sink. `code` is the text of the lines from `line` on, secrets masked."""

    role: Literal["source", "step", "guard", "sink"]
    note: str
    function: str
    code: str


class Proof(Struct, frozen=True, kw_only=True):
    """An attempt to trigger a flaw in the sandbox. `detail` is the evidence, or the reason that there is none.

    `command` served the `harness`, and `probe` is the input that tripped the canary. `control_status` is the HTTP
    status that a harmless input got. `python` and `node` are the interpreters that the user named.
    """

    outcome: Literal["reproduced", "not-reproduced", "not-run"]
    detail: str
    probe: str = ""
    control_status: int = 0
    harness: dict[str, Any] = {}
    command: tuple[str, ...] = ()
    python: str | None = None
    node: str | None = None


class Finding(Place, frozen=True, kw_only=True):
    """A flaw, located at its sink. `rule` names its class in the catalog, and `trace` ends at the sink.

    A finding that `needs_review` rests on a model's argument alone, and its rule may be `cwe-N` for a CWE outside the
    catalog. `disputed` is a judge's argument against an engine's finding, where that fell short of a refutation.
    `related` holds the findings that the same fix mends, which are not listed on their own. `new_because` says why
    one that the base or the baseline knows is listed all the same. `reported_by` names other scanners that report it.
    """

    id: str
    rule: str
    cwe: int
    title: str
    message: str
    function: str
    severity: Severity
    verdict: Verdict
    fidelity: Fidelity
    level: Level
    confidence: float
    reasoning: str
    fix: str
    trace: tuple[Step, ...]
    routes: tuple[str, ...] = ()
    needs_review: bool = False
    disputed: str = ""
    proof: Proof | None = None
    related: tuple[Finding, ...] = ()
    new_because: str = ""
    reported_by: tuple[str, ...] = ()
