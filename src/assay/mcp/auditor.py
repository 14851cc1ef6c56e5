"""One audit in a process of its own, which keeps the server responsive and can be stopped at any point.

It takes the path as its argument and a `Job` on standard input, and prints an event on each line.
"""

from __future__ import annotations

import gc
import signal
import sys

import msgspec

from assay.config import Settings
from assay.errors import UsageError
from assay.events import Event
from assay.workspace import Workspace


class Job(msgspec.Struct):
    run_id: str
    settings: Settings


def main() -> None:
    from assay.audit import api, history

    gc.disable()
    stop_as_on_ctrl_c()
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        result = api.audit(Workspace(sys.argv[1]), job.settings, tell, run_id=job.run_id)
    except UsageError as error:
        sys.exit(str(error))
    if not job.settings.uses_model:
        history.save_report(result.report)


def stop_as_on_ctrl_c() -> None:
    """After Ctrl-C, a run with a model still keeps what it has."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))


def tell(event: Event) -> None:
    print(msgspec.json.encode(event).decode(), flush=True)


if __name__ == "__main__":
    main()
