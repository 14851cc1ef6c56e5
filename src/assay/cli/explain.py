"""`assay explain`."""

from typing import Annotated

from typer import Argument

from assay.cli import options, output
from assay.cli.models import ModelFlags, with_model_flags


@with_model_flags
def explain(
    location: Annotated[str, Argument(metavar="FILE:LINE", help="FILE is relative to PATH or to the current folder.")],
    path: Annotated[str, Argument(metavar="PATH", help="The audited folder.")] = ".",
    specs: options.Specs = None,
    suppressions: options.Suppressions = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    report_unverified: options.ReportUnverified = None,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Say why a line is reported, safe or unreviewed.

    It uses a model only if --model is given here. After the same audit, that makes no call.
    """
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
        specs=specs or None,
        suppressions=suppressions,
        exclude=exclude or None,
        include_tests=include_tests,
        surface=surface,
        report_unverified=report_unverified,
        jobs=jobs,
        cache=cache,
        **model_flags | {"model": model_flags["model"] or "none"},
    )
    with progress_bar() as notify:
        report, candidates, interrupted = api.audit(workspace, settings, notify)
    if interrupted:
        raise KeyboardInterrupt
    if found := lookup.explained(workspace, report, candidates, file, line):
        output.emit(render(found, color=output.wants_color(), width=output.width()))
    else:
        output.emit(inert(f"{file}:{line}: {lookup.why_nothing(report.coverage, file)}"))
