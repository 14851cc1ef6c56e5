"""`assay worker`."""

from typing import Annotated

from typer import Option

from assay.cli import output
from assay.cli.models import ModelFlags, with_model_flags


@with_model_flags
def worker(
    lease: Annotated[
        float | None,
        Option(min=1, metavar="SECONDS", help="Others take over its job once it is silent this long. Default: 15."),
    ] = None,
    *,
    model_flags: ModelFlags,
) -> None:
    """Take audits and reviews from the queue, one at a time, until stopped.

    Start any number. Those on other machines need ASSAY_DATABASE_URL to name the same PostgreSQL database.
    """
    import signal
    import time
    from contextlib import suppress

    from assay.jobs.queue import Queue
    from assay.jobs.worker import LEASE_SECONDS, working
    from assay.store import Store

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        Store() as store,
        Queue(store) as queue,
        working(store, queue, model_flags, lease or LEASE_SECONDS) as me,
    ):
        output.warn(f"worker {me.id} is ready, with {f'the model {me.model}' if me.model else 'no model'}")
        while True:
            time.sleep(3600)
