"""`match` statements, as chains of `If`."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import parts
from assay.engine.languages.lowering import at, unknown
from assay.engine.languages.python.statements import Statements


def _with_parts(position: int, tests: list[ir.Node | None]) -> ir.Node:
    """A value may have the shape of a pattern, and its parts pass these tests."""
    return ir.Op(position, "and", [unknown(position), *filter(None, tests)]) if any(tests) else unknown(position)


class Patterns(Statements):
    def on_match_statement(self, node: ts.Node) -> ir.Node:
        position = at(node)
        subjects = self.lower_all(node.children_by_field_name("subject"))
        subject = subjects[0] if len(subjects) == 1 else ir.Build(position, subjects)
        steps: list[ir.Node] = []
        # A variable is tested itself, so that each arm learns about it.
        if not isinstance(subject, ir.Name):
            subject = self.hold(subject, steps)
        body = node.child_by_field_name("body")
        chain: ir.Node | None = None
        for test, arm in reversed([self._arm(clause, subject) for clause in (parts(body) if body else ())]):
            chain = ir.If(arm.at, test, arm, chain) if test else arm
        return ir.Block(position, [*steps, chain] if chain else steps)

    def _arm(self, node: ts.Node, subject: ir.Node) -> tuple[ir.Node | None, ir.Node]:
        position = at(node)
        captures: list[ir.Node] = []
        patterns = [part for part in parts(node) if part.type == "case_pattern"]
        if len(patterns) == 1 and not any(child.type == "," for child in node.children):
            test = self._test(patterns[0], subject, captures)
        else:
            test = self._sequence(position, patterns, subject, captures)
        if guard := self.optional(node, "guard"):
            guard = ir.Block(guard.at, [*captures, guard]) if captures else guard
            test = ir.Op(guard.at, "and", [test, guard]) if test else guard
            captures = []
        return test, ir.Block(position, captures + self.statements(node.children_by_field_name("consequence")))

    def _test(self, node: ts.Node, subject: ir.Node, captures: list[ir.Node]) -> ir.Node | None:
        """The condition on which a pattern matches, or None if it always does. Its bindings go to `captures`."""
        position, inner = at(node), parts(node)
        match node.type:
            case "case_pattern" | "union_pattern" | "splat_pattern" | "keyword_pattern":
                alternatives = [
                    child for child in node.children if not child.is_extra and (child.is_named or child.type == "_")
                ]
                if node.type == "keyword_pattern" and inner:
                    subject = ir.Attr(position, subject, self.text(alternatives.pop(0)))
                tests = [self._test(child, subject, captures) for child in alternatives]
                refutable = [test for test in tests if test]
                if not tests or len(refutable) < len(tests):
                    return None
                return refutable[0] if len(tests) == 1 else ir.Op(position, "or", refutable)
            case "_":
                return None
            case "identifier" | "dotted_name" if len(inner) <= 1:
                captures.append(ir.Assign(position, self.place(position, self.text(node)), subject))
                return None
            case "as_pattern" if inner:
                self._test(inner[-1], subject, captures)
                return self._test(inner[0], subject, captures)
            case "tuple_pattern" if len(inner) == 1 and not any(child.type == "," for child in node.children):
                return self._test(inner[0], subject, captures)
            case "tuple_pattern" | "list_pattern":
                return self._sequence(position, inner, subject, captures)
            case "dict_pattern":
                key: ir.Node = unknown(position)
                tests = []
                for child in inner:
                    if child.type == "case_pattern":
                        tests.append(self._test(child, ir.Index(at(child), subject, key), captures))
                    elif child.type == "splat_pattern":
                        self._test(child, subject, captures)
                    else:
                        key = self.lower(child)
                return _with_parts(position, tests)
            case "class_pattern" if inner:
                tests = [ir.Op(position, "instanceof", [subject, self.lower(inner[0])])]
                for child in inner[1:]:
                    # Which field a position stands for is not known.
                    test = self._test(child, subject, captures)
                    tests += [test] if any(part.type == "keyword_pattern" for part in (child, *parts(child))) else []
                return _with_parts(position, tests)
            case "complex_pattern":
                return unknown(position)
        value = self.lower(node)
        sign = node.prev_sibling
        if sign and sign.type == "-" and isinstance(value, ir.Const) and isinstance(value.value, int | float):
            value.value = -value.value
        return ir.Op(position, "==", [subject, value])

    def _sequence(self, position: int, patterns: list[ts.Node], subject: ir.Node, captures: list[ir.Node]) -> ir.Node:
        pairs = zip(patterns, self.elements(subject, patterns), strict=True)
        tests = [(self._test(pattern, element, captures), element) for pattern, element in pairs]
        return _with_parts(position, [test for test, element in tests if type(element) is ir.Index])

    def on_dotted_name(self, node: ts.Node) -> ir.Node:
        value = self.first(node)
        for part in parts(node)[1:]:
            value = ir.Attr(ir.span(node.start_byte, part.end_byte), value, self.text(part))
        return value
