"""Writing a response: its media type, and rendering a template into it."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.solver import access, library
from assay.engine.solver.builtins import does
from assay.engine.solver.builtins.containers import new_map
from assay.engine.solver.frame import CONTENT_TYPE, Frame
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.symbols import Closure
from assay.engine.solver.values import NOTHING, Value


def _set_type(frame: Frame, site: CallSite, media_type: Value) -> Value:
    frame.env[CONTENT_TYPE] = Value(const=media_type.const if media_type.constants else media_type.outline)
    return site.receiver.value if site.receiver else NOTHING


@does("content-type", 1)
def content_type(frame: Frame, site: CallSite, operands: list[Operand]) -> Value:
    value, node = operands[0]
    # A library's constant says in its name what it stands for.
    return _set_type(frame, site, value if value.constants or value.text else Value(const=site.spelling(node)))


@does("header", 1)
def header(frame: Frame, site: CallSite, operands: list[Operand]) -> Value:
    """(name, value), or (a map of headers), or (a whole header line)"""
    first = operands[0].value
    if first.fields:
        headers = {str(name): (value, operands[0].node) for name, value in first.fields.items()}
    elif len(operands) > 1 and ":" not in first.outline:
        headers = {first.outline if first.constants else site.spelling(operands[0].node): operands[1]}
    else:
        name, _, rest = first.outline.partition(":")
        headers = {name: (Value(const=rest), operands[0].node)}
    for name, (value, node) in headers.items():
        letters = "".join(filter(str.isalpha, name)).lower()
        if letters.endswith("contenttype"):
            content_type(frame, site, [Operand(value, node)])
        elif letters.endswith("contentdisposition") and "attachment" in value.outline:
            _set_type(frame, site, Value(const="attachment"))
    return site.receiver.value if site.receiver else NOTHING


@does("render", 1)
def render(frame: Frame, site: CallSite, operands: list[Operand]) -> Value:
    """(template's name, context...): the context is the later operands' entries and the call's keywords."""
    context = new_map(frame, site, operands[1:])
    for name in operands[0].value.constants:
        for scope in frame.program.templates(str(name), frame.scope):
            for ref in access.shared(frame, scope.binding(ir.DEFAULT), site.node).refs:
                if type(ref) is Closure:
                    library.invoke(frame, site, ref, [context])
    return Value()
