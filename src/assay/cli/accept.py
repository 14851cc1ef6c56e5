"""`assay baseline` and `assay dismiss`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from assay.cli import options, output
from assay.cli.models import ModelFlags, with_model_flags
from assay.errors import ExitCode, UsageError

if TYPE_CHECKING:
    from assay.config import Settings
    from assay.events import Listener
    from assay.workspace import Workspace

Folder = Annotated[str, Argument(metavar="PATH", help="The audited folder.")]


@with_model_flags
def baseline(
    path: Folder = ".",
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    specs: options.Specs = None,
    imports: options.Imports = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Accept today's findings, so that later audits list only new ones.

    It uses a model only if --model is given here.
    """
    from assay.audit.accepting import write_baseline
    from assay.cli.excluding import warn_of_idle
    from assay.reports.counting import count
    from assay.reports.escaping import inert

    editing = _editing(
        path, model_flags, exclude=exclude or None, include_tests=include_tests, surface=surface, specs=specs or None
    )
    with editing as (workspace, settings, notify):
        report, written, kept = write_baseline(workspace, settings, imports or (), notify)
    if written:
        accepted = count(len(report.findings), "finding")
        output.emit(inert(f"Accepted {accepted} in {settings.baseline}. Commit that file."))
    else:
        output.emit(inert(f"Nothing was analysed, so {settings.baseline} was not written."))
    for file, number in sorted(Counter(mark.file for mark in kept).items()):
        output.emit(inert(f"Kept {count(number, 'accepted finding')} of {file}, which was not analysed."))
    warn_of_idle(exclude or (), report)
    for reason in report.incomplete_reasons:
        output.warn(f"incomplete: {reason}")
    raise Exit(ExitCode.CLEAN if report.complete else ExitCode.INCOMPLETE)


@with_model_flags
def dismiss(
    key: Annotated[str, Argument(metavar="ID", help="The finding's id, or its start.")],
    reason: Annotated[str, Option("--reason", metavar="TEXT", help="Why it needs no fix.")],
    path: Folder = ".",
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = None,
    surface: options.Surface = None,
    specs: options.Specs = None,
    imports: options.Imports = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Stop listing one finding, until the code on its trace changes.

    It uses a model only if --model is given here. After the same audit, that makes no call.
    """
    from assay.audit import accepting
    from assay.reports.escaping import inert

    editing = _editing(
        path, model_flags, exclude=exclude or None, include_tests=include_tests, surface=surface, specs=specs or None
    )
    with editing as (workspace, settings, notify):
        finding = accepting.dismiss(workspace, settings, imports or (), notify, key=key, reason=reason)
    output.emit(inert(f"Dismissed {finding.rule} at {finding.file}:{finding.line} in {settings.baseline}."))
    output.emit("--diff and --staged read that file from their base, so commit or merge it ahead of new code.")


@contextmanager
def _editing(
    path: str, model_flags: ModelFlags, **flags: object
) -> Iterator[tuple["Workspace", "Settings", "Listener"]]:
    from assay.audit.sifting.baseline import editing
    from assay.audit.targets import is_foreign
    from assay.cli.progress import progress_bar
    from assay.config import load_settings
    from assay.workspace import Workspace

    if is_foreign(path):
        raise UsageError("a baseline belongs to a folder, not to a URL or a zip")
    workspace = Workspace(path)
    settings = load_settings(workspace, **flags, **model_flags | {"model": model_flags["model"] or "none"})
    waiting = f"waiting for another command that is changing {settings.baseline}"
    with editing(workspace.root / settings.baseline, lambda: output.warn(waiting)), progress_bar() as notify:
        yield workspace, settings, notify
