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
    # Being stopped is then as Ctrl-C is, after which an audit with a model still writes its report.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        result = api.audit(Workspace(sys.argv[1]), job.settings, _tell, run_id=job.run_id)
    except UsageError as error:
        sys.exit(str(error))
    if not job.settings.uses_model:
        history.save_report(result.report)


def _tell(event: Event) -> None:
    print(msgspec.json.encode(event).decode(), flush=True)


if __name__ == "__main__":
    main()
