"""`assay audit`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from assay.cli import options, output
from assay.cli.models import ModelFlags, RunId, detach, with_model_flags
from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.audit.report import Report
    from assay.cli.destinations import Destination
    from assay.config import Settings
    from assay.workspace import Workspace


@with_model_flags
def audit(
    context: Context,
    path: Annotated[str, Argument(metavar="PATH", help="A folder or a file.")] = ".",
    report_format: Annotated[
        str | None, Option("--format", "-f", metavar="FORMAT", help="text, json or sarif. Default: text.")
    ] = None,
    outputs: Annotated[
        list[str] | None,
        Option(
            "--output",
            "-o",
            metavar="[FORMAT=]FILE",
            help="Write the report to FILE instead of printing it or, with FORMAT=, as well. Repeatable.",
        ),
    ] = None,
    fail_on: options.FailOn = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    report_unverified: options.ReportUnverified = None,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
    prove: options.Prove = None,
    python: options.Python = None,
    node: options.Node = None,
    start: options.Start = None,
    estimate: Annotated[bool, Option("--estimate", help="Print what the model would cost, and call nothing.")] = False,
    run_id: RunId = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Find security flaws in a source tree.

    Exits with 0 if there is none at or above --fail-on, 1 if there is, 2 on a usage error, and 3 if the run is
    incomplete.
    """
    from assay import reports
    from assay.cli.destinations import destinations
    from assay.config import ROLES, load_settings
    from assay.workspace import Workspace

    targets = destinations(report_format, outputs or (), reports.FORMATS)
    workspace = Workspace(path)
    settings = load_settings(
        workspace,
        fail_on=fail_on,
        exclude=exclude or None,
        include_tests=include_tests,
        surface=surface,
        report_unverified=report_unverified,
        jobs=jobs,
        cache=cache,
        prove=prove,
        python=python,
        node=node,
        start=start,
        **model_flags,
    )
    if estimate:
        _estimate(workspace, settings, targets)
    elif run_id or not detach(context, settings, ROLES, "audit", str(workspace.root)):
        _audit(workspace, settings, targets, run_id)


def _audit(workspace: "Workspace", settings: "Settings", targets: list["Destination"], run_id: str | None) -> None:
    from assay import reports
    from assay.audit import api, gate, history
    from assay.cli.destinations import write
    from assay.cli.progress import progress_bar

    def write_files(report: "Report") -> None:
        for name, file in targets:
            if file:
                write(file, reports.render(report, name, color=False, width=output.PLAIN_WIDTH))

    with progress_bar() as notify:
        report, _, interrupted = api.audit(workspace, settings, notify, run_id=run_id, deliver=write_files)
    if not settings.uses_model:
        try:
            history.save_report(report)
        except OSError as error:
            output.warn(f"warning: no copy of the report was kept: {error}")
    for name, file in targets:
        if not file:
            output.emit(reports.render(report, name, color=output.wants_color(), width=output.width()))
    if ("text", None) not in targets:
        for reason in report.incomplete_reasons:
            output.warn(f"incomplete: {reason}")
    if interrupted:
        raise KeyboardInterrupt
    raise Exit(gate.exit_code(report, settings.fail_on))


def _estimate(workspace: "Workspace", settings: "Settings", targets: list["Destination"]) -> None:
    from assay.audit import api
    from assay.cli.progress import progress_bar
    from assay.reports import json, usage

    if targets not in ([("text", None)], [("json", None)]):
        raise UsageError("--estimate prints text or json, and takes no --output")
    with progress_bar() as notify:
        estimate = api.estimate(workspace, settings, notify)
    if targets[0].format == "json":
        output.emit(json.render(estimate))
    else:
        output.emit(usage.render_estimate(estimate, color=output.wants_color(), width=output.width()))
