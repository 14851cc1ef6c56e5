"""`assay eval`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from assay.cli import collab, output
from assay.cli.models import ModelFlags, RunId, with_model_flags
from assay.errors import UsageError


@with_model_flags
def evaluate(
    context: Context,
    suite: Annotated[
        str, Argument(metavar="SUITE", help="A suite's JSON file, a folder of labelled cases, or `collab`.")
    ],
    clones: Annotated[
        Path, Option(metavar="FOLDER", help="Holds each of the suite's repositories as OWNER+NAME/repo.")
    ] = Path(),
    baseline: Annotated[Path | None, Option(metavar="FILE", help="The JSON of an earlier run to compare with.")] = None,
    card_format: Annotated[
        str | None, Option("--format", "-f", metavar="FORMAT", help="text or json. Default: text.")
    ] = None,
    outputs: Annotated[
        list[str] | None,
        Option(
            "--output",
            "-o",
            metavar="[FORMAT=]FILE",
            help="Write the scores to FILE instead of printing them or, with FORMAT=, as well. Repeatable.",
        ),
    ] = None,
    run_id: RunId = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Measure Assay's accuracy on labelled code.

    With a model, each audit has a budget of its own. `collab` measures instead when a model starts a team.

    Exits with 1 if F1 is over a point below the baseline's, 2 on a usage error, and 3 if an audit failed.
    """
    from assay.cli.destinations import destinations, write
    from assay.cli.progress import announce_tasks
    from assay.config import load_settings
    from assay.reports import json
    from assay.scoreboard import text
    from assay.scoreboard.run import run_suite

    targets = destinations(card_format, outputs or (), ("text", "json"))
    settings = load_settings(None, **model_flags)
    if suite == "collab":
        if baseline:
            raise UsageError("`assay eval collab` takes no --baseline")
        return collab.evaluate(context, settings, targets, run_id)
    options = model_flags | {"on_event": announce_tasks}
    card = run_suite(Path(suite), clones, baseline=baseline, on_audit=_announce, options=options)
    for name, file in targets:
        color, width = (False, output.PLAIN_WIDTH) if file else (output.wants_color(), output.width())
        rendered = json.render(card) if name == "json" else text.render(card, color=color, width=width)
        if file:
            write(file, rendered)
        else:
            output.emit(rendered)
    if ("text", None) not in targets:
        for failure in card.cost.failed:
            output.warn(f"failed: {failure}")
    raise Exit(card.exit_code)


def _announce(project: str) -> None:
    if sys.stderr.isatty():
        output.warn(f"auditing {project}")
