"""Compare a JSON report with the `expect: CWE-N` comments of the tree that it describes.

Usage: python examples/check.py REPORT.json
"""

import json
import re
import sys
from pathlib import Path

MARK = re.compile(r"(?:#|//) expect: CWE-(\d+)")


def expected_flaws(root: Path) -> set[tuple[str, int, int]]:
    return {
        (file.relative_to(root).as_posix(), number, int(cwe))
        for file in root.rglob("*")
        if file.suffix in (".py", ".js")
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1)
        for cwe in MARK.findall(line)
    }


def main(report_file: str) -> int:
    report = json.loads(Path(report_file).read_bytes())
    expected = expected_flaws(Path(report["run"]["root"]))
    found = {(finding["file"], finding["line"], finding["cwe"]) for finding in report["findings"]}
    for label, flaws in (("missed", expected - found), ("not expected", found - expected)):
        for file, line, cwe in sorted(flaws):
            print(f"{label}: {file}:{line} CWE-{cwe}")
    print(f"Found {len(found & expected)} of the {len(expected)} planted flaws, and {len(found - expected)} others.")
    return 0 if found == expected and report["complete"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
