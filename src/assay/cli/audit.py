"""`assay audit`."""

from typing import Annotated, Literal

from typer import Argument, Exit, Option

from assay.cli import options, output


def audit(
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
    fail_on: Annotated[
        Literal["none", "low", "medium", "high", "critical"] | None,
        Option(help="Exit with 1 on a finding this severe or worse. Default: high."),
    ] = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    report_unverified: options.ReportUnverified = None,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
) -> None:
    """Find security flaws in a source tree.

    Exits with 0 if there is none at or above --fail-on, 1 if there is, 2 on a usage error, and 3 if the run is
    incomplete.
    """
    from assay import reports
    from assay.audit import api, gate, history
    from assay.cli.destinations import destinations, write
    from assay.cli.progress import progress_bar
    from assay.config import load_settings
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
    )
    with progress_bar() as notify:
        report = api.audit(workspace, settings, notify).report
    try:
        history.save_report(report)
    except OSError as error:
        output.warn(f"warning: no copy of the report was kept: {error}")
    for name, file in targets:
        if file:
            write(file, reports.render(report, name, color=False, width=output.PLAIN_WIDTH))
        else:
            output.emit(reports.render(report, name, color=output.wants_color(), width=output.width()))
    if ("text", None) not in targets:
        for reason in report.incomplete_reasons:
            output.warn(f"incomplete: {reason}")
    raise Exit(gate.exit_code(report, settings.fail_on))
