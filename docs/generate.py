"""Writes coverage.md from the catalog and the specs."""

from pathlib import Path

from assay import catalog
from assay.engine import languages, specs, threats

PAGE = Path(__file__).with_name("coverage.md")


def page() -> str:
    shipped = {language: specs.shipped(language) for language in languages.SUFFIXES}
    lines = [
        "# What Assay covers",
        "",
        "Generated from the catalog and the specs by `python docs/generate.py`.",
        "",
        "## Classes",
        "",
        "A flow is traced from a source to a sink, in the languages whose specs have such sinks. The others are",
        "[checks](checks.md), some of them on the [route table](routes.md).",
        "",
        "| Class | CWE | Usual severity | Flow in | What it is |",
        "|---|---|---|---|---|",
    ]
    for rule in catalog.ids():
        weakness = catalog.weakness(rule)
        flows = [language for language, own in shipped.items() if rule in threats.CLASSES and _has_sink(own, rule)]
        lines.append(f"| `{rule}` | {weakness.cwe} | {weakness.severity} | {', '.join(flows)} | {weakness.summary} |")
    lines += ["", "## Languages and libraries"]
    for language, own in shipped.items():
        suffixes = " ".join(f"`{suffix}`" for suffix in languages.SUFFIXES[language])
        if language == "php":
            suffixes += ", and where they hold `<?php`, " + " ".join(f"`{suffix}`" for suffix in languages.MAY_BE_PHP)
        libraries = sorted({spec.library for spec in own.values()}, key=lambda name: (name.lower(), name))
        lines += ["", f"### {language}", "", suffixes, "", "; ".join(libraries)]
    return "\n".join(lines) + "\n"


def _has_sink(own: dict[str, specs.Spec], rule: str) -> bool:
    sinks = [sink for spec in own.values() for sink in spec.sinks]
    named = {threat.partition(".")[0] for sink in sinks for threat in sink.threat.split()}
    return rule in named or (rule == "argument-injection" and any(sink.argv for sink in sinks))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
