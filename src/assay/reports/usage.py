"""Tokens and cost in words, as spent or as estimated."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assay.agents.usage import Usage
from assay.reports.terminal import Terminal, count, page

if TYPE_CHECKING:
    from assay.audit.assisted.estimate import Estimate


def describe(usage: Usage) -> str:
    about = "about " if usage.estimated_requests else ""
    cached = f" ({usage.cached_tokens:,} cached)" if usage.cached_tokens else ""
    parts = [
        count(usage.requests, "request"),
        f"{about}{usage.input_tokens:,} tokens in{cached}",
        f"{usage.output_tokens:,} out",
    ]
    if usage.cost:
        parts.append(f"{'over ' if usage.unpriced_requests else about}${usage.cost:.4f}")
    if usage.unconfirmed_tokens:
        parts.append(f"up to {usage.unconfirmed_tokens:,} more tokens in lost calls")
    if usage.malformed_replies or usage.bad_tool_arguments:
        parts.append(f"malformed replies {usage.malformed_replies:,}, bad tool arguments {usage.bad_tool_arguments:,}")
    return ", ".join(parts)


def render_estimate(estimate: Estimate, *, color: bool, width: int) -> str:
    terminal = Terminal(color=color, width=width)
    budget, depth = estimate.d1.input.token_budget_total, estimate.d1.output.per_file_depth
    total = estimate.analysis + estimate.verification
    fields = {
        "plan": f"{count(estimate.planned, 'candidate')} at depth `{depth}`, in a budget of {budget:,} tokens",
        "analysis": describe(estimate.analysis),
        "judge": describe(estimate.verification),
        "total": describe(total) + ("; no price is known" if total.unpriced_requests else ""),
        "thorough": describe(estimate.thorough),
        "": "Expect between the two, within the budget. The total is one pass and one vote on each of the engine's "
        "findings. A thorough model also uses tools and adds findings. Remembered answers cost nothing.",
    }
    return page(line for label, text in fields.items() for line in terminal.field(label, text))
