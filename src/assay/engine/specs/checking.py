"""Says on which line a spec that a project wrote is wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import yaml

from assay.engine.specs.schema import Spec, validate
from assay.engine.specs.table import expand
from assay.errors import UsageError

_MAX_DEPTH = 20
_MAX_NAMES = 10_000
_OF_NAMES = (
    "names",
    "named",
    "imported",
    "annotated",
    "bases",
    "injected",
    "beside",
    "packages",
    "scalars",
    "carriers",
)
_TABLES_OF_NAMES = ("aliases", "types")


def checked(content: bytes, file: str) -> Spec:
    try:
        _refuse_blow_ups(content, file)
        spec = msgspec.convert(yaml.load(content, yaml.CSafeLoader), Spec)
        validate(spec)
        for node, problem in _slips(yaml.compose(content, yaml.CSafeLoader)):
            raise UsageError(f"{file}:{node.start_mark.line + 1}: {problem}")
        return spec
    except yaml.MarkedYAMLError as error:
        raise UsageError(
            f"{file}:{error.problem_mark.line + 1 if error.problem_mark else 1}: {error.problem}"
        ) from None
    except msgspec.ValidationError as error:
        line = _line(yaml.compose(content, yaml.CSafeLoader), str(error))
        raise UsageError(f"{file}:{line}: {error}{_choices(str(error))}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{file}:1: {' '.join(str(error).split())}") from None


def _refuse_blow_ups(content: bytes, file: str) -> None:
    """Aliases, and alternatives in names, let a few lines stand for billions."""
    depth = 0
    for event in yaml.parse(content, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        where = f"{file}:{event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.AliasEvent) or depth > _MAX_DEPTH:
            raise UsageError(f"{where}: YAML aliases and deep nesting are not allowed")
        if isinstance(event, yaml.ScalarEvent) and any(count > _MAX_NAMES for count in _spellings(event.value)):
            raise UsageError(f"{where}: this has too many alternatives")


def _spellings(names: str) -> Iterator[int]:
    """A bound, for each word, on the names that it spells."""
    for word in re.sub(r"\s+(?=[|)])|(?<=[|(])\s+", "", names).split():
        count, groups = 1, [1]
        for sign in re.findall("[(|)]", word):
            if sign == "(":
                groups.append(1)
            elif sign == "|":
                groups[-1] += 1
            elif len(groups) > 1:
                count *= max(groups.pop(), 2)
        yield count


def _slips(node: yaml.Node | None, holder: str = "") -> Iterator[tuple[yaml.Node, str]]:
    """What has the right shape, but would silently mean something else or nothing. `holder` is the key of `node`."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _slips(item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                yield key, f"`{key.value}` is given twice, and only the last would count"
            seen.add(key.value)
            if holder in _TABLES_OF_NAMES:
                yield from (*_slips(key, "names"), *_slips(value, "names"))
            else:
                yield from _slips(value, key.value)
    elif node and holder in _OF_NAMES:
        for name in expand(node.value):
            if re.search("[(|),]", name.replace("()", "")):
                yield node, f"{name!r} is no name; write `a.b c.d` for two names, or `a.(b|c)` with both brackets"


def _choices(message: str) -> str:
    """msgspec does not say which values a key such as `language` may have."""
    wrong = re.fullmatch(r"Invalid enum value .* - at `\$(.*)`", message, re.DOTALL)
    if not wrong:
        return ""
    kind: Any = msgspec.inspect.type_info(Spec)
    for key in re.findall(r"\.(\w+)", wrong[1]):
        kind = next(field.type for field in kind.fields if field.name == key)
        kind = getattr(kind, "item_type", kind)
    values = [value for option in getattr(kind, "types", [kind]) for value in getattr(option, "values", ()) if value]
    hint = "; javascript includes TypeScript" if wrong[1] == ".language" else ""
    return f"; it must be one of {', '.join(values)}{hint}"


def _line(node: yaml.Node | None, message: str) -> int:
    """Follows the path that msgspec gives, as in "`$.sinks[0]`", to the key that it complains of."""
    problem, _, path = message.partition(" - at `$")
    named = re.match(r"Object contains unknown field `(.*)`|(\w+): ", problem)
    line = node.start_mark.line if node else 0
    for step in (*re.findall(r"\w+", path), *(filter(None, named.groups()) if named else ())):
        if isinstance(node, yaml.SequenceNode) and step.isdigit():
            node = node.value[int(step)]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == step]):
            line, node = pairs[-1][0].start_mark.line, pairs[-1][1]
    return line + 1
