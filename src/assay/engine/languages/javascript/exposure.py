"""Whether a module only calls what it imports, or may hand it on to others."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir


def imports(module: ir.Module) -> Iterator[tuple[str, bool]]:
    """The specifier of each import, and whether what it gives is used for anything but being called."""
    bound: list[tuple[str, str]] = []
    handed_on = set(module.exports or ())
    pending: list[ir.Node] = []
    for node in module.body:
        if isinstance(node, ir.Assign) and isinstance(node.target, ir.Name) and isinstance(node.value, ir.Import):
            bound.append((node.target.id, node.value.module))
        else:
            pending.append(node)
    while pending:
        node = pending.pop()
        if isinstance(node, ir.Name):
            handed_on.add(node.id)
        elif isinstance(node, ir.Import):
            yield node.module, True
        elif isinstance(node, ir.Call) and not node.new and _is_named(node.func):
            pending += node.args
        else:
            pending += ir.children(node)
    yield from ((specifier, name in handed_on) for name, specifier in bound)
    yield from ((specifier, True) for specifier in module.wildcards)


def _is_named(callee: ir.Node) -> bool:
    return isinstance(callee.obj if isinstance(callee, ir.Attr) else callee, ir.Name)
