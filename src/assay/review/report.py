"""The result of a review. Every format is rendered from it, and its JSON is `msgspec.json.encode(review)`."""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import Struct

from assay.agents.usage import Usage
from assay.errors import ExitCode

Kind: TypeAlias = Literal["decision", "risk", "issue"]
Severity: TypeAlias = Literal["minor", "major", "critical"]
Category: TypeAlias = Literal["architecture", "implementation", "testing", "documentation"]
Stance: TypeAlias = Literal["objects", "endorses"]
Vote: TypeAlias = Literal["PASS", "REVISE"]
Status: TypeAlias = Literal["new", "resolved", "overruled"]
Topic: TypeAlias = Literal["on-topic", "adjacent", "off-topic"]
Step: TypeAlias = Literal["review", "propose", "object", "revise", "rule"]
Mode: TypeAlias = Literal["convergence", "challenge"]
Choice: TypeAlias = Literal["accept", "extend", "degrade"]
Verdict: TypeAlias = Literal["PASS", "PASS_WITH_WARNINGS", "FAIL", "INCOMPLETE", "SKIPPED"]
Ending: TypeAlias = Literal[
    "converged",
    "single_round",
    "oscillation",
    "drift_terminated",
    "overridden_by_user",
    "degraded",
    "error",
    "unfinished",
    "skipped",
]
Key: TypeAlias = tuple[Kind, Severity, Category, str]


class Point(Struct, frozen=True, kw_only=True):
    """One thing that a reviewer said, in `round`, about a `part` of the subject.

    `contested` holds the reasons of those who would withdraw it, where another kept it.
    """

    id: str = ""
    type: Kind
    severity: Severity
    category: Category
    scope: str
    summary: str
    line: int | None = None
    fix: str = ""
    stance: Stance = "objects"
    found_by: tuple[str, ...] = ()
    contested: tuple[str, ...] = ()
    round: int = 0
    part: int = 0


class Conclusion(Struct, frozen=True, kw_only=True):
    """The points of one category and scope, which are its `variants`, gravest first."""

    id: str
    type: Kind
    severity: Severity
    category: Category
    scope: str
    summary: str
    found_by: tuple[str, ...]
    conflicted: bool
    variants: tuple[Point, ...]
    disputed: bool = False

    @property
    def key(self) -> Key:
        return self.type, self.severity, self.category, self.scope


class Withdrawal(Struct, frozen=True, kw_only=True):
    point: Point
    by: tuple[str, ...]
    reason: str


class Remark(Struct, frozen=True, kw_only=True):
    """What a role said of the point or objection `about`. A challenger's ruling has a `status`."""

    about: str
    by: str
    text: str
    status: Status | None = None


class Objection(Struct, frozen=True, kw_only=True):
    """`target` is the id of a point, or None for a problem that the proposal misses."""

    id: str = ""
    target: str | None
    severity: Severity
    category: Category
    scope: str
    point: str
    line: int | None = None
    fix: str = ""
    status: Status = "new"
    raised_by: str
    remarks: tuple[Remark, ...] = ()
    part: int = 0


class Statement(Struct, frozen=True, kw_only=True):
    """One agent's answer at one step, about one part. `same` holds groups of points that are one problem."""

    role: str
    step: Step = "review"
    part: int = 0
    vote: Vote | None = None
    raised: tuple[Point, ...] = ()
    kept: tuple[str, ...] = ()
    withdrawn: tuple[Remark, ...] = ()
    same: tuple[tuple[str, ...], ...] = ()
    objections: tuple[Objection, ...] = ()
    remarks: tuple[Remark, ...] = ()


class Round(Struct, frozen=True, kw_only=True):
    """The state after a round. A role has `answered` if it did so at each of its steps, for every part.

    `skipped` gives the cause for each other role. A `void` round had no answer at all, and shares its `number` with
    the next. `added` and `removed` are ids of conclusions.
    """

    number: int
    void: bool = False
    is_refocus: bool = False
    answered: tuple[str, ...] = ()
    skipped: dict[str, str] = {}
    incomplete: bool = False
    votes: dict[str, Vote] = {}
    conclusions: tuple[Conclusion, ...] = ()
    objections: tuple[Objection, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    drift_ratio: float | None = None
    drift_check_skipped: bool = False
    drift_warning: bool = False
    statements: tuple[Statement, ...] = ()
    seconds: float = 0
    tokens: int = 0

    @property
    def keys(self) -> frozenset[Key]:
        return frozenset(conclusion.key for conclusion in self.conclusions)

    @property
    def open_objections(self) -> tuple[Objection, ...]:
        return tuple(objection for objection in self.objections if objection.status == "new")


class Anchor(Struct, frozen=True, kw_only=True):
    """What the review is about, frozen before round 1. `source_sha` is the SHA-256 of the text that it came from."""

    checkpoint: str
    primary_goal: str
    in_scope: tuple[str, ...] = ()
    out_of_scope_hints: tuple[str, ...] = ()
    source_sha: str
    anchor_source: Literal["proposal", "decision_record", "degraded"]


class DriftMetrics(Struct, frozen=True, kw_only=True):
    """`ratios` has one entry for each round, and `labels` one for each point or objection that was checked."""

    enabled: bool = False
    anchor: Anchor | None = None
    drift_anchor_missing: bool = False
    ratios: tuple[float | None, ...] = ()
    labels: dict[str, Topic] = {}


class Review(Struct, frozen=True, kw_only=True):
    """`checkpoint` is `review` outside a workflow. `rounds` counts those of `history` that are not void.

    `notes` are what the reader should know of the set-up, such as a cap, a waiver or a file that was left out.
    """

    checkpoint: str
    verdict: Verdict
    ending: Ending
    change_id: str | None = None
    context: str = ""
    mode: Mode | None = None
    agents: tuple[str, ...] = ()
    blocking: bool = False
    complete: bool = True
    incomplete_reasons: tuple[str, ...] = ()
    rounds: int = 0
    converged: bool = False
    oscillation: bool = False
    overridden_by_user: bool = False
    degraded: bool = False
    drift_terminated: bool = False
    drift_check_skipped: bool = False
    drift_warning: bool = False
    conclusions: tuple[Conclusion, ...] = ()
    objections: tuple[Objection, ...] = ()
    amendment: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    history: tuple[Round, ...] = ()
    drift_metrics: DriftMetrics = DriftMetrics()
    usage: Usage = Usage()
    run_id: str = ""
    timestamp: str = ""
    reports: tuple[str, ...] = ()

    @property
    def exit_code(self) -> ExitCode:
        if self.verdict == "FAIL" and self.blocking and self.ending != "error":
            return ExitCode.FINDINGS
        return ExitCode.CLEAN if self.complete else ExitCode.INCOMPLETE
