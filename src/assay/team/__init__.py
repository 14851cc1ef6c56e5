"""Teams of agents. Audits, reviews and delegated work all run on the one fan-out."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assay.team.api import Team, open_team
    from assay.team.results import Result

__all__ = ["Result", "Team", "open_team"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The API needs the store, which those who only want a role or a template should not pay for."""
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("assay.team.api"), name)
