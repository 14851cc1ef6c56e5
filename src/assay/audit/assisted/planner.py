"""Decides what a model is asked within a budget. It calls nothing, so an estimate and a run share it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from assay.agents.choice import ModelChoice
from assay.agents.flows import FlowTools
from assay.agents.graph import CallGraph
from assay.agents.request import BYTES_PER_TOKEN
from assay.audit.assisted import sections
from assay.audit.assisted.answers import Assessments, Votes
from assay.audit.assisted.batches import Batch
from assay.audit.assisted.claims import is_left_out
from assay.audit.assisted.code import Code
from assay.audit.assisted.questions import ENTRY_REPLY_TOKENS, SINK_REPLY_TOKENS, Questions, rank
from assay.audit.assisted.roles import Role, class_list
from assay.audit.assisted.slices import Slicer
from assay.audit.decisions import BudgetPlan, Depth
from assay.audit.state import NOT_REACHED, AuditRunState
from assay.audit.subjects import Section, identify
from assay.config import Settings
from assay.engine.facts import EntryPoint, Facts, Sink
from assay.engine.intake.discovery import matcher
from assay.engine.intake.scan import Scan
from assay.engine.languages.comments import without_comments, without_prose
from assay.engine.scope import Skipped
from assay.workspace import Workspace

_OVERHEAD = 1.7
"""Prompt tokens for each token of distinct code: instructions, checklists, and code that batches share."""
_PLANNED_SHARE = 0.7
"""Of Analysis's budget. The rest is for tools, corrections and later passes."""
_ANALYSIS_SHARE_AT_FULL_DEPTH = 0.7
_TOKENS_PER_LINE = 12


class Planner:
    def __init__(
        self, workspace: Workspace, scan: Scan, facts: Facts, settings: Settings, choices: Mapping[str, ModelChoice]
    ) -> None:
        self._choices = choices
        self.budget = self.affordable(settings.max_tokens, settings.max_cost)
        self.graph = CallGraph(facts.outline)
        analysed = {module.path: module.source for module in scan.modules}
        self.bare_code = Code(workspace, without_prose, analysed)
        shared = FlowTools(lambda: (facts, self.graph)), facts.entry_points, self.budget
        analyst, judge = choices["analysis"], choices["verification"]
        commented, plain = (Slicer(Code(workspace, view, analysed), self.graph) for view in (None, without_comments))
        self.analyst = Role("analysis", analyst, Assessments, commented, *shared, class_list(analyst))
        self.judge = Role("verification", judge, Votes, plain, *shared)
        self.questions = Questions(self.analyst, self.judge, self.graph, facts.entry_points)
        self._files = sections.swept_files(scan, unescaped=any(flaw.rule == "autoescape-off" for flaw in facts.flaws))
        is_excluded = matcher(settings.exclude, "exclude")
        self._files |= {
            path: size for path, size in sections.access_scripts(plain.code).items() if not is_excluded(path)
        }
        # Each batch repeats the instructions, which weigh more when a small budget or window makes batches small.
        instructions = self.analyst.agent.estimate(analyst, "", 0).input_tokens
        self._overhead = max(_OVERHEAD, 1 + instructions / self.analyst.room)
        # A run stops one reservation short of its cap, which is much of a small budget.
        batch = instructions + self.analyst.room
        reservation = batch * BYTES_PER_TOKEN + self.analyst.most_output
        self._spendable = max(settings.max_tokens - reservation, batch)

    def affordable(self, tokens: int, cost: Decimal | float | None) -> int:
        """The tokens that both caps allow, at the dearest model's price for a typical mix of input and output."""
        price = max(choice.price(8_500, 1_500) or 0 for choice in self._choices.values())
        return tokens if cost is None or not price else min(tokens, int(float(cost) / float(price) * 10_000))

    def full_depth_tokens(self, state: AuditRunState) -> int:
        code = sum(self._files.values()) / BYTES_PER_TOKEN
        code += _TOKENS_PER_LINE * sum(subject.lines for subject in _unread(state).values())
        replies = SINK_REPLY_TOKENS * sum(sink.reachability != "safe" for sink in state.sinks.values())
        replies += ENTRY_REPLY_TOKENS * len(state.recon.entry_points) + int(code / 4)
        return int((_OVERHEAD * code + replies) / (_PLANNED_SHARE * _ANALYSIS_SHARE_AT_FULL_DEPTH))

    def plan(self, state: AuditRunState, plan: BudgetPlan) -> None:
        """Every reachable sink, then the most valuable of the rest while the budget lasts."""
        for key, file in _unread(state).items():
            if parts := self.cut(file.path):
                del state.subjects[key]
                state.subjects |= identify(replace(part, unread=True) for part in parts)
        if plan.per_file_depth == "file":
            analysed = self._files.keys() - {file.path for file in state.coverage.files_skipped}
            state.subjects |= identify(
                part
                for file in sorted(analysed)
                if not is_left_out(state, file)
                for part in self.cut(file)
                if not sections.is_trivial(self.judge.slicer.code, part)
            )
        left = min(self.budget * (1 - plan.verify_budget_share) * _PLANNED_SHARE, self._spendable)
        everything = Batch()
        for key, subject in sorted(self._candidates(state), key=lambda candidate: rank(candidate[1])):
            if left <= 0 and not (isinstance(subject, Sink) and subject.reachability == "reachable"):
                break
            question = self.questions.candidate(state, key, plan.per_file_depth)
            cost = everything.cost_of(question, self.analyst.slicer)
            everything.add(question, cost)
            left -= self._overhead * cost + question.reply_tokens
            state.unruled[key] = NOT_REACHED

    def cut(self, file: str) -> list[Section]:
        return list(
            sections.cut(self.analyst.slicer.code, self.graph, file, min(sections.SECTION_TOKENS, self.analyst.room))
        )

    def cost_of(self, state: AuditRunState, candidates: Iterable[str], depth: Depth) -> int:
        """The tokens of one pass of Analysis over these."""
        batches = self.analyst.batches(self.questions.candidate(state, key, depth) for key in candidates)
        return sum(int(self._overhead * batch.tokens) + batch.reply_tokens for batch in batches)

    def _candidates(self, state: AuditRunState) -> Iterator[tuple[str, Sink | EntryPoint | Section]]:
        """Sinks that the engine shows to be safe cost no tokens, and nor do files that agents may not read."""
        for key, subject in state.subjects.items():
            if (isinstance(subject, Sink) and subject.reachability == "safe") or state.is_spared(key):
                continue
            if isinstance(subject, Sink | EntryPoint | Section) and self.analyst.slicer.code.files.can_read(
                subject.file
            ):
                yield key, subject


def _unread(state: AuditRunState) -> dict[str, Skipped]:
    subjects: Iterable[tuple[str, object]] = state.subjects.items()
    return {
        key: file
        for key, file in subjects
        if isinstance(file, Skipped) and file.reason in ("unsupported", "not-parsed")
    }
