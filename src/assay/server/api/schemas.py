"""What calls take and give."""

from __future__ import annotations

from typing import Annotated, Any, Generic, TypeVar

import msgspec
from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from assay.findings import Severity
from assay.review.report import Mode
from assay.review.settings import MOST_ROUNDS
from assay.store.audits import Triage
from assay.store.findings import Listed

T = TypeVar("T")

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=200)]
_Target = Annotated[str, Field(min_length=1, max_length=2000)]


class _Request(BaseModel):
    """An unknown key is refused, so nobody believes that a request chose a model, an endpoint or a command."""

    model_config = ConfigDict(extra="forbid", strict=True)


class AuditRequest(_Request):
    target: _Target = Field(description="A folder or a zip under an allowed root, or a git URL at an allowed host.")
    use_model: bool = Field(True, description="False audits with the engine alone, even if the worker has a model.")


class ReviewRequest(_Request):
    target: _Target = Field(description="A file under an allowed root or, with `diff`, a repository's folder.")
    diff: str | None = Field(
        None, pattern=r"^[A-Za-z0-9_][A-Za-z0-9_./@^~-]*$", max_length=200, description="The base."
    )
    mode: Mode | None = None
    max_rounds: int | None = Field(None, ge=1, le=MOST_ROUNDS)


class TriageRequest(_Request):
    triage: Triage
    note: str = Field("", max_length=2000)


class Problem(BaseModel):
    detail: str


class Page(BaseModel, Generic[T]):
    total: int
    items: list[T]


class Finding(BaseModel):
    """A finding as the JSON report has it, with all its other keys, and with its triage."""

    model_config = ConfigDict(extra="allow")

    id: str
    run_id: str
    project: str
    triage: Triage
    note: str
    rule: str
    cwe: int
    title: str
    message: str
    severity: Severity
    file: str
    line: int
    trace: list[dict[str, Any]]

    @classmethod
    def of(cls, listed: Listed) -> Finding:
        own = {"run_id": listed.run_id, "project": listed.project, "triage": listed.triage, "note": listed.note}
        return cls.model_validate(msgspec.to_builtins(listed.finding) | own)


class Comparison(BaseModel):
    """`gone` are in the base alone. If the head is incomplete, they may have been missed and not mended."""

    new: Page[Finding]
    gone: Page[Finding]
    kept: Page[Finding]


class QueueState(BaseModel):
    workers: int
    queued: int
    running: int
