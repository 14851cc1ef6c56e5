"""`assay eval collab`."""

from typing import TYPE_CHECKING

from typer import Context, Exit

from assay.cli import output
from assay.cli.models import detach

if TYPE_CHECKING:
    from assay.cli.destinations import Destination
    from assay.config import Settings
    from assay.scoreboard.collab import Card


def evaluate(context: Context, settings: "Settings", targets: list["Destination"], run_id: str | None) -> None:
    from assay.cli.destinations import write
    from assay.scoreboard import collab

    def deliver(card: "Card") -> None:
        for name, file in targets:
            if file:
                write(file, _render(card, name))
            else:
                output.emit(_render(card, name))

    if run_id or not detach(context, settings, [collab.ROLE], "collab", collab.SUBJECT):
        raise Exit(collab.run_collab(settings, run_id, deliver).exit_code)


def show_stored(stored: object, shown_as: str) -> None:
    import msgspec

    from assay.scoreboard.collab import Card

    card = msgspec.convert(stored, Card)
    output.emit(_render(card, shown_as))
    raise Exit(card.exit_code)


def _render(card: "Card", shown_as: str) -> str:
    from assay.reports import json
    from assay.scoreboard import collab

    return json.render(card) if shown_as == "json" else collab.render(card)
