"""Facts to run the pipeline on, with no engine."""

from assay.engine.facts import Facts, Flaw, Sink
from assay.findings import Step


def _site(line, overrides):
    place = {"file": "app.py", "line": line, "column": 1, "end_line": line, "end_column": 7}
    source = Step(
        **place | {"line": 1, "end_line": 1}, role="source", note="request", function="view", code="q = get()"
    )
    end = Step(**place, role="sink", note="query", function="view", code="run(q)")
    fields = {"rule": "sql-injection", "function": "view", "text": "run(q)", "language": "python", "library": ""}
    return place | fields | {"reason": f"Reason {line}.", "confidence": 0.9, "trace": (source, end)} | overrides


def sink(line, **overrides):
    return Sink(**{"api": "run", "reachability": "reachable", "origin": "remote"} | _site(line, overrides))


def flaw(line, **overrides):
    return Flaw(message="A weak hash.", **_site(line, {"rule": "weak-hash"} | overrides))


def facts(*sites, entry_points=(), failures=None):
    return Facts(
        sinks=tuple(site for site in sites if isinstance(site, Sink)),
        flaws=tuple(site for site in sites if isinstance(site, Flaw)),
        entry_points=entry_points,
        blind_spots=(),
        libraries=("flask",),
        failures=failures or {},
    )
