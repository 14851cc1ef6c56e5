"""`assay explain`."""

from typing import Annotated

from typer import Argument

from assay.cli import options, output


def explain(
    location: Annotated[str, Argument(metavar="FILE:LINE", help="FILE is relative to PATH or to the current folder.")],
    path: Annotated[str, Argument(metavar="PATH", help="The audited folder.")] = ".",
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    report_unverified: options.ReportUnverified = None,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
) -> None:
    """Say why a line is reported, safe or unreviewed."""
    from assay.audit import api, lookup
    from assay.cli.progress import progress_bar
    from assay.config import load_settings
    from assay.reports.escaping import inert
    from assay.reports.explain import render
    from assay.workspace import Workspace

    workspace = Workspace(path)
    file, line = lookup.parse_location(workspace, location)
    settings = load_settings(
        workspace,
        exclude=exclude or None,
        include_tests=include_tests,
        surface=surface,
        report_unverified=report_unverified,
        jobs=jobs,
        cache=cache,
    )
    with progress_bar() as notify:
        report, candidates = api.audit(workspace, settings, notify)
    if found := lookup.candidates_at(candidates, file, line):
        output.emit(render(found, color=output.wants_color(), width=output.width()))
    else:
        output.emit(inert(f"{file}:{line}: {lookup.why_nothing(report.coverage, file)}"))
