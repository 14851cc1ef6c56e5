"""Task templates, one `ID.yml` each: those in this folder, and the user's own."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import msgspec
import yaml

from assay.config import Settings, user_file
from assay.errors import UsageError
from assay.team.plans import Task, task_of

Arguments: TypeAlias = Mapping[str, str | Sequence[str]]

_PLACEHOLDER = re.compile(r"\{([^\W\d]\w*)\}")


class Template(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    id: str
    name: str
    description: str
    usage: str
    task_template: str

    @property
    def placeholders(self) -> list[str]:
        return list(dict.fromkeys(_PLACEHOLDER.findall(self.task_template)))

    def expand(self, arguments: Arguments) -> list[Task]:
        """A task for each element of the list argument. Strings without a placeholder are context for every task."""
        strings = {name: value for name, value in arguments.items() if isinstance(value, str)}
        lists = [name for name in arguments if name not in strings]
        if len(lists) > 1:
            raise UsageError(f"only one argument of a template may be a list, and {' and '.join(lists)} are")
        if missing := [name for name in self.placeholders if name not in arguments]:
            raise UsageError(f"template {self.id} needs the argument {', '.join(missing)}. {self.usage}")
        for name, value in arguments.items():
            items = [value] if isinstance(value, str) else value
            if not (isinstance(items, Sequence) and items and all(isinstance(i, str) and i.strip() for i in items)):
                raise UsageError(f"the argument {name} must be text or a list of texts, and not empty")
        if not lists:
            return [task_of(self._fill(strings))]
        if (listed := lists[0]) not in self.placeholders:
            raise UsageError(f"template {self.id} has no placeholder for the list {listed}. {self.usage}")
        return [task_of(self._fill(strings | {listed: item}), item) for item in arguments[listed]]

    def _fill(self, values: Mapping[str, str]) -> str:
        # One pass, so that braces inside an argument stay text.
        text = _PLACEHOLDER.sub(lambda found: values[found[1]], self.task_template).strip()
        context = [f"{name}: {value}" for name, value in values.items() if name not in self.placeholders]
        return "\n".join([text, "", "Shared context:", *context]) if context else text


def files(settings: Settings) -> dict[str, Path]:
    """By id. The user's template replaces a built-in one of the same id."""
    named = settings.team.templates_dir
    folder = user_file().parent / Path(named or "templates").expanduser()
    if named and not folder.is_dir():
        raise UsageError(f"team.templates_dir is {folder}, which is not a folder")
    found = {path.stem: path for each in (Path(__file__).parent, folder) for path in each.glob("*.yml")}
    return dict(sorted(found.items()))


def load(settings: Settings, template_id: str) -> Template:
    known = files(settings)
    if (path := known.get(template_id)) is None:
        raise UsageError(f"there is no template {template_id!r}; the templates are {', '.join(known)}")
    try:
        template = msgspec.convert(yaml.safe_load(path.read_bytes()), Template)
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: {' '.join(str(error).split())}") from None
    if template.id != template_id:
        raise UsageError(f"{path}: its id is {template.id!r}, and must be the name of the file")
    return template
