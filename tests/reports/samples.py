"""Reports built by hand, so that renderers are tested without the engine."""

import re

from msgspec.structs import replace

from assay import catalog
from assay.audit.report import Coverage, Diff, LanguageSize, Recon, Report, Run, Suppressed, Suppression, Tally
from assay.engine.facts import BlindSpot, EntryPoint
from assay.engine.scope import Skipped
from assay.findings import SEVERITIES, Finding, Proof, Step


def step(marked, role="sink", note="", *, file="app.py", line=1, function=""):
    """A step whose span is the part of `marked` between « and »."""
    before, span, after = re.split("[«»]", marked)
    return Step(
        file=file,
        line=line,
        column=len(before) + 1,
        end_line=line + span.count("\n"),
        end_column=len((before + span).rpartition("\n")[2]) + 1,
        role=role,
        note=note,
        function=function,
        code=before + span + after,
    )


def finding(*trace, rule="sql-injection", **changes):
    trace = trace or (step("«run(query)»"),)
    weakness = catalog.weakness(rule)
    place = {key: getattr(trace[-1], key) for key in ("file", "line", "column", "end_line", "end_column", "function")}
    fields = {
        "id": "5f1c0a9be2d34c77",
        "rule": rule,
        "cwe": weakness.cwe,
        "title": weakness.title,
        "message": "Request data reaches a query.",
        "severity": weakness.severity,
        "verdict": "likely",
        "fidelity": "reachable-unproven",
        "level": "L1",
        "confidence": 0.9,
        "reasoning": "Nothing on the path makes the value safe.",
        "fix": "Bind the value.",
        "trace": trace,
    }
    return Finding(**place | fields | changes)


def report(*findings, **changes):
    run = Run(id="1", root="/shop", started="2027-01-01T00:00:00Z", seconds=1.23)
    return Report(**{"assay_version": "1.0", "complete": True, "findings": findings, "run": run} | changes)


def shop():
    """A report with a bit of everything."""
    view = {"file": "shop/views.py", "function": "search"}
    store = {"file": "shop/store.py", "function": "Store.find"}
    injection = finding(
        step('    term = «request.args["q"]»', "source", "a query parameter", line=12, **view),
        step("    if «looks_fine(term)»:", "guard", "a check that Assay does not recognise", line=13, **view),
        step("        rows = store.find(«term», limit=20)", "step", "passed to `Store.find`", line=14, **view),
        step(
            "        return «self.db.execute(\n            f\"SELECT * FROM items WHERE name = '{term}'\"\n        )»",
            note="runs as SQL",
            line=108,
            **store,
        ),
        message="A query parameter reaches `self.db.execute` as part of the statement.",
        fix="Pass values apart from the statement: `cursor.execute(sql, (value,))`, with the placeholder that the "
        "driver expects, and choose column names from an allow-list.",
        routes=("GET /search",),
    )
    redirect = finding(
        step("\tres.redirect(«req.query.next»);", "source", "a query parameter", file="web/login.js", line=7),
        step("\t«res.redirect(req.query.next)»;", note="sets the Location", file="web/login.js", line=7),
        rule="open-redirect",
        message="A query parameter chooses where the visitor is sent.",
        fix="Redirect only to known paths.",
    )
    cookie = finding(
        step('    «response.set_cookie("session", token)»', note="no `secure` flag", line=40, **view),
        rule="insecure-cookie",
        message="The cookie `session` may be sent over plain HTTP.",
        reasoning="`secure` is off by default.",
        fix="Pass `secure=True`.",
        level="L0",
        fidelity="static-only",
        confidence=0.7,
    )
    coverage = Coverage(
        files_scanned=41,
        lines_scanned=5230,
        languages=(
            LanguageSize(language="python", files=30, lines=4000),
            LanguageSize(language="javascript", files=11, lines=1230),
        ),
        unsupported=(LanguageSize(language="ruby", files=1, lines=90),),
        files_skipped=(
            Skipped(path="deploy.rb", reason="unsupported", lines=90),
            Skipped(path="node_modules/", reason="vendored"),
            Skipped(path="shop/data.py", reason="too-large", detail="over 2 MB"),
            Skipped(path="shop/deep.py", reason="timed-out"),
            Skipped(path="tests/", reason="test"),
        ),
        sinks_found=24,
        sinks=Tally(reported=2, safe=19, unreviewed=3),
        entry_points=Tally(unreviewed=9),
        findings_unverified=2,
        blind_spots=(BlindSpot(file="shop/views.py", line=3, kind="reflection", detail="getattr"),),
    )
    reasons = ("1 file timed out: shop/deep.py",)
    return report(injection, redirect, cookie, coverage=coverage, complete=False, incomplete_reasons=reasons)


def change():
    """The report of a pull request, with each kind of finding that is not listed."""
    diff = Diff(
        base="main",
        commit="0123456789abcdef",
        fixed=(finding(step("«a»", file="fixed.py", line=4)),),
        unchanged=7,
        suppressions_added=(Suppression(file="quiet.py", line=9, text="nosec trust me"),),
    )
    new = finding(new_because="A new route reaches it.", reported_by=("Scanner",))
    suppressed = Suppressed(finding=finding(step("«a»", file="quiet.py", line=9)), by="inline", reason="trust me")
    return report(new, diff=diff, suppressed=(suppressed,), unselected=3)


def quoting(text):
    """A report with `text` wherever a repository, a model or another scanner chooses the words."""
    place = {"file": text, "function": text, "note": text}
    trace = step(f"{text} «{text}» {text}", "source", **place), step(f"«{text}»", **place)
    said = dict.fromkeys(("title", "message", "reasoning", "fix", "disputed", "new_because"), text)
    proof = Proof(outcome="not-run", detail=text)
    plain = finding(*trace, routes=(text,), reported_by=(text,), proof=proof, **said)
    named = dict.fromkeys(("file", "method", "route", "handler", "framework"), text)
    route = EntryPoint(line=1, column=1, end_line=1, end_column=2, authentication=(text,), **named)
    return report(
        replace(plain, related=(plain,)),
        complete=False,
        incomplete_reasons=(text,),
        dismissed=(plain,),
        suppressed=(Suppressed(finding=plain, by="inline", reason=text),),
        diff=Diff(
            base=text, commit="0", fixed=(plain,), suppressions_added=(Suppression(file=text, line=1, text=text),)
        ),
        recon=Recon(entry_points=(route,)),
        coverage=Coverage(
            files_skipped=(Skipped(path=text, reason="crashed", detail=text),),
            blind_spots=(BlindSpot(file=text, line=1, kind="limit", detail=text),),
        ),
        run=replace(report().run, root=text),
    )


def crowd(size):
    """A quarter of the findings at each severity, each with an id and a file of its own."""
    model = finding(step("«run(query)»", line=7))
    severities = SEVERITIES[::-1]
    return report(
        *(replace(model, id=f"{at:016x}", file=f"f{at}.js", severity=severities[at * 4 // size]) for at in range(size))
    )
