"""`assay review`, and the running of any review."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Context, Exit, Option

from assay.cli import output
from assay.cli.models import ModelFlags, RunId, detach, with_model_flags
from assay.cli.progress import progress_bar
from assay.errors import UsageError
from assay.events import Event, Listener, RoundEnded

if TYPE_CHECKING:
    from assay.review.plan import Request
    from assay.review.report import Choice, Review

Mode = Annotated[Literal["convergence", "challenge"] | None, Option(help="How the team works.")]
MaxRounds = Annotated[int | None, Option(metavar="N", help="From 1 to 20. Default: 5.")]
Agents = Annotated[list[str] | None, Option(metavar="ROLE,...", help="The reviewers, in place of the usual team.")]
Title = Annotated[
    str | None, Option(metavar="TEXT", help="The goal to check drift against, if no document states one.")
]
OnExhausted = Annotated[
    Literal["accept", "extend", "degrade"] | None,
    Option(help="What to do when the rounds are spent. Default: ask on a terminal, else degrade."),
]
Format = Annotated[str | None, Option("--format", "-f", metavar="FORMAT", help="text, json or md. Default: text.")]
Outputs = Annotated[
    list[str] | None,
    Option(
        "--output", "-o", metavar="[FORMAT=]FILE", help="Write the result to FILE instead or, with FORMAT=, as well."
    ),
]

_QUESTION = "The rounds are spent. [a]ccept this list, [e]xtend by two rounds, or [d]egrade to the last round? "


@with_model_flags
def review(
    context: Context,
    file: Annotated[str | None, Argument(metavar="FILE", help="A spec, a plan or any other text.")] = None,
    diff: Annotated[str | None, Option(metavar="BASE", help="Review all that has changed since BASE.")] = None,
    mode: Mode = None,
    max_rounds: MaxRounds = None,
    agents: Agents = None,
    title: Title = None,
    on_exhausted: OnExhausted = None,
    report_format: Format = None,
    outputs: Outputs = None,
    run_id: RunId = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Have a team review a document or a change until its conclusions settle.

    Exits with 0 on a pass, 1 on FAIL, 2 on a usage error, and 3 if too few reviewers answered.
    """
    from assay.review.plan import Request

    request = Request(file=file, diff=diff, mode=mode, max_rounds=max_rounds, agents=roles(agents), title=title)
    conduct(context, request, model_flags, on_exhausted, report_format, outputs, run_id)


def roles(given: list[str] | None) -> list[str]:
    return [role.strip() for listed in given or () for role in listed.split(",")]


def conduct(
    context: Context,
    request: "Request",
    model_flags: ModelFlags,
    on_exhausted: "Choice | None",
    report_format: str | None,
    outputs: list[str] | None,
    run_id: str | None,
) -> None:
    from assay.cli.destinations import destinations, write
    from assay.config import ROLES
    from assay.reports.review import FORMATS, render
    from assay.review import api

    targets = destinations(report_format, outputs or (), FORMATS)

    def write_files(result: "Review") -> None:
        for name, file in targets:
            if file:
                write(file, render(result, name, width=output.PLAIN_WIDTH))

    job = api.prepare(request, model_flags)
    if not isinstance(job, api.Job):
        write_files(result := job)
    elif run_id or not detach(context, job.plan.settings, ROLES, "review", job.plan.subject.name):
        is_attended = on_exhausted is None and sys.stdin.isatty() and sys.stderr.isatty()
        ask = _ask if is_attended else api.answering(on_exhausted or "degrade")
        with _round_log() as notify:
            result = job.run(ask, notify, run_id=run_id, deliver=write_files)
    else:
        return
    for name, file in targets:
        if not file:
            output.emit(render(result, name, color=output.wants_color(), width=output.width()))
    if ("text", None) not in targets:
        for remark in (*result.incomplete_reasons, *result.notes):
            output.warn(remark)
    raise Exit(result.exit_code)


def show_stored(result: object, report_format: str) -> None:
    import msgspec

    from assay.reports.review import render
    from assay.review.report import Review

    try:
        stored = msgspec.convert(result, Review)
    except msgspec.ValidationError as error:
        raise UsageError(f"this version cannot read that review: {error}") from None
    output.emit(render(stored, report_format, color=output.wants_color(), width=output.width()))
    raise Exit(stored.exit_code)


@contextmanager
def _round_log() -> Iterator[Listener]:
    """A bar during each round and a line after it. Between rounds the terminal is free for the question."""
    from assay.reports.review import describe_round

    with ExitStack() as bar:
        draw: Listener | None = None

        def show(event: Event) -> None:
            nonlocal draw
            if isinstance(event, RoundEnded):
                bar.close()
                draw = None
                output.warn(describe_round(event))
            else:
                draw = draw or bar.enter_context(progress_bar())
                draw(event)

        yield show


def _ask(so_far: "Review") -> "Choice":
    from assay.reports.review import render_standstill

    choices: tuple[Choice, ...] = ("accept", "extend", "degrade")
    print(render_standstill(so_far, color=output.wants_color(), width=output.width()), file=sys.stderr)
    while True:
        print(_QUESTION, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return "degrade"
        for choice in choices:
            if line.strip().lower() in (choice, choice[0]):
                return choice
