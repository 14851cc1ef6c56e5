"""Classes and modules as they are put together by hand: from prototypes, `exports` and AMD's `define`."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.javascript.bindings import Bindings
from assay.engine.languages.lowering import Scope, unknown

_SCHEMA_TABLES = ("statics", "methods")


class Prototypes(Bindings):
    """A method that rewrites a call gives None where the call turns out to be some other one of that name."""

    def __init__(self, grammar: ts.Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self._other_names: dict[tuple[Scope, str], ir.Name | ir.Attr] = {}

    def defining(self, store: ir.Assign) -> ir.Node:
        """An assignment, with what it adds to a class or to the module's exports."""
        target, value = store.target, store.value
        if type(value) is ir.Assign or type(value) is ir.Name or _constructor_of(value):
            self._note_other_names(store)
        if type(target) is ir.Index and type(value) is ir.Function and _constructor_of(target.obj):
            # Whatever its name turns out to be, the function is a method.
            return ir.Assign(store.at, ir.Attr(target.at, target.obj, f"<computed {target.at}>"), store)
        if type(target) is not ir.Attr or type(value) is ir.Const:
            return store
        holder = target.obj
        if target.name == ir.PROTOTYPE:
            match value:
                case ir.Call(func=ir.Attr(name="create"), args=[above, *_]) if base := _constructor_of(above):
                    store.value = base
        elif target.name == "__proto__":
            return _derived(store.at, _constructor_of(holder), _constructor_of(value)) or store
        elif target.name in _SCHEMA_TABLES and type(value) is ir.Build:
            return self._model(store, value.items)
        elif type(holder) is ir.Attr and holder.name in _SCHEMA_TABLES:
            return self._model(store, [value])
        elif type(holder) is ir.Name and (other := self._other_names.get((self.scopes[-1], holder.id))):
            return ir.Block(store.at, [store, ir.Assign(store.at, ir.Attr(target.at, other, target.name), target)])
        return store

    def _note_other_names(self, store: ir.Assign) -> None:
        """After `api = module.exports = {}` or `proto = A.prototype`, what is put in the variable is put in both."""
        chain: list[ir.Node] = [store]
        while type(last := chain[-1]) is ir.Assign:
            chain[-1:] = last.target, last.value
        for place in chain:
            if (type(place) is ir.Name and place.id == ir.DEFAULT) or (
                type(place) is ir.Attr and _constructor_of(place)
            ):
                names = (one.id for one in chain if type(one) is ir.Name and one.id != ir.DEFAULT)
                self._other_names.update(((self.scopes[-1], name), place) for name in names)

    def _model(self, store: ir.Assign, members: list[ir.Node]) -> ir.Node:
        """The functions in a Mongoose schema's tables are methods of its model."""
        methods = [member for member in members if type(member) is ir.Function]
        if not methods or b"mongoose" not in self.source:
            return store
        return ir.Class(store.at, "", [ir.Import(store.at, "mongoose", "model")], [], methods)

    def inheriting(self, call: ir.Call) -> ir.Node | None:
        """`inherits(A, B)`"""
        return _derived(call.at, *call.args) if len(call.args) == 2 else None

    def chaining_prototypes(self, call: ir.Call) -> ir.Node | None:
        """`Object.setPrototypeOf(A.prototype, B.prototype)`"""
        return _derived(call.at, *map(_constructor_of, call.args)) if len(call.args) == 2 else None

    def mixing_in(self, call: ir.Call) -> ir.Node | None:
        """`extend(A.prototype, {...})`"""
        if len(call.args) < 2 or not _constructor_of(prototype := call.args[0]):
            return None
        return ir.Block(call.at, [self.store(call.at, prototype, members) for members in call.args[1:]])

    def defining_module(self, call: ir.Call) -> ir.Node | None:
        """`define(["a"], function (a) {...})` exports what the function gives."""
        factory = call.args[-1]
        is_own = type(call.func) is not ir.Name or (self.lookup("define") and b"amdefine" not in self.source)
        if is_own or type(factory) is not ir.Function:
            return None
        listed = [item for arg in call.args if type(arg) is ir.Build for item in arg.items]
        needed = listed or [ir.Const(call.at, "require"), ir.Const(call.at, "exports")]
        exports = self.commonjs_exports(call.at)
        made = ir.Call(call.at, factory, [self._dependency(name) for name in needed])
        return ir.Assign(call.at, exports, ir.Op(call.at, "or", [made, exports]))

    def _dependency(self, name: ir.Node) -> ir.Node:
        if type(name) is not ir.Const or name.value in ("require", "module"):
            return unknown(name.at)
        return self.commonjs_exports(name.at) if name.value == "exports" else self.required(name.at, name)

    def required(self, position: int, specifier: ir.Const, member: str | None = ir.DEFAULT) -> ir.Node:
        self.mentions[str(specifier.value)] = None
        return ir.Import(position, str(specifier.value), member)


def _constructor_of(node: ir.Node) -> ir.Node | None:
    """The `A` of `A.prototype`."""
    return node.obj if type(node) is ir.Attr and node.name == ir.PROTOTYPE else None


def _derived(position: int, constructor: ir.Node | None, base: ir.Node | None) -> ir.Node | None:
    if type(constructor) is not ir.Name or base is None:
        return None
    return ir.Assign(position, ir.Attr(constructor.at, constructor, ir.PROTOTYPE), base)
