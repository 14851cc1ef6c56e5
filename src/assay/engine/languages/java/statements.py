"""Java's statements."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import choice, either, part, parts, unwrapped
from assay.engine.languages.java.expressions import Expressions
from assay.engine.languages.lowering import at, unknown

_HOLDS_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group", "labeled_statement", "if_statement")

_WRAPPERS = ("PrintWriter", "BufferedWriter", "Formatter", "PrintStream", "OutputStreamWriter", "DataOutputStream")
_BUFFERS = ("StringWriter", "StringBuilder", "StringBuffer", "ByteArrayOutputStream")


class Statements(Expressions):
    yielded: ir.Name | None = None
    """The variable that receives the value of the innermost switch expression."""

    def on_block(self, node: ts.Node) -> ir.Node:
        with self.block_scope():
            return ir.Block(at(node), self.lower_all(node.named_children))

    on_constructor_body = on_block
    on_synchronized_statement = on_block

    def on_local_variable_declaration(self, node: ts.Node) -> ir.Node:
        steps = [self._declarator(node, declarator) for declarator in node.children_by_field_name("declarator")]
        return steps[0] if len(steps) == 1 else ir.Block(at(node), steps)

    def _buffer_inside(self, made: ts.Node) -> str | None:
        """The local variable in `new PrintWriter(buffer)`, if that keeps its text in memory."""
        if made.type != "object_creation_expression" or self.name_of(made, "type") not in _WRAPPERS:
            return None
        for inner in map(unwrapped, parts(made.child_by_field_name("arguments"))[:1]):
            variable = self.lookup(self.text(inner))
            if variable in self.scopes[-1].locals and self.text(self.written_type(inner)) in _BUFFERS:
                return variable
        return None

    def _declarator(self, declaration: ts.Node, node: ts.Node) -> ir.Node:
        value = self.optional(node, "value") or unknown(at(node))
        if buffer := self._buffer_inside(unwrapped(node.child_by_field_name("value") or node)):
            # What is written to the wrapper ends up in the buffer, so the two are one variable.
            self.declare(self.name_of(node), alias=buffer)
            return value
        return self.local(at(node), node.child_by_field_name("name"), self.declared_type(declaration, node), value)

    def on_if_statement(self, node: ts.Node) -> ir.Node:
        return self.on_ternary_expression(node)

    def on_for_statement(self, node: ts.Node) -> ir.Node:
        with self.block_scope():
            return self.counted_loop(node, node, "init")

    def on_enhanced_for_statement(self, node: ts.Node) -> ir.Node:
        position, steps = at(node), list[ir.Node]()
        items, name = self.hold(self.field(node, "value"), steps), node.child_by_field_name("name")
        with self.block_scope():
            each = ir.Op(items.at, "each", [items])
            declared = self.declared_type(node, node) or self.item_type(node.child_by_field_name("value"))
            first = self.local(at(name or node), name, declared, each)
            body = ir.Block(position, [first, self.field(node, "body")])
        return ir.Block(position, [*steps, ir.Loop(position, None, body)])

    def on_labeled_statement(self, node: ts.Node) -> ir.Node:
        # A switch with one arm gives a `break` out of a labelled block somewhere to go.
        body = ir.Block(at(node), self.lower_all(parts(node)[1:]))
        return ir.Switch(at(node), [ir.Case(at(node), None, body)], False)

    def on_throw_statement(self, node: ts.Node) -> ir.Node:
        return ir.Exit(at(node), "throw", self.inner(node))

    def on_assert_statement(self, node: ts.Node) -> ir.Node:
        # Assertions are off by default, so one guards nothing.
        return ir.Block(at(node), self.lower_all(node.named_children))

    def on_try_statement(self, node: ts.Node) -> ir.Node:
        with self.block_scope():
            resources = self.lower_all(parts(node.child_by_field_name("resources")))
            body = self.field(node, "body")
        handlers = [self._handler(clause) for clause in node.named_children if clause.type == "catch_clause"]
        final = part(node, "finally_clause")
        body = ir.Block(at(node), [*resources, body]) if resources else body
        return ir.Try(at(node), body, handlers, self.inner(final) if final else None)

    on_try_with_resources_statement = on_try_statement

    def on_resource(self, node: ts.Node) -> ir.Node:
        return self._declarator(node, node) if node.child_by_field_name("name") else self.inner(node)

    def _handler(self, clause: ts.Node) -> ir.Node:
        parameter = part(clause, "catch_formal_parameter") or clause
        with self.block_scope():
            caught = self.caught(at(parameter), part(parameter, "catch_type"))
            first = self.local(caught.at, parameter.child_by_field_name("name"), None, caught)
            return ir.Block(at(clause), [first, self.field(clause, "body")])

    def on_switch_expression(self, node: ts.Node) -> ir.Node:
        position, steps = at(node), list[ir.Node]()
        subject = self.hold(self.field(node, "condition"), steps)
        arms = parts(node.child_by_field_name("body"))
        falls_through = any(arm.type == "switch_block_statement_group" for arm in arms)
        parent = node.parent or node
        is_loop_body = parent.type.endswith("_statement") and parent.child_by_field_name("body") == node
        if is_loop_body or parent.type in _HOLDS_STATEMENTS:
            return ir.Block(position, [*steps, ir.Switch(position, self._cases(arms, subject), falls_through)])
        if not falls_through and not any(part(arm, "block") for arm in arms):
            return ir.Block(position, [*steps, choice(position, self._cases(arms, subject))])
        outer, result = self.yielded, self.temporary(position)
        self.yielded = result
        cases = self._cases(arms, subject)
        self.yielded = outer
        for arm, case in zip(arms, cases, strict=True):
            if not falls_through and part(arm, "expression_statement"):
                case.body = ir.Assign(case.at, result, case.body)
        return ir.Block(position, [*steps, ir.Switch(position, cases, falls_through), result])

    def _cases(self, arms: list[ts.Node], subject: ir.Node) -> list[ir.Case]:
        cases = []
        with self.block_scope():
            for arm in arms:
                found = parts(arm)
                tests = [self._label(label, subject) for label in found if label.type == "switch_label"]
                known = [test for test in tests if test]
                body = self.lower_all(child for child in found if child.type != "switch_label")
                test = either(at(arm), known) if len(known) == len(tests) else None
                cases.append(ir.Case(at(arm), test, body[0] if len(body) == 1 else ir.Block(at(arm), body)))
        return cases

    def _label(self, label: ts.Node, subject: ir.Node) -> ir.Node | None:
        found = parts(label)
        if not found or self.text(found[-1]) == "default":
            return None
        if found[0].type != "pattern":
            return either(at(label), self.matches(subject, found))
        test, guard = self.pattern(found[0], subject), part(label, "guard")
        return ir.Op(at(label), "and", [test, self.inner(guard)]) if guard else test

    def on_yield_statement(self, node: ts.Node) -> ir.Node:
        position, value = at(node), self.inner(node)
        stored = ir.Assign(position, self.yielded, value) if self.yielded else value
        return ir.Block(position, [stored, ir.Exit(position, "break")])
