"""The operations of an OpenAPI or Swagger document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_CONTROLLERS = ("x-openapi-router-controller", "x-swagger-router-controller")


class Operation(NamedTuple):
    """`security` names the schemes that it asks for. It is empty if a request may use none.

    `groups` are its tags and the first step of its path. A generator names an interface after one of them.
    """

    method: str
    path: str
    handler: str
    security: tuple[str, ...]
    groups: tuple[str, ...]

    def belongs_to(self, interface: str) -> bool:
        """Whether it may be in the generated interface of this name."""
        return interface.lower().startswith(tuple(re.sub(r"[\W_]", "", f"{group}api").lower() for group in self.groups))


def operations(text: str) -> Iterator[Operation]:
    """Raises `ValueError` if the text is neither YAML nor JSON."""
    import yaml  # slow to import, and few projects have such a document

    try:
        document = _map(yaml.safe_load(text))
    except yaml.YAMLError as error:
        raise ValueError(error) from error
    base = str(document.get("basePath") or "").rstrip("/")
    for path, item in _map(document.get("paths")).items():
        for method, declared in _map(item).items():
            operation = _map(declared)
            if name := operation.get("operationId"):
                controller = next((f"{operation[key]}." for key in _CONTROLLERS if key in operation), "")
                security = _schemes(operation.get("security", document.get("security")))
                tags = operation.get("tags")
                first_step = str(path).lstrip("/").partition("/")[0]
                groups = *(map(str, tags) if isinstance(tags, list) else ["default"]), first_step
                yield Operation(str(method).upper(), f"{base}{path}", f"{controller}{name}", security, groups)


def _schemes(alternatives: object) -> tuple[str, ...]:
    if not isinstance(alternatives, list) or not all(alternatives):
        return ()
    return tuple(str(name) for alternative in alternatives for name in _map(alternative))


def _map(value: object) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}
