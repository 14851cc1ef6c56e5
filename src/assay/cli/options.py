"""Options that several commands share. None means not given, which leaves the choice to the settings."""

from typing import Annotated, Literal

from typer import Option

from assay.reports import FORMATS

Format = Annotated[
    str | None,
    Option(
        "--format", "-f", metavar="FORMAT", help=f"{', '.join(FORMATS)}. Default: text.", autocompletion=lambda: FORMATS
    ),
]
Outputs = Annotated[
    list[str] | None,
    Option(
        "--output",
        "-o",
        metavar="[FORMAT=]FILE",
        help="Write the report to FILE instead of printing it or, with FORMAT=, as well. Repeatable.",
    ),
]
FailOn = Annotated[
    Literal["none", "low", "medium", "high", "critical"] | None,
    Option(help="Exit with 1 on a finding this severe or worse. Default: high."),
]
Exclude = Annotated[
    list[str] | None,
    Option("--exclude", metavar="PATTERN", help="Leave out what a .gitignore pattern matches. Repeatable."),
]
IncludeTests = Annotated[bool | None, Option("--include-tests/--no-include-tests", help="Audit test code too.")]
Surface = Annotated[
    Literal["auto", "application", "library"] | None,
    Option(help="In a library, the arguments of the public API are untrusted. Default: auto."),
]
ReportUnverified = Annotated[
    bool | None, Option("--report-unverified/--no-report-unverified", help="List findings with weak evidence too.")
]
Prove = Annotated[bool | None, Option("--prove/--no-prove", help="Confirm findings by running the code in a sandbox.")]
Python = Annotated[str | None, Option(metavar="FILE", help="The Python that proofs run on. Default: .venv, or PATH.")]
Node = Annotated[str | None, Option(metavar="FILE", help="The Node.js that proofs run on. Default: from PATH.")]
Start = Annotated[str | None, Option(metavar="COMMAND", help="What starts the application, inside the sandbox.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, metavar="N", help="Parse in at most N processes.")]
Cache = Annotated[bool | None, Option("--cache/--no-cache", help="Reuse the parsing of unchanged files. Default: on.")]
Specs = Annotated[
    list[str] | None, Option("--spec", metavar="FILE", help="A spec of your own, relative to PATH. Repeatable.")
]
Imports = Annotated[
    list[str] | None, Option("--import", metavar="FILE", help="Triage another scanner's SARIF too. Repeatable.")
]
Classes = Annotated[
    list[str] | None,
    Option("--class", metavar="CLASS", help="List only this class, such as xss or CWE-89. Repeatable."),
]
SkipClasses = Annotated[
    list[str] | None, Option("--skip-class", metavar="CLASS", help="Do not list this class. Repeatable.")
]
MinSeverity = Annotated[
    Literal["low", "medium", "high", "critical"] | None, Option(help="List only findings this severe or worse.")
]
Paths = Annotated[
    list[str] | None,
    Option("--path", metavar="PATTERN", help="List only findings that pass through these paths. Repeatable."),
]
Suppressions = Annotated[
    bool | None,
    Option("--suppressions/--no-suppressions", help="Honour the baseline, dismissals and comments. Default: on."),
]
