"""`assay fleet`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from assay.cli import options, output
from assay.cli.models import ModelFlags, with_model_flags
from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.store import Store

_POLL_SECONDS = 0.5
_REPORT_SECONDS = 5


@with_model_flags
def fleet(
    listing: Annotated[
        str | None,
        Argument(
            metavar="LIST", help="A file with a folder, a zip or a git URL on each line, or - for standard input."
        ),
    ] = None,
    fleet_id: Annotated[str | None, Option("--id", metavar="FLEET", help="A fleet that was queued before.")] = None,
    wait: Annotated[bool, Option("--wait/--no-wait", help="With --no-wait, only queue it and print its id.")] = True,
    stop: Annotated[bool, Option("--stop", help="Stop what is left of the fleet --id.")] = False,
    summary_format: Annotated[Literal["text", "json"], Option("--format", "-f")] = "text",
    fail_on: options.FailOn = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Queue an audit of each repository in a list, wait, and print one summary.

    On SQLite, this command does the audits itself if no worker is alive. The exit code is that of `assay audit`.
    """
    import signal
    from contextlib import ExitStack
    from functools import cache

    from assay.config import load_settings
    from assay.jobs import fleet as fleets
    from assay.jobs.queue import Queue
    from assay.jobs.worker import working
    from assay.reports import fleet as text
    from assay.reports import json
    from assay.store import Store

    if (listing is None) == (fleet_id is None) or (stop and listing):
        raise UsageError("name a LIST to queue, or with --id a fleet to wait for or to --stop")
    threshold = load_settings(None, fail_on=fail_on).fail_on
    orders = fleets.read_list(_read(listing), listing) if listing is not None else []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Store() as store, Queue(store) as queue, ExitStack() as stack:
        work = cache(lambda: stack.enter_context(working(store, queue, model_flags)))
        if any(value is not None for value in model_flags.values()):
            if not (wait and _is_alone(store)):
                raise UsageError("other workers will do these audits, with their own models; give them the model flags")
            work()  # A wrong flag is found before anything is queued.
        fleet_id = queue.submit_fleet(orders) if fleet_id is None else fleet_id
        if orders and not wait:
            return output.emit(fleet_id)
        if stop:
            fleets.stop(store, queue, fleet_id)
        if wait:
            _wait(store, fleet_id, work)
        summary = fleets.summarise(store, fleet_id)
    output.emit(json.render(summary) if summary_format == "json" else text.render(summary))
    raise Exit(summary.exit_code(threshold))


def _is_alone(store: "Store") -> bool:
    """A shared database has workers of its own, whose models and folders this machine may lack."""
    return store.database.is_sqlite and not store.workers.alive()


def _read(listing: str) -> str:
    from pathlib import Path

    try:
        return (sys.stdin.buffer.read() if listing == "-" else Path(listing).read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {listing}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"cannot read {listing}: it is not UTF-8 text; save it as UTF-8") from None


def _wait(store: "Store", fleet_id: str, work: Callable[[], object]) -> None:
    import time

    from assay.jobs.fleet import progress
    from assay.reports.counting import count

    said, quiet_until = "", 0.0
    try:
        while True:
            over, total = progress(store, fleet_id)
            if over == total:
                return
            if _is_alone(store):
                work()
            alive = len(store.workers.alive())
            workers = count(alive, "worker") if alive else "no worker is alive; start one with `assay worker`"
            if (
                line := f"{fleet_id}: {over:,} of {total:,} over, {workers}"
            ) != said and time.monotonic() > quiet_until:
                output.warn(line)
                said, quiet_until = line, time.monotonic() + _REPORT_SECONDS
            time.sleep(_POLL_SECONDS)
    except KeyboardInterrupt:
        output.warn(f"the rest stays queued; go on with `assay fleet --id {fleet_id}`, or add --stop to end it")
        raise
