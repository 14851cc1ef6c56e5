"""What a Java name means: a local, a member of some enclosing class, a type or a package."""

from __future__ import annotations

from dataclasses import dataclass

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import BraceLowering, part, parts
from assay.engine.languages.lowering import at
from assay.engine.lazy import Regex

_PRIMITIVES = ("integral_type", "floating_point_type", "boolean_type")
_NUMBER = r"(?:Integer|Long|Short|Double|Float|Boolean|BigDecimal|UUID|int|long|double)"
_NUMBERS = Regex(rf"(?:List|Set|Collection|Optional)<({_NUMBER})>|({_NUMBER})\[\]")
_FILLING = Regex(r"\s+|//.*|/\*[\s\S]*?\*/|\bjava\.\w+\.")


@dataclass
class Enclosing:
    """A class being lowered. `path` names it from a variable, and is empty if it is anonymous."""

    path: list[str]
    inherits: bool
    fields: set[str]
    methods: set[str]
    types: set[str]
    written: dict[str, ts.Node | None]
    """The type of each field, and under `name()` of what each method gives, as it is written."""


class Names(BraceLowering):
    def __init__(self, grammar: ts.Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.classes: list[Enclosing] = []
        self._bounds: dict[str, ir.Node | None] = {}
        self._written: dict[str, ts.Node | None] = {}
        self.packages: set[str] = set()
        """Those from which the file imports."""
        self.static_wildcards: list[list[str]] = []
        self.in_static_initialiser = False

    def qualified(self, position: int, segments: list[str]) -> ir.Node:
        """A type, or a static member of one. By convention the first capitalised segment is the class."""
        first = next((n for n, segment in enumerate(segments) if segment[:1].isupper()), len(segments) - 1)
        if first:
            return _select(ir.Import(position, ".".join(segments[:first]), segments[first]), segments[first + 1 :])
        return _select(self.type_named(position, segments[0]), segments[1:])

    def segments(self, node: ts.Node | None) -> list[str]:
        """The words of a dotted name, without generic arguments, annotations or comments."""
        words, pending = [], [node] if node else []
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in ("identifier", "type_identifier"):
                words.append(self.text(node))
            elif kind in ("scoped_identifier", "scoped_type_identifier", "generic_type", "field_access"):
                pending.extend(reversed(node.named_children))
            elif not node.is_extra and kind not in ("type_arguments", "annotation", "marker_annotation"):
                return [""]
        return words or [""]

    def type_named(self, position: int, name: str) -> ir.Node:
        for owner in reversed(self.classes):
            if name in owner.types:
                return ir.Attr(position, self.class_value(position, owner), name)
        return self.variable(position, name)

    def class_value(self, position: int, owner: Enclosing) -> ir.Node:
        root, *nested = owner.path or [ir.SELF]
        return _select(self.variable(position, root), nested)

    def note_type_variables(self, declaration: ts.Node) -> None:
        """From here on, a type variable of this class or method stands for its bound."""
        for variable in parts(declaration.child_by_field_name("type_parameters")):
            name, bounds = self.text(part(variable, "type_identifier")), parts(part(variable, "type_bound"))
            self._bounds[name] = self.type_of(bounds[0]) if bounds else None

    def type_of(self, node: ts.Node | None) -> ir.Node | None:
        """The class that a type names. Arrays, `void` and `var` name none."""
        if node is None:
            return None
        kind = node.type
        if kind == "type_identifier":
            name = self.text(node)
            if name in self._bounds:
                return self._bounds[name]
            return None if name == "var" else self.type_named(at(node), name)
        if kind in _PRIMITIVES:
            return ir.Name(at(node), self.text(node))
        if kind == "annotated_type":
            return self.type_of(parts(node)[-1])
        segments = self.segments(node)
        return self.qualified(at(node), segments) if segments[0] else None

    def declared_type(self, declaration: ts.Node, declarator: ts.Node) -> ir.Node | None:
        if declarator.child_by_field_name("dimensions"):
            return None
        return self.type_of(declaration.child_by_field_name("type"))

    def input_type(self, declaration: ts.Node, declarator: ts.Node) -> ir.Node | None:
        """The type of a parameter or field. A collection of numbers can hold no more of an attack than one number."""
        written = declaration.child_by_field_name("type")
        if written and (numbers := _NUMBERS.fullmatch(_FILLING.sub("", self.text(written)))):
            return self.type_named(at(written), numbers[1] or numbers[2])
        return self.declared_type(declaration, declarator)

    def note_type(self, variable: str, declaration: ts.Node | None) -> None:
        """Remember how the type of a variable that was just declared is written, if it is."""
        self._written[variable] = declaration.child_by_field_name("type") if declaration else None

    def written_type(self, node: ts.Node) -> ts.Node | None:
        """The type of a variable, of an own field, or of what an own method gives."""
        if node.type == "field_access" and self.name_of(node, "object") == "this":
            name = self.name_of(node, "field")
        elif node.type == "method_invocation" and not node.child_by_field_name("object"):
            name = f"{self.name_of(node)}()"
        elif node.type != "identifier":
            return None
        elif variable := self.lookup(name := self.text(node)):
            return self._written.get(variable)
        return next((owner.written[name] for owner in reversed(self.classes) if name in owner.written), None)

    def is_variable(self, name: str) -> bool:
        return bool(self.lookup(name)) or any(name in owner.fields for owner in self.classes)

    def value_named(self, position: int, name: str, *, may_be_type: bool = False) -> ir.Node:
        if found := self.lookup(name):
            self.scopes[-1].mentioned[found] = None
            return ir.Name(position, found)
        for owner in reversed(self.classes):
            if name in owner.fields:
                return self._member(position, owner, name)
        is_constant = name.isupper() and ("_" in name or not may_be_type)
        if name[:1].isupper() and not is_constant:
            return self.type_named(position, name)
        return self._undeclared(position, name)

    def method_named(self, position: int, name: str) -> ir.Node:
        for owner in reversed(self.classes):
            if name in owner.methods:
                return self._member(position, owner, name)
        if name in self.scopes[0].blocks[0]:
            self.scopes[-1].mentioned[name] = None
            return ir.Name(position, name)
        return self._undeclared(position, name)

    def _member(self, position: int, owner: Enclosing, name: str) -> ir.Node:
        if owner is self.classes[-1] and not self.in_static_initialiser:
            return ir.Attr(position, self.variable(position, ir.SELF), name)
        return ir.Attr(position, self.class_value(position, owner), name)

    def _undeclared(self, position: int, name: str) -> ir.Node:
        """A member that this file does not declare: it is inherited, or comes from a static wildcard import."""
        heir = next((owner for owner in reversed(self.classes) if owner.inherits), None)
        if heir:
            return self._member(position, heir, name)
        if len(self.static_wildcards) == 1:
            return self.qualified(position, [*self.static_wildcards[0], name])
        if self.static_wildcards or not self.classes or name[:1].isupper():
            return self.variable(position, name)
        return self._member(position, self.classes[-1], name)


def _select(value: ir.Node, names: list[str]) -> ir.Node:
    for name in names:
        value = ir.Attr(value.at, value, name)
    return value
