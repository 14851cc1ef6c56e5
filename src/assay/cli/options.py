"""Options that several commands share. None means not given, which leaves the choice to the settings."""

from typing import Annotated, Literal

from typer import Option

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
Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, metavar="N", help="Parse in at most N processes.")]
Cache = Annotated[bool | None, Option("--cache/--no-cache", help="Reuse the parsing of unchanged files. Default: on.")]
