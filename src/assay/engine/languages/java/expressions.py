"""Java's expressions."""

from __future__ import annotations

import re
import textwrap

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import BraceLowering, part, parts, unescape
from assay.engine.languages.java.elements import Elements
from assay.engine.languages.lowering import at, binary, unknown
from assay.engine.lazy import Regex

_ESCAPES = Regex(r"\\(?:u+(?P<hex>[0-9a-fA-F]{4})|(?P<octal>[0-3]?[0-7]{1,2})|(?P<letter>.))", re.DOTALL)
_MAPS = ("Map", "ImmutableMap")
# Nothing in `Type::method` says whether the method is static. Of these classes, few are.
_OF_EACH_ITEM = Regex(r"(?:File|Path|URL|URI)::(?!of$|new$|create)\w+")


class Expressions(Elements):
    on_decimal_integer_literal = on_hex_integer_literal = BraceLowering.integer
    on_octal_integer_literal = on_binary_integer_literal = BraceLowering.integer
    on_decimal_floating_point_literal = on_hex_floating_point_literal = BraceLowering.real
    on_null_literal = BraceLowering.null

    def on_string_literal(self, node: ts.Node) -> ir.Node:
        text = self.text(node)
        if text.startswith('"""'):
            # The closing quotes take part in deciding the indentation.
            return ir.Const(at(node), unescape(textwrap.dedent(text.partition("\n")[2])[:-3], _ESCAPES))
        return ir.Const(at(node), unescape(text[1:-1], _ESCAPES))

    on_character_literal = on_string_literal

    def on_identifier(self, node: ts.Node) -> ir.Node:
        return self.value_named(at(node), self.text(node))

    def on_this(self, node: ts.Node) -> ir.Node:
        return self.variable(at(node), ir.SELF)

    def on_super(self, node: ts.Node) -> ir.Node:
        return self.base(at(node))

    def on_type_identifier(self, node: ts.Node) -> ir.Node:
        return self.type_of(node) or unknown(at(node))

    on_scoped_type_identifier = on_generic_type = on_array_type = on_void_type = on_type_identifier
    on_integral_type = on_floating_point_type = on_boolean_type = on_type_identifier
    on_class_literal = BraceLowering.inner

    def receiver(self, node: ts.Node) -> ir.Node:
        """What stands before a dot, which may be a type."""
        if node.type == "identifier":
            return self.value_named(at(node), self.text(node), may_be_type=True)
        if node.type == "class_literal":
            return ir.Call(at(node), ir.Attr(at(node), unknown(at(node)), "getClass"), [])
        return self.lower(node)

    def on_field_access(self, node: ts.Node) -> ir.Node:
        position, name, owner = at(node), self.name_of(node, "field"), node.child_by_field_name("object")
        if owner is None:
            return unknown(position)
        if name == "this":
            is_own = self.classes and self.classes[-1].path[-1:] == [self.text(owner)]
            return self.variable(position, ir.SELF) if is_own else self.receiver(owner)
        if name[:1].isupper():
            package = self.segments(owner)
            is_package = all(word[:1].islower() for word in package) and not self.is_variable(package[0])
            if is_package and (len(package) > 1 or not name.isupper()):
                return ir.Import(position, ".".join(package), name)
        return ir.Attr(position, self.receiver(owner), name)

    def arguments(self, node: ts.Node) -> list[ir.Node]:
        found = node.child_by_field_name("arguments")
        return self.lower_all(found.named_children) if found else []

    def on_method_invocation(self, node: ts.Node) -> ir.Node:
        name, owner = node.child_by_field_name("name") or node, node.child_by_field_name("object")
        if owner is None:
            return ir.Call(at(node), self.method_named(at(name), self.text(name)), self.arguments(node))
        through_interface = self.source.endswith(b".super.", 0, name.start_byte)
        receiver = self.base(at(owner)) if through_interface else self.receiver(owner)
        method = ir.Attr(ir.span(node.start_byte, name.end_byte), receiver, self.text(name))
        call, item = ir.Call(at(node), method, self.arguments(node)), self.result_type(node)
        if method.name == "orElseGet" and call.args and type(supplier := call.args[0]) is ir.Function:
            method.name, perhaps = "orElse", unknown(supplier.at)
            call.args = [ir.If(supplier.at, perhaps, ir.Call(supplier.at, supplier, []), ir.Const(supplier.at, None))]
        if method.name == "or" and call.args and type(supplier := call.args[0]) is ir.Function and not supplier.params:
            return ir.If(call.at, unknown(call.at), receiver, ir.Call(supplier.at, supplier, []))
        if method.name == "of" and call.args and len(call.args) % 2 == 0 and self.text(owner) in _MAPS:
            return ir.Build(call.at, call.args[1::2], [*call.args[::2]])
        if method.name == "flatMap":
            # Specs describe it as `map`, which gives the list of the function's results.
            return ir.Op(call.at, "each", [call])
        return ir.Cast(call.at, item, call) if item else call

    def on_explicit_constructor_invocation(self, node: ts.Node) -> ir.Node:
        owner = self.field(node, "constructor")
        return ir.Call(at(node), ir.Attr(owner.at, owner, ir.INIT), self.arguments(node))

    def on_method_reference(self, node: ts.Node) -> ir.Node:
        """Where it is known to be given one value, it is written out as a lambda, so that specs see a plain call."""
        position, written, name = at(node), node.children[0], self.text(node.children[-1])
        is_bound = self.written_type(written) is not None
        is_of_item = _OF_EACH_ITEM.fullmatch(f"{self.segments(written)[-1]}::{name}")
        if not (is_bound or is_of_item) or not self.visit_by(node):
            owner = self.receiver(written)
            return owner if name == "new" else ir.Attr(position, owner, name)
        with self.function_scope() as scope:
            owner, item = self.receiver(written), self.temporary(position)
        call = ir.Call(position, ir.Attr(position, owner if is_bound else item, name), [item] if is_bound else [])
        param = ir.Param(position, item.id, self.visited_type(node) if is_bound else owner)
        return self.function(node, "", [param], ir.Exit(position, "return", call), scope, public=False)

    def on_array_access(self, node: ts.Node) -> ir.Node:
        return ir.Index(at(node), self.field(node, "array"), self.field(node, "index"))

    def on_array_creation_expression(self, node: ts.Node) -> ir.Node:
        if value := self.optional(node, "value"):
            return value
        sizes = [self.inner(size) for size in node.named_children if size.type == "dimensions_expr"]
        return ir.Block(at(node), [*sizes, ir.Build(at(node), [])])

    def on_array_initializer(self, node: ts.Node) -> ir.Node:
        return ir.Build(at(node), self.lower_all(node.named_children))

    on_element_value_array_initializer = on_array_initializer

    def on_assignment_expression(self, node: ts.Node) -> ir.Node:
        position, symbol = at(node), self.name_of(node, "operator")[:-1]
        target, value = self.field(node, "left"), self.field(node, "right")
        if type(target) is ir.Name and not symbol and type(value) is ir.Call:
            declared = self.type_of(self.written_type(node.children[0]))
            value = ir.Cast(value.at, declared, value) if declared else value
        return self.store(position, target, binary(position, symbol, target, value) if symbol else value)

    def on_update_expression(self, node: ts.Node) -> ir.Node:
        return self.step(node, self.inner(node))

    def on_unary_expression(self, node: ts.Node) -> ir.Node:
        return self.unary(at(node), self.name_of(node, "operator"), self.field(node, "operand"))

    def on_ternary_expression(self, node: ts.Node) -> ir.Node:
        test, then = self.field(node, "condition"), self.field(node, "consequence")
        return ir.If(at(node), test, then, self.optional(node, "alternative"))

    def on_cast_expression(self, node: ts.Node) -> ir.Node:
        declared, value = self.type_of(node.child_by_field_name("type")), self.field(node, "value")
        return ir.Cast(at(node), declared, value) if declared else value

    def local(self, position: int, name: ts.Node | None, declared: ir.Node | None, value: ir.Node) -> ir.Node:
        """Declare a local variable with its first value."""
        target = self.bind(at(name) if name else position, self.text(name))
        holder = name and name.parent
        self.note_type(target.id, holder.parent if holder and holder.type == "variable_declarator" else holder)
        return ir.Assign(position, target, ir.Cast(value.at, declared, value) if declared else value)

    def on_instanceof_expression(self, node: ts.Node) -> ir.Node:
        position, value = at(node), self.field(node, "left")
        if pattern := node.child_by_field_name("pattern"):
            return self.pattern(pattern, value)
        declared = self.type_of(node.child_by_field_name("right"))
        if name := node.child_by_field_name("name"):
            value = self.local(position, name, declared, value)
        return ir.Op(position, "instanceof", [value, declared or unknown(position)])

    def pattern(self, node: ts.Node, value: ir.Node) -> ir.Node:
        """The test that `value` matches a pattern. It binds the pattern's variables."""
        position, found = at(node), [child for child in parts(node) if child.type != "modifiers"]
        if not found:
            return unknown(position)
        if node.type == "pattern":
            return self.pattern(found[0], value)
        declared, steps = self.type_of(found[0]), list[ir.Node]()
        if body := part(node, "record_pattern_body"):
            value = self.hold(value, steps)
            # Components match by position, and their names are declared elsewhere.
            steps += [self.pattern(component, ir.Op(position, "other", [value])) for component in parts(body)]
        else:
            value = self.local(position, found[-1], declared, value)
        test = ir.Op(position, "instanceof", [value, declared or unknown(position)])
        return ir.Block(position, [*steps, test]) if steps else test
