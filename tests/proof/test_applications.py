"""Flaws and their safe twins, on the real frameworks."""

import sys

import msgspec
import pytest
from msgspec.structs import replace

from assay.audit import history
from assay.audit.proof.harness import Harness
from assay.audit.proof.inside.oracles import ORACLES
from assay.audit.proof.ladder import Ladder
from assay.audit.proof.planning import plan
from assay.cli.application import run
from assay.config import Settings
from tests.proof import applications, needs

_NEEDS = {"express": [needs.node, needs.express], "node": [needs.node]}


def test_the_flaws_cover_every_oracle():
    rules = [rule for name in applications.NAMES for _, _, rule in applications.flaws(name)]
    assert len(rules) >= 30 and set(rules) == set(ORACLES)


@needs.sandbox
@pytest.mark.parametrize("name", [pytest.param(name, marks=_NEEDS.get(name, ())) for name in applications.NAMES])
def test_each_flaw_is_proved_and_its_safe_twin_is_not(name, tmp_path, capsys):
    root = applications.copy(name, tmp_path)
    report = applications.prove(root)
    history.save_report(report)
    level = "L2" if name in ("python", "node") else "L3"
    proved = [finding for finding in report.findings if finding.verdict == "confirmed"]
    assert sorted((each.file, each.line, each.rule) for each in proved) == applications.flaws(name)
    assert {(each.level, each.fidelity) for each in proved} == {(level, "proven-exploited")}
    assert run(["replay", proved[0].id[:8], str(root)]) == 1
    assert "still reproduces" in capsys.readouterr().out

    applications.fix(root)
    sources = {file: (root / file).read_bytes() for file in applications.sources(name)}
    ladder = Ladder(root, sources, Settings(python=sys.executable))
    for finding in proved:
        assert run(["replay", finding.id, str(root)]) == 0
        assert f"({finding.id}) no longer reproduces" in capsys.readouterr().out
        # Replay has sent every probe through that harness, so the ladder can add something only if it has another.
        replayed = msgspec.convert(finding.proof.harness, Harness)
        if finding is proved[0] or plan(finding, report.recon.entry_points, sources, None) != [replayed]:
            unproved = replace(finding, verdict="likely", fidelity="reachable-unproven", level="L1", proof=None)
            forced = ladder.prove(unproved, report.recon.entry_points)
            assert (forced.proof.outcome, replace(forced, proof=None)) == ("not-reproduced", unproved)
