"""Tries one harness against one oracle. The job is the argument, and the result is the last line printed, as JSON."""

from __future__ import annotations

import json
import sys
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any

from .canaries import Canaries
from .client import Reply, send
from .oracles import CONTROL, ORACLES
from .target import NotStarted, Target

FOLDER = Path("/tmp/assay-proof")
HOSTS = FOLDER / "hosts"
WITNESS = FOLDER / "sink-ran"
"""A host makes this file whenever the line that it watches is run."""


class _Case:
    """Only what happens during the last call counts, so the calls before it cannot trip the canary for it."""

    def __init__(self, calls: list[dict[str, Any]], target: Target, canaries: Canaries) -> None:
        self._calls, self._target, self._canaries = calls, target, canaries

    def __call__(self, text: str) -> Reply:
        cookies, reply = SimpleCookie(), Reply()
        for call in self._calls:
            address = self._target.address()
            self._canaries.reset()
            WITNESS.unlink(missing_ok=True)
            reply = send(address, call, text, cookies)
        return reply


def _try(job: dict[str, Any]) -> dict[str, Any]:
    FOLDER.mkdir()
    HOSTS.write_text("127.0.0.1 localhost\n")
    canaries = Canaries(FOLDER)
    target = Target(job["command"], job["environment"], Path(job["root"]), FOLDER)
    cases = [_Case(calls, target, canaries) for calls in job["cases"]]
    statuses = [case(CONTROL).status for case in cases]
    doubt = ""
    for trial in ORACLES[job["rule"]](canaries):
        for index, case in enumerate(cases):
            if not trial.trips(case, trial.probe):
                continue
            if job["witnessed"] and not WITNESS.exists():
                doubt = "The canary tripped, but the finding's own line did not run."
            elif trial.trips(case, trial.control):
                doubt = "The canary tripped for a harmless input too."
            else:
                return {"case": index, "probe": trial.probe, "detail": trial.evidence, "status": statuses[index]}
    return {"detail": doubt, "status": min(filter(None, statuses), default=0)}


if __name__ == "__main__":
    try:
        print(json.dumps(_try(json.loads(sys.argv[1]))))
    except NotStarted as error:
        print(json.dumps({"failure": str(error)}))
