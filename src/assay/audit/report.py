"""The result of an audit. Every output format is rendered from it, and its JSON is `msgspec.json.encode(report)`.

Paths are relative to the audited root, with forward slashes. Only `Report.run` differs between two runs on one tree,
and with a model `usage` and the budget that D2 saw.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from assay.agents.usage import Usage
from assay.audit.decisions import BudgetDecision, CoverageDecision, TriageDecision
from assay.engine.facts import BlindSpot, EntryPoint, Reachability
from assay.engine.scope import Skipped
from assay.findings import Finding, Place, Step

SCHEMA_VERSION = 1

Status: TypeAlias = Literal["reported", "safe", "unreviewed"]


class Candidate(Place, frozen=True, kw_only=True):
    """Something that may be a flaw, and how it ended. This is the record that `assay explain` prints.

    A `claim` is what a model found where the engine has no sink or check. `text` is the code of any of those three,
    the method and route of an entry point, or the language of a file. `rule` is empty for an entry point or a file. A
    finding has the id of its candidate.
    """

    id: str
    kind: Literal["sink", "check", "claim", "entry-point", "file"]
    status: Status
    reason: str
    text: str
    rule: str = ""
    function: str = ""
    reachability: Reachability | None = None
    trace: tuple[Step, ...] = ()


class Tally(Struct, frozen=True, kw_only=True):
    """How the candidates of one kind ended."""

    reported: int = 0
    safe: int = 0
    unreviewed: int = 0


class LanguageSize(Struct, frozen=True, kw_only=True):
    language: str
    files: int
    lines: int


class Coverage(Struct, frozen=True, kw_only=True):
    """What was analysed and what was not.

    `languages` sizes the code that was analysed and `unsupported` the code in languages that the engine cannot read,
    largest first. `findings_unverified` counts the `uncertain` findings, whether or not the report lists them.
    `lines_read_by_model` counts the lines that only a model analysed, and `findings_dropped` a model's findings whose
    quote is not in the audited code.
    """

    files_scanned: int = 0
    lines_scanned: int = 0
    languages: tuple[LanguageSize, ...] = ()
    unsupported: tuple[LanguageSize, ...] = ()
    files_skipped: tuple[Skipped, ...] = ()
    sinks_found: int = 0
    sinks: Tally = Tally()
    entry_points: Tally = Tally()
    findings_unverified: int = 0
    findings_dropped: int = 0
    lines_read_by_model: int = 0
    files_read_by_agents: tuple[str, ...] = ()
    blind_spots: tuple[BlindSpot, ...] = ()

    @property
    def missed(self) -> list[Skipped]:
        """What is in scope, and the engine did not analyse."""
        return [file for file in self.files_skipped if file.in_scope]


class Recon(Struct, frozen=True, kw_only=True):
    """The map of the project. `tech_stack` names its languages, then its libraries."""

    tech_stack: tuple[str, ...] = ()
    manifests: tuple[str, ...] = ()
    entry_points: tuple[EntryPoint, ...] = ()


class Redispatch(Struct, frozen=True, kw_only=True):
    """Verification's request that Analysis look at these files, to settle a finding."""

    finding_id: str
    files: tuple[str, ...]
    question: str


class Decisions(Struct, frozen=True, kw_only=True):
    """The pipeline's three decisions with their inputs. D2 is taken after each pass of analysis."""

    d1: BudgetDecision | None = None
    d2: tuple[CoverageDecision, ...] = ()
    d3: tuple[TriageDecision, ...] = ()
    redispatches: tuple[Redispatch, ...] = ()


class Suppressed(Struct, frozen=True, kw_only=True):
    """A finding that the project has accepted. `reason` is its author's, and may be empty."""

    finding: Finding
    by: Literal["baseline", "dismissal", "inline"]
    reason: str = ""


class Suppression(Struct, frozen=True, kw_only=True):
    """An inline suppression. `text` is the comment from its marker on."""

    file: str
    line: int
    text: str


class NewRoutes(Struct, frozen=True, kw_only=True):
    """`routes` that a change leads to a known finding, without opening it to anyone new."""

    finding: Finding
    routes: tuple[str, ...]


class Diff(Struct, frozen=True, kw_only=True):
    """What a change did. `base` is as the user named it, and `commit` what it was compared with, if there is one yet.

    `fixed` are located in that commit. `unchanged` counts the findings that it had too, which are not listed.
    """

    base: str
    commit: str
    staged: bool = False
    fixed: tuple[Finding, ...] = ()
    unchanged: int = 0
    suppressions_added: tuple[Suppression, ...] = ()
    new_routes: tuple[NewRoutes, ...] = ()


class Run(Struct, frozen=True, kw_only=True):
    """Whatever varies between runs. `root` is absolute, `started` is UTC in ISO 8601, `models` is by role.

    `file` is there only if one file of `root` was audited alone.
    """

    id: str
    root: str
    started: str
    seconds: float
    files_cached: int = 0
    models: dict[str, str] = {}
    file: str | UnsetType = UNSET


class Report(Struct, frozen=True, kw_only=True):
    """`findings` are sorted most severe first. `incomplete_reasons` is empty exactly when the run is `complete`.

    With a `diff`, `findings` and `suppressed` hold only what is new. `unselected` counts the findings that the choice
    of classes, severity and paths left out.
    """

    schema_version: int = SCHEMA_VERSION
    assay_version: str
    complete: bool
    incomplete_reasons: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    dismissed: tuple[Finding, ...] = ()
    suppressed: tuple[Suppressed, ...] = ()
    unselected: int = 0
    diff: Diff | None = None
    coverage: Coverage = Coverage()
    recon: Recon = Recon()
    decisions: Decisions = Decisions()
    usage: Usage = Usage()
    run: Run
