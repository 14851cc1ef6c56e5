"""Writing to a buffer under another name: through a CSV writer, or a method that is kept in a variable."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.languages.python.annotations import last_name

_WRITERS = ("writer", "DictWriter")
_ADDING = ("append", "extend", "add", "write")


def pass_buffers(steps: list[ir.Node]) -> None:
    """Each such call is made to name the buffer."""
    for index, step in enumerate(steps):
        if type(step) is not ir.Assign or type(step.target) is not ir.Name:
            continue
        name, value = step.target.id, step.value
        if type(value) is ir.Attr and value.name in _ADDING and type(value.obj) is ir.Name:
            for call in _calls_while_bound(steps[index + 1 :], name, value.obj.id):
                if type(call.func) is ir.Name and call.func.id == name:
                    call.func = ir.Attr(call.func.at, ir.Name(call.func.at, value.obj.id), value.name)
        elif type(value) is ir.Call and value.args and type(value.args[0]) is ir.Name and last_name(value) in _WRITERS:
            buffer = value.args[0]
            for call in _calls_while_bound(steps[index + 1 :], name, buffer.id):
                match call.func:
                    case ir.Attr(obj=ir.Name(id=writer), name="writerow" | "writerows") if writer == name:
                        call.keywords = {**(call.keywords or {}), "buffer": ir.Name(buffer.at, buffer.id)}


def _calls_while_bound(steps: list[ir.Node], *names: str) -> Iterator[ir.Call]:
    """The calls before the first step that gives one of the names another value."""
    for step in steps:
        nodes = list(_inside(step))
        if any(type(one) is ir.Assign and type(one.target) is ir.Name and one.target.id in names for one in nodes):
            return
        yield from (one for one in nodes if type(one) is ir.Call)


def _inside(node: ir.Node) -> Iterator[ir.Node]:
    pending = [node]
    while pending:
        yield (one := pending.pop())
        if type(one) is not ir.Function:
            pending += ir.children(one)
