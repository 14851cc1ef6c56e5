from assay.engine import languages
from assay.engine.checks import ciphers
from assay.engine.solver import solve


def test_a_check_that_crashes_is_reported_and_the_others_run(monkeypatch):
    def crash(_):
        raise ValueError("broken")

    monkeypatch.setattr(ciphers, "check", crash)
    facts = solve([languages.load("python").lower("settings.py", b"DEBUG = True\n")], {}, "auto")
    assert facts.failures == {"<ciphers check>": "the check failed: ValueError: broken"}
    assert [(flaw.line, flaw.rule) for flaw in facts.flaws] == [(1, "debug-mode")]
