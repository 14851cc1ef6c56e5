"""`assay audit`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from assay.cli import options, output
from assay.cli.models import ModelFlags, RunId, detach, with_model_flags
from assay.cli.report import print_report, write_files
from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.audit.targets import Terms
    from assay.cli.destinations import Destination
    from assay.config import Settings
    from assay.workspace import Workspace


@with_model_flags
def audit(
    context: Context,
    path: Annotated[
        str, Argument(metavar="PATH", help="A folder, a file, a zip, a git URL, or - for standard input.")
    ] = ".",
    report_format: options.Format = None,
    outputs: options.Outputs = None,
    diff: Annotated[
        str | None, Option(metavar="BASE", help="List only what is new since this commit or branch.")
    ] = None,
    staged: Annotated[bool, Option("--staged", help="List only what the staged change brings.")] = False,
    stdin_filename: Annotated[
        str | None, Option(metavar="NAME", help="The name of the file on standard input.")
    ] = None,
    classes: options.Classes = None,
    skip_classes: options.SkipClasses = None,
    min_severity: options.MinSeverity = None,
    paths: options.Paths = None,
    specs: options.Specs = None,
    imports: options.Imports = None,
    suppressions: options.Suppressions = None,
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
    from assay.audit.targets import open_target
    from assay.cli.destinations import destinations
    from assay.config import ROLES, load_settings

    targets = destinations(report_format, outputs or (), reports.FORMATS)
    source = _standard_input(path, stdin_filename)
    target = open_target(stdin_filename or path, diff=diff, staged=staged, source=source, imports=imports or ())
    with target as (workspace, terms):
        settings = load_settings(
            terms.policy,
            classes=classes or None,
            skip_classes=skip_classes or None,
            min_severity=min_severity,
            paths=paths or None,
            specs=specs or None,
            suppressions=suppressions,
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
        if stdin_filename and "host" in (settings.model, *settings.models.values()):
            raise UsageError("the model host runs in the background, where there is no standard input; name a file")
        if estimate:
            _estimate(workspace, terms, settings, targets)
        elif run_id or not detach(context, settings, ROLES, "audit", workspace.name):
            _audit(workspace, terms, settings, targets, run_id, exclude or ())


def _standard_input(path: str, name: str | None) -> bytes | None:
    from assay.audit.targets.snapshot import KEPT_BYTES

    if (path == "-") != bool(name):
        raise UsageError("standard input needs both - and a name: assay audit - --stdin-filename app.py")
    return sys.stdin.buffer.read(KEPT_BYTES) if name else None


def _audit(
    workspace: "Workspace",
    terms: "Terms",
    settings: "Settings",
    targets: list["Destination"],
    run_id: str | None,
    exclude: Sequence[str],
) -> None:
    from assay.audit import api, gate, history
    from assay.cli.progress import progress_bar

    with progress_bar() as notify:
        result = api.audit(
            workspace, settings, notify, terms=terms, run_id=run_id, deliver=lambda report: write_files(report, targets)
        )
    report = result.report
    if not settings.uses_model:
        try:
            history.save_report(report)
        except OSError as error:
            output.warn(f"warning: no copy of the report was kept: {error}")
    print_report(report, targets)
    if exclude:
        from assay.cli.excluding import warn_of_idle

        warn_of_idle(exclude, report)
    if result.interrupted:
        raise KeyboardInterrupt
    raise Exit(gate.exit_code(report, settings.fail_on))


def _estimate(workspace: "Workspace", terms: "Terms", settings: "Settings", targets: list["Destination"]) -> None:
    from assay.audit import api
    from assay.cli.progress import progress_bar
    from assay.reports import json, usage

    if targets not in ([("text", None)], [("json", None)]):
        raise UsageError("--estimate prints text or json, and takes no --output")
    with progress_bar() as notify:
        estimate = api.estimate(workspace, settings, notify, terms)
    if targets[0].format == "json":
        output.emit(json.render(estimate))
    else:
        output.emit(usage.render_estimate(estimate, color=output.wants_color(), width=output.width()))
