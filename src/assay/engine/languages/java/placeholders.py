"""A method that is only declared may be implemented from its annotation, with arguments pasted in at each `${name}`."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.lazy import Regex

PLACEHOLDER = Regex(r"\$\{\s*(\w+(?:\.\w+){0,8})\s*\}")


def implied_body(decorators: list[ir.Node], params: list[ir.Param]) -> ir.Node | None:
    """A call of the annotation with its text filled in, so that a spec can say what becomes of that text."""
    for decorator in decorators if params else ():
        if type(decorator) is not ir.Call or not decorator.args:
            continue
        position, words = decorator.at, PLACEHOLDER.split(_text(decorator.args[0]))
        if len(words) > 1:
            pieces = [
                argument(position, word, params) if index % 2 else ir.Const(position, word)
                for index, word in enumerate(words)
            ]
            return ir.Exit(position, "return", ir.Call(position, decorator.func, [ir.Op(position, "concat", pieces)]))
    return None


def _text(node: ir.Node) -> str:
    if type(node) is ir.Const:
        return str(node.value)
    return ("" if type(node) is ir.Op else " ").join(map(_text, ir.children(node)))


def argument(position: int, path: str, params: list[ir.Param]) -> ir.Node:
    """A path starts with a parameter's name, or the one that an annotation gives it, or a field of the only one.

    In place of a field, `[]` is any element.
    """
    first, *fields = path.split(".")
    param = next((one for one in params if first in (one.name, *(_text(d).strip() for d in one.decorators))), None)
    if param is None:
        if len(params) > 1:
            return ir.Op(position, "other", [])
        param, fields = params[0], [first, *fields]
    value: ir.Node = ir.Name(position, param.name)
    for name in fields:
        value = ir.Op(position, "each", [value]) if name == "[]" else ir.Attr(position, value, name)
    return value
