"""Expressions."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import parts
from assay.engine.languages.javascript.bindings import Bindings, member, named
from assay.engine.languages.lowering import at, binary, negate, unknown

RESOLVER = "<resolver>"
"""The decorator of a function in a GraphQL resolver map."""

_GRAPHQL_ROOTS = ("Query", "Mutation")
_DEFINING = (ir.Function, ir.Class, ir.Build)


class Expressions(Bindings):
    on_await_expression = on_computed_property_name = on_decorator = Bindings.inner
    on_non_null_expression = Bindings.inner

    def on_this(self, node: ts.Node) -> ir.Node:
        return self.variable(at(node), ir.SELF)

    def on_super(self, node: ts.Node) -> ir.Node:
        return self.base(at(node))

    def on_import(self, node: ts.Node) -> ir.Node:
        return self.variable(at(node), "require")

    def on_meta_property(self, node: ts.Node) -> ir.Node:
        return unknown(at(node))

    def on_member_expression(self, node: ts.Node) -> ir.Node:
        value, name = self.field(node, "object"), self.text(node.child_by_field_name("property"))
        if name == "exports" and type(value) is ir.Name and value.id == "module" and not self.lookup("module"):
            return self.commonjs_exports(at(node))
        return member(at(node), value, name)

    on_nested_identifier = on_member_expression

    def on_subscript_expression(self, node: ts.Node) -> ir.Node:
        return ir.Index(at(node), self.field(node, "object"), self.field(node, "index"))

    def on_call_expression(self, node: ts.Node) -> ir.Node:
        position, callee = at(node), self.field(node, "function")
        listed = node.child_by_field_name("arguments")
        if listed and listed.type == "template_string":
            strings, values = self.template(listed)
            return ir.Call(position, callee, [ir.Build(at(listed), strings), *values])
        arguments = self.lower_all(listed.named_children) if listed else []
        if type(callee) is ir.Name:
            if callee.id == "require" and arguments and isinstance(specifier := arguments[0], ir.Const):
                self.mentions[str(specifier.value)] = None
                is_dynamic = self.source.startswith(b"import", node.start_byte)
                return ir.Import(position, str(specifier.value), None if is_dynamic else ir.DEFAULT)
        elif type(callee) is ir.Op:
            if callee.op == "super":
                callee = ir.Attr(callee.at, callee, ir.INIT)
            elif callee.op == "not":  # the grammar reads `!await f<T>(x)` as `(!await f)<T>(x)`
                return negate(ir.Call(position, callee.operands[0], arguments))
        elif arguments and type(callee) is ir.Attr and callee.name == "setState" and _is_this(callee.obj):
            return self._set_state(ir.Call(position, callee, arguments[1:]), arguments[0])
        return ir.Call(position, callee, arguments)

    def _set_state(self, call: ir.Call, changes: ir.Node) -> ir.Node:
        """A React component's `this.setState(changes)` merges them into `this.state`."""
        old, new = (ir.Attr(call.at, self.variable(call.at, ir.SELF), "state") for _ in range(2))
        merged = ir.Build(call.at, [ir.Op(part.at, "spread", [part]) for part in (old, changes)], [None, None])
        return ir.Block(call.at, [ir.Assign(call.at, new, merged), call])

    def on_new_expression(self, node: ts.Node) -> ir.Node:
        made, listed = self.field(node, "constructor"), node.child_by_field_name("arguments")
        return ir.Call(at(node), made, self.lower_all(listed.named_children) if listed else [], new=True)

    def on_spread_element(self, node: ts.Node) -> ir.Node:
        return ir.Op(at(node), "spread", [self.inner(node)])

    def on_private_property_identifier(self, node: ts.Node) -> ir.Node:
        return self.key(node)

    def on_unary_expression(self, node: ts.Node) -> ir.Node:
        position, operand = at(node), self.field(node, "argument")
        symbol = self.text(node.child_by_field_name("operator"))
        return ir.Op(position, "typeof", [operand]) if symbol == "typeof" else self.unary(position, symbol, operand)

    def on_update_expression(self, node: ts.Node) -> ir.Node:
        stepped = ir.Op(at(node), "number", [self.field(node, "argument")])
        return self.assign(at(node), node.child_by_field_name("argument"), stepped)

    def on_assignment_expression(self, node: ts.Node) -> ir.Node:
        return self.assign(at(node), node.child_by_field_name("left"), self.field(node, "right"))

    def on_augmented_assignment_expression(self, node: ts.Node) -> ir.Node:
        symbol = self.text(node.child_by_field_name("operator")).removesuffix("=")
        value = binary(at(node), symbol, self.field(node, "left"), self.field(node, "right"))
        return self.assign(at(node), node.child_by_field_name("left"), value)

    def on_ternary_expression(self, node: ts.Node) -> ir.Node:
        test = self.field(node, "condition")
        return ir.If(at(node), test, self.field(node, "consequence"), self.field(node, "alternative"))

    def on_sequence_expression(self, node: ts.Node) -> ir.Node:
        return ir.Block(at(node), self.lower_all(node.named_children))

    def on_yield_expression(self, node: ts.Node) -> ir.Node:
        value = self.inner(node) if parts(node) else None
        if value and any(child.type == "*" for child in node.children):
            value = ir.Op(value.at, "each", [value])
        return ir.Exit(at(node), "yield", value)

    def on_array(self, node: ts.Node) -> ir.Node:
        return ir.Build(at(node), self.lower_all(node.named_children))

    def on_object(self, node: ts.Node) -> ir.Node:
        keys: list[ir.Node | None] = []
        items: list[ir.Node] = []
        for child in parts(node):
            kind = child.type
            if kind == "pair":
                key, item = self.key(child.child_by_field_name("key")), self.field(child, "value")
            elif kind == "spread_element":
                key, item = None, self.lower(child)
            else:
                key, item = self.key(child.child_by_field_name("name") or child), self.lower(child)
            if type(key) is ir.Const and type(item) in _DEFINING:
                self._mark_resolvers(key, item)
                named(item, str(key.value))
            keys.append(key)
            items.append(item)
        return ir.Build(at(node), items, keys)

    def _mark_resolvers(self, key: ir.Const, item: ir.Node) -> None:
        """GraphQL's resolvers are the members of a root type's map, or the `resolve` of a field."""
        if key.value in _GRAPHQL_ROOTS and type(item) is ir.Build:
            candidates = item.items
        elif key.value == "resolve" and b"GraphQL" in self.source:
            candidates = [item]
        else:
            return
        for resolver in candidates:
            if type(resolver) is ir.Function:
                resolver.decorators.append(ir.Name(resolver.at, RESOLVER))


def _is_this(node: ir.Node) -> bool:
    return type(node) is ir.Name and node.id == ir.SELF
