"""Names for annotated types, as `Session = Annotated[Database, Depends(connect)]`, written out where they are used.

The alias becomes a map of the things that it names, so that another module reaches them through it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from assay.engine import ir
from assay.engine.languages.python.annotations import declared_type, last_name

_Alias = tuple[ir.Node | None, list[ir.Call]]


def write_out(modules: Sequence[ir.Module]) -> None:
    own = {module: dict(_take_aliases(module)) for module in modules if b"Annotated[" in module.source}
    counts = Counter(name for aliases in own.values() for name in aliases)
    known = {name: alias for aliases in own.values() for name, alias in aliases.items() if counts[name] == 1}
    for module in modules if counts else ():
        aliases = {name: known[name] for name in _imported(module) if name in known} | own.get(module, {})
        for node in module.body if aliases else ():
            _replace(node, aliases)


def _imported(module: ir.Module) -> list[str]:
    return [
        node.value.member or "" for node in module.body if type(node) is ir.Assign and type(node.value) is ir.Import
    ]


def _take_aliases(module: ir.Module) -> Iterator[tuple[str, _Alias]]:
    for node in module.body:
        match node:
            case ir.Assign(target=ir.Name(id=name), value=ir.Index(obj=generic)) if last_name(generic) == "Annotated":
                marks: list[ir.Node] = []
                type_ = declared_type(node.value, marks, ir.Name)
                calls = [mark for mark in marks if type(mark) is ir.Call]
                named = [part for call in calls for part in (call.func, *call.args)] + ([type_] if type_ else [])
                node.value = ir.Build(node.value.at, named, [ir.Const(part.at, last_name(part)) for part in named])
                yield name, (type_, calls)


def _replace(node: ir.Node, aliases: Mapping[str, _Alias]) -> None:
    declared: Sequence[ir.Param | ir.Field] = (
        node.params if type(node) is ir.Function else node.fields if type(node) is ir.Class else ()
    )
    for one in declared:
        if type(alias := one.type) is ir.Name and alias.id in aliases:
            type_, calls = aliases[alias.id]
            one.type = _through(alias, type_) if type_ else None
            one.decorators = [*one.decorators, *(_call_through(alias, call) for call in calls)]
    for child in ir.children(node):
        _replace(child, aliases)


def _through(alias: ir.Name, part: ir.Node) -> ir.Node:
    return ir.Attr(alias.at, alias, last_name(part))


def _call_through(alias: ir.Name, call: ir.Call) -> ir.Node:
    written = (call.keywords or {}).items()
    options: dict[str, ir.Node] = {key: ir.Const(alias.at, one.value) for key, one in written if type(one) is ir.Const}
    return ir.Call(alias.at, _through(alias, call.func), [_through(alias, arg) for arg in call.args], options)
