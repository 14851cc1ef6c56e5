"""Audits small projects whose lines say what must be found: `expect: CWE-89`, or `safe: CWE-89` on the twin."""

import re
from textwrap import dedent

from assay import catalog
from assay.engine import languages
from assay.engine.solver import solve

LABEL = re.compile(r"[ \t]*(?:#|//|<!--|\{#) (expect|safe): (CWE-\d+(?:,? CWE-\d+)*)(?: -->| #\})?")
REPORTED = 0.4


def analyse(files, surface="auto"):
    """The engine's facts about `files`, a map from path to text. It never sees the labels."""
    texts = {path: LABEL.sub("", dedent(text).lstrip("\n")) for path, text in files.items()}
    modules, documents = [], {}
    for path, text in texts.items():
        if language := languages.language_of(path):
            modules.append(languages.load(language).lower(path, text.encode()))
        else:
            documents[path] = text
    facts = solve(modules, documents, surface)
    assert not facts.failures
    return facts


def findings(facts):
    reached = [sink for sink in facts.sinks if sink.reachability == "reachable"]
    return [site for site in (*reached, *facts.flaws) if site.confidence >= REPORTED]


def labels(files):
    for path, text in files.items():
        for number, line in enumerate(dedent(text).lstrip("\n").split("\n"), 1):
            for kind, cwes in LABEL.findall(line):
                yield from ((kind, path, number, int(cwe)) for cwe in re.findall(r"\d+", cwes))


def check(files, surface="auto"):
    """For each CWE that a label mentions, exactly the lines marked `expect` have a finding."""
    marked = list(labels(files))
    assert marked
    judged = {cwe for *_, cwe in marked}
    facts = analyse(files, surface)
    found = {(site.file, site.line, catalog.weakness(site.rule).cwe) for site in findings(facts)}
    expected = {(path, line, cwe) for kind, path, line, cwe in marked if kind == "expect"}
    found = {one for one in found if one[2] in judged}
    assert found == expected, f"extra: {sorted(found - expected)}, missed: {sorted(expected - found)}"
    return facts
