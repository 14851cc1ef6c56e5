"""Methods that run where no call is written: for a subscript, a loop, a store, a text or a missing field."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages import AS_TEXT
from assay.engine.solver import calls
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.symbols import Closure, Instance
from assay.engine.solver.values import Value


def run(frame: Frame, node: ir.Node, name: str, obj: Operand, *args: Operand) -> Value | None:
    """The result of the object's method `name`, or None if it has none."""
    return _call(frame, node, _methods(frame, obj.value, name), obj, args) if name else None


def as_text(frame: Frame, obj: Value, at: int) -> Value | None:
    """The text that an object makes of itself, if each class that it may be of has a method for that."""
    methods = _methods(frame, obj, AS_TEXT)
    if not methods or len(methods) < len(obj.refs):
        return None
    node = ir.Const(at, None)
    return _call(frame, node, methods, Operand(obj, node), ())


def stored(frame: Frame, node: ir.Assign, obj: Operand, key: Operand, value: Operand) -> None:
    hooks, classes = frame.scope.linker.hooks, frame.program.classes
    if type(node.target) is ir.Index:
        run(frame, node, hooks.set_item, obj, key, value)
        return
    named = _methods(frame, obj.value, key.value.const)
    if any(method.function.binding == "getter" for method in named):
        _call(frame, node, [method for method in named if len(method.function.params) == 1], obj, (value,))
    elif not any(type(ref) is Instance and classes.declaring(ref.cls, key.value.const) for ref in obj.value.refs):
        run(frame, node, hooks.set_field, obj, key, value)


def _methods(frame: Frame, obj: Value, name: str) -> list[Closure]:
    instances = (ref for ref in obj.refs if type(ref) is Instance)
    return [method for ref in instances for method in frame.program.classes.methods(ref.cls, name, exact=True)]


def _call(frame: Frame, node: ir.Node, methods: list[Closure], obj: Operand, args: tuple[Operand, ...]) -> Value | None:
    # In such a method, the same operation is the plain one.
    others = tuple([method for method in methods if method.function is not frame.closure.function])
    if not others or frame.dead:
        return None
    for method in others if not args else ():
        # A library may run it as well, on any object of the class.
        if method.function not in frame.program.analysed:
            frame.program.run_root(method, dict)
    site = CallSite(node, frame.summary, others[0].function.name, obj, list(args), {})
    site.result = calls.dispatch(frame, site, Value(others))
    return site.result
