"""Times one proof of each flaw in the test applications. From the repository: `python -m benchmarks.proof_time`."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import assay
from assay.audit.proof.ladder import Ladder
from assay.config import Settings
from tests.proof import applications

TARGET_SECONDS = 3


def measure(name: str) -> list[float]:
    """The seconds of each proof that succeeded, with the probe of the sandbox and the application's start."""
    with tempfile.TemporaryDirectory() as folder:
        root = applications.copy(name, Path(folder).resolve())
        report = assay.run_audit(root, cache=False)
        sources = {file: (root / file).read_bytes() for file in applications.sources(name)}
        seconds = []
        for finding in report.findings:
            started = time.perf_counter()
            proved = Ladder(root, sources, Settings(python=sys.executable)).prove(finding, report.recon.entry_points)
            if proved.verdict == "confirmed":
                seconds.append(time.perf_counter() - started)
        return seconds


def main() -> int:
    seconds = []
    for name in applications.NAMES:
        each = measure(name)
        print(f"{name:8} {len(each):2} of {len(applications.flaws(name)):2} proved")
        seconds += each
    if not seconds:
        return 1
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    return int(statistics.median(seconds) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
