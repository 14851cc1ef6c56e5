"""One audit in a process of its own, which keeps the server responsive and can be stopped at any point.

It takes the path and the server's folder as its arguments and a `Job` on standard input, and prints an event on each
line.
"""

from __future__ import annotations

import gc
import signal
import sys
from pathlib import Path
from typing import Any

import msgspec

from assay.config import load_settings
from assay.errors import UsageError
from assay.events import Event


class Job(msgspec.Struct):
    """`flags` are settings."""

    run_id: str
    flags: dict[str, Any]
    diff: str | None
    staged: bool


def main() -> None:
    from assay.audit import api, history
    from assay.audit.targets import open_target

    gc.disable()
    stop_as_on_ctrl_c()
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    path, folder = sys.argv[1:]
    try:
        with open_target(path, diff=job.diff, staged=job.staged, within=Path(folder)) as (workspace, terms):
            settings = load_settings(terms.policy, **job.flags)
            result = api.audit(workspace, settings, tell, terms=terms, run_id=job.run_id)
    except UsageError as error:
        sys.exit(str(error))
    if not settings.uses_model:
        history.save_report(result.report)


def stop_as_on_ctrl_c() -> None:
    """After Ctrl-C, a run with a model still keeps what it has."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))


def tell(event: Event) -> None:
    print(msgspec.json.encode(event).decode(), flush=True)


if __name__ == "__main__":
    main()
