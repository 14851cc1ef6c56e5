"""TypeScript's types, reduced to the class that they name. The rest say nothing about a value at run time."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import parts
from assay.engine.languages.javascript.literals import Literals
from assay.engine.languages.lowering import at
from assay.engine.lazy import Regex

_TRANSPARENT = frozenset({"Promise", "PromiseLike", "Awaited", "Readonly", "Required", "Partial", "NonNullable"})
_STRUCTURAL = frozenset({
    "Array", "ReadonlyArray", "Record", "Pick", "Omit", "Exclude", "Extract", "ReturnType", "Parameters",
    "InstanceType", "Iterable", "AsyncIterable", "Object", "Function", "String", "Number", "Boolean", "bigint",
    *_TRANSPARENT,
})  # fmt: skip
_DECLARED = Regex(rb"\n(?:export +)?(?:interface|type) +([\w$]+)")


class Annotations(Literals):
    def __init__(self, grammar: ts.Language, source: bytes) -> None:
        super().__init__(grammar, source)
        # A type may be used above its declaration, so the file's own are found ahead of the walk.
        self._structural = _STRUCTURAL.union(map(bytes.decode, _DECLARED.findall(b"\n" + source)))

    def annotation(self, node: ts.Node, name: str = "type") -> ir.Node | None:
        child = node.child_by_field_name(name)
        return self.named_class(child) if child else None

    def named_class(self, node: ts.Node) -> ir.Node | None:
        match node.type:
            case "type_identifier":
                name = self.text(node)
                return None if name in self._structural and not self.lookup(name) else self.variable(at(node), name)
            case "nested_type_identifier":
                return ir.Attr(at(node), self.field(node, "module"), self.text(node.child_by_field_name("name")))
            case "generic_type":
                wraps = self.text(node.child_by_field_name("name")) in _TRANSPARENT
                return self.annotation(node, "type_arguments" if wraps else "name")
            case "type_annotation" | "type_arguments" | "parenthesized_type" | "union_type":
                present = [child for child in parts(node) if self.text(child) not in ("null", "undefined", "void")]
                return self.named_class(present[0]) if len(present) == 1 else None
        return None

    def on_as_expression(self, node: ts.Node) -> ir.Node:
        return cast(self.named_class(parts(node)[-1]), self.on_satisfies_expression(node))

    def on_satisfies_expression(self, node: ts.Node) -> ir.Node:
        return self.lower(parts(node)[0])

    on_instantiation_expression = on_satisfies_expression

    def on_type_assertion(self, node: ts.Node) -> ir.Node:
        children = parts(node)
        return cast(self.named_class(children[0]), self.lower(children[-1]))


def cast(type_: ir.Node | None, value: ir.Node) -> ir.Node:
    """A function needs no type, and stays a plain definition."""
    return ir.Cast(value.at, type_, value) if type_ and not isinstance(value, ir.Function) else value
