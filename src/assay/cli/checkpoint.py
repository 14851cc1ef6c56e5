"""`assay checkpoint`."""

from typing import Annotated

from typer import Argument, Context, Option

from assay.cli import review
from assay.cli.models import ModelFlags, RunId, with_model_flags

_NAMES = (
    "post_brainstorm, post_spec, post_planning, mid_implementation, mid_post_spec, post_implementation, pre_merge or "
    "post_closure."
)


@with_model_flags
def checkpoint(
    context: Context,
    name: Annotated[str, Argument(metavar="NAME", help=_NAMES)],
    change_id: Annotated[str, Option(metavar="ID", help="The change's folder in openspec/changes.")],
    file: Annotated[
        str | None, Option("--context", metavar="PATH", help="The document to review, or to read a change against.")
    ] = None,
    mode: review.Mode = None,
    max_rounds: review.MaxRounds = None,
    agents: review.Agents = None,
    title: review.Title = None,
    hotfix: Annotated[bool, Option("--hotfix", help="At pre_merge, use convergence in place of challenge.")] = False,
    on_exhausted: review.OnExhausted = None,
    report_format: review.Format = None,
    outputs: review.Outputs = None,
    run_id: RunId = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Review one stage of a change as the project's settings say, and store the reports.

    Exits with 1 on a FAIL that blocks, 2 on a usage error or a refusal, 3 if too few reviewers answered, and otherwise
    with 0.
    """
    from assay.review.plan import Request

    request = Request(
        checkpoint=name,
        change_id=change_id,
        file=file,
        mode=mode,
        max_rounds=max_rounds,
        agents=review.roles(agents),
        title=title,
        hotfix=hotfix,
    )
    review.conduct(context, request, model_flags, on_exhausted, report_format, outputs, run_id)
