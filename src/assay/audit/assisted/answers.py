"""What the two agents answer. The docstrings and descriptions here are sent to the model."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from assay import catalog
from assay.findings import Severity

if TYPE_CHECKING:
    Rule = str
else:
    Rule = Literal[(*catalog.ids(), "other")]

Certainty = Literal["high", "medium", "low"]


class Citation(BaseModel):
    file: str
    line: int
    quote: str
    # Which of how many matches in the file the quote was. With it, a remembered ruling follows moved lines.
    occurrence: SkipJsonSchema[tuple[int, int] | None] = None


class Twin(Citation):
    """Another finding, whose fix mends this one too. The quote is from that finding's line."""

    rule: str


class Ruling(BaseModel):
    number: int
    reasoning: str

    def citations(self) -> Iterator[Citation]:
        raise NotImplementedError


class SeenFlaw(Citation):
    rule: Rule
    message: str = Field(description="One sentence: what is wrong here, and what an attacker gains.")
    severity: Severity
    confidence: Certainty
    source: Citation | None = None
    same_as: Twin | None = None
    cwe: int | None = Field(None, description="Only for `other`, as is title.")
    title: str | None = None
    fix: str | None = Field(None, description="One sentence: the change that mends it here.")

    @model_validator(mode="after")
    def _names_a_class(self) -> Self:
        if self.rule == "other" and not (self.cwe and 0 < self.cwe < 10_000):
            raise ValueError("`other` needs the number of a CWE")
        return self


class Assessment(Ruling):
    flaws: list[SeenFlaw]

    def citations(self) -> Iterator[Citation]:
        for flaw in self.flaws:
            yield from filter(None, (flaw, flaw.source, flaw.same_as))


class Assessments(BaseModel):
    rulings: list[Assessment]


class Refutation(Citation):
    reason: Literal[
        "guard",
        "sanitizer",
        "constant_input",
        "trusted_source",
        "unreachable",
        "no_effect",
        "public_by_design",
        "no_owner",
        "not_a_secret",
    ]


class Vote(Ruling):
    verdict: Literal["real", "minor", "false_positive", "need_context"]
    severity: Severity | None = None
    rule: str | None = Field(None, description="Only to correct the class to a kindred one.")
    refutation: Refutation | None = None
    same_as: Twin | None = None
    files: list[str] | None = None

    def citations(self) -> Iterator[Citation]:
        return filter(None, (self.refutation, self.same_as))


class Votes(BaseModel):
    rulings: list[Vote]
