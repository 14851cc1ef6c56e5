import json
import subprocess
import sys

import msgspec

from assay import reports
from assay.audit.report import Report
from tests.reports.samples import finding, report, shop


def test_json_is_the_whole_report():
    output = reports.render(shop(), "json")
    assert msgspec.json.decode(output, type=Report) == shop()
    assert {"schema_version", "complete", "findings", "dismissed", "coverage", "decisions", "usage"} <= set(
        json.loads(output)
    )


def test_control_codes_are_escaped():
    assert r"\u001b\u009b\u202e" in reports.render(report(finding(message="\x1b\x9b\u202e")), "json")


def test_machine_formats_do_not_import_rich():
    code = "import sys, assay.reports.json, assay.reports.sarif; print('rich' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
