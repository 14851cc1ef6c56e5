"""A checkpoint's reports in the project: written once, and read back by later checkpoints."""

from __future__ import annotations

import os
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import yaml

from assay.errors import UsageError
from assay.review import markdown
from assay.review.report import Review
from assay.workspace import Workspace

AGGREGATED = "aggregated"
_FRONT_MATTER_BYTES = 16_000


class Archive:
    def __init__(self, workspace: Workspace, folder: str, change_id: str) -> None:
        self._workspace, self._folder, self._change_id = workspace, os.path.normpath(folder), change_id

    def check_writable(self) -> None:
        root = self._workspace.root
        path = (root / self._folder).resolve()
        nearest = next(each for each in (path, *path.parents) if each.exists())
        if not path.is_relative_to(root):
            raise UsageError(f"reports_dir {self._folder} leads outside the project; remove the link or name another")
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise UsageError(f"cannot write reports in {self._folder}: {nearest} is not a writable folder")

    def write(self, review: Review) -> tuple[str, ...]:
        """A report for each agent in each round, then the aggregate. Gives their paths."""
        stamp = datetime.fromisoformat(review.timestamp).strftime("%Y-%m-%dT%H%M%S-%f")[:-3] + "Z"
        pages = [
            (each.number, role, markdown.render_agent(review, each, role))
            for each in review.history
            for role in dict.fromkeys(statement.role for statement in each.statements)
        ]
        paths = []
        self.check_writable()
        try:
            (self._workspace.root / self._folder).mkdir(parents=True, exist_ok=True)
            for number, role, page in (*pages, (review.rounds, AGGREGATED, markdown.render(review))):
                paths.append(f"{self._folder}/{review.checkpoint}-R{number}-{stamp}-{self._change_id}-{role}.md")
                with (self._workspace.root / paths[-1]).open("x", encoding="utf-8") as file:
                    file.write(page)
        except OSError as error:
            raise UsageError(f"cannot write {error.filename or self._folder}: {error.strerror}") from None
        return tuple(paths)

    def verdicts(self, checkpoint: str) -> list[tuple[str, bool]]:
        """Each stored verdict for this change, oldest first, and whether its review was complete."""
        reports = sorted(self._front_matter(checkpoint), key=lambda fields: str(fields.get("timestamp")))
        return [(str(fields.get("verdict")), fields.get("complete", True) is True) for fields in reports]

    def _front_matter(self, checkpoint: str) -> Iterator[dict[str, Any]]:
        try:
            names = [entry.name for entry in self._workspace.entries(self._folder)]
        except OSError:
            return
        for name in names:
            if name.startswith(f"{checkpoint}-R") and name.endswith(f"-{self._change_id}-{AGGREGATED}.md"):
                try:
                    content = self._workspace.read(f"{self._folder}/{name}", _FRONT_MATTER_BYTES)
                    fields = yaml.safe_load(content.partition(b"\n---")[0])
                except (OSError, ValueError, RecursionError, yaml.YAMLError):
                    continue
                # One id can end with another, so the file's name is not enough.
                if isinstance(fields, dict) and str(fields.get("change_id")) == self._change_id:
                    yield {key: value for key, value in fields.items() if not isinstance(value, list | dict)}
