"""One review in a process of its own. Like the auditor, it takes a `Job` on standard input and prints its events."""

from __future__ import annotations

import sys
from typing import Any

import msgspec

from assay.errors import UsageError
from assay.mcp.auditor import stop_as_on_ctrl_c, tell
from assay.review import api
from assay.review.plan import Request
from assay.review.report import Choice


class Job(msgspec.Struct):
    run_id: str
    request: Request
    flags: dict[str, Any]
    on_exhausted: Choice


def main() -> None:
    stop_as_on_ctrl_c()
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        prepared = api.prepare(job.request, job.flags)
        if not isinstance(prepared, api.Job):
            sys.exit(" ".join(prepared.notes))
        prepared.run(api.answering(job.on_exhausted), tell, run_id=job.run_id)
    except UsageError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
