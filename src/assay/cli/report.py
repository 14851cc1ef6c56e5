"""`assay report`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from assay.cli import options, output
from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.audit.report import Report
    from assay.cli.destinations import Destination


def report(
    run: Annotated[str, Argument(metavar="RUN", help="An audit's id, as `assay runs` lists it, or a JSON report.")],
    report_format: options.Format = None,
    outputs: options.Outputs = None,
    fail_on: options.FailOn = None,
) -> None:
    """Render a past audit again, in any format. The exit code is that of `assay audit`."""
    from assay import reports
    from assay.audit.gate import exit_code
    from assay.cli.destinations import destinations
    from assay.config import load_settings

    targets = destinations(report_format, outputs or (), reports.FORMATS)
    threshold = load_settings(None, fail_on=fail_on).fail_on
    stored = _load(run)
    write_files(stored, targets)
    print_report(stored, targets)
    raise Exit(exit_code(stored, threshold))


def write_files(report: "Report", targets: list["Destination"]) -> None:
    from assay import reports
    from assay.cli.destinations import write

    for name, file in targets:
        if file:
            write(file, reports.render(report, name, color=False, width=output.PLAIN_WIDTH))


def print_report(report: "Report", targets: list["Destination"]) -> None:
    """Why a run is incomplete always reaches the screen, whatever the formats."""
    from assay import reports

    for name, file in targets:
        if not file:
            output.emit(reports.render(report, name, color=output.wants_color(), width=output.width()))
    if ("text", None) not in targets:
        for reason in report.incomplete_reasons:
            output.warn(f"incomplete: {reason}")


def _load(run: str) -> "Report":
    import os
    from pathlib import Path

    import msgspec

    from assay.audit.report import SCHEMA_VERSION, Report
    from assay.engine.intake.decoding import decode

    try:
        if os.path.exists(run) or run.endswith(".json"):
            loaded = msgspec.json.decode(decode(Path(run).read_bytes()) or b"", type=Report)
        else:
            loaded = msgspec.convert(_result(run), Report)
    except OSError as error:
        raise UsageError(f"cannot read {run}: {error.strerror}") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{run} is not an audit's report that this version can read: {error}") from None
    if loaded.schema_version != SCHEMA_VERSION:
        raise UsageError(f"{run} has schema version {loaded.schema_version}, and this version reads {SCHEMA_VERSION}")
    return loaded


def _result(run_id: str) -> object:
    from assay.store import Store

    with Store() as store:
        run, result = store.runs.get(run_id), store.runs.result(run_id)
    if run.kind != "audit":
        raise UsageError(f"run {run.id} is not an audit; `assay runs show` prints it")
    if result is None:
        raise UsageError(f"run {run.id} is {run.status}, and has no result")
    return result
