"""What all lowerings share: dispatch on node type, scopes, and the IR shapes that every language needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import tree_sitter as ts

from assay.engine import ir
from assay.engine.ir import LENGTH_BITS
from assay.engine.languages.parsing import parse

Handler = Callable[[Any, ts.Node], ir.Node]


def at(node: ts.Node) -> int:
    """`ir.span` of a node, written out because it runs for every one."""
    start = node.start_byte
    return start << LENGTH_BITS | node.end_byte - start


class Scope:
    """The variables of one function, or of a file's top level."""

    def __init__(self) -> None:
        self.blocks: list[dict[str, str]] = [{}]
        self.locals: dict[str, None] = {}
        self.mentioned: dict[str, None] = {}
        self.free: list[str] = []
        """Known once the function has ended."""


class _InBlock:
    def __init__(self, blocks: list[dict[str, str]], visible: list[dict[str, str]]) -> None:
        self._blocks, self._visible = blocks, visible

    def __enter__(self) -> None:
        self._blocks.append({})
        self._visible.insert(0, self._blocks[-1])

    def __exit__(self, *_: object) -> None:
        del self._blocks[-1], self._visible[0]


class _InFunction:
    def __init__(self, scopes: list[Scope], visible: list[dict[str, str]]) -> None:
        self._scopes, self._visible = scopes, visible

    def __enter__(self) -> Scope:
        scope = Scope()
        self._scopes.append(scope)
        self._visible.insert(0, scope.blocks[0])
        return scope

    def __exit__(self, *_: object) -> None:
        scope = self._scopes.pop()
        del self._visible[0]
        for name in scope.mentioned:
            if name not in scope.locals:
                scope.free.append(name)
                self._scopes[-1].mentioned[name] = None


class Lowering:
    """Lowers one file. A subclass has a method `on_TYPE` for each type of syntax node that it knows.

    The methods that run for every node repeat a line of each other, as a call costs more than their work. A
    `cached_property` would slow down all the other attributes and methods of the object.
    """

    def __init__(self, grammar: ts.Language, source: bytes) -> None:
        self.source = source
        self._characters = source.decode("latin-1")
        """One for each byte, so that offsets hold."""
        self.root, self._errors = parse(grammar, source, self.respell)
        self.scopes = [Scope()]
        self._visible = [self.scopes[0].blocks[0]]
        """The blocks of all open scopes, innermost first."""
        lowering: type = type(self)
        self._handlers = _handlers(lowering, grammar)
        self._serial = 0

    def respell(self, source: bytes) -> bytes:
        """A file that did not parse, written with the same meaning and offsets in a way that may."""
        # The parser takes a NUL for the end of the text, even in a comment or a string.
        return source.replace(b"\0", b" ")

    def lower(self, node: ts.Node) -> ir.Node:
        return self._handlers[node.kind_id](self, node)

    def other(self, node: ts.Node) -> ir.Node:
        return ir.Op(at(node), "other", self.lower_all(node.named_children))

    def lower_all(self, nodes: Iterable[ts.Node]) -> list[ir.Node]:
        """Lower each node but comments. The parser also marks what it could not parse as extra; that is kept."""
        lowered = []
        for node in nodes:
            if not node.is_extra or node.is_error:
                lowered.append(self._handlers[node.kind_id](self, node))
        return lowered

    def field(self, node: ts.Node, name: str) -> ir.Node:
        """Lower a child that the grammar requires. Broken code may still lack it."""
        child = node.child_by_field_name(name)
        if child is None:
            return unknown(at(node))
        return self._handlers[child.kind_id](self, child)

    def optional(self, node: ts.Node, name: str) -> ir.Node | None:
        child = node.child_by_field_name(name)
        return None if child is None else self._handlers[child.kind_id](self, child)

    def text(self, node: ts.Node | None) -> str:
        if node is None:
            return ""
        text = self._characters[node.start_byte : node.end_byte]
        return text if text.isascii() else self.decoded(node)

    def decoded(self, node: ts.Node) -> str:
        """The text of a node that is not all ASCII."""
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def declare(self, name: str, *, hoisted: bool = False, alias: str | None = None) -> str:
        """Bind `name` in the innermost block, or in the whole function if `hoisted`, and give the variable's id.

        A variable that shadows another of the same function gets an id of its own. `alias` chooses the id.
        """
        scope = self.scopes[-1]
        block = scope.blocks[0 if hoisted else -1]
        if name not in block:
            shadows = len(scope.blocks) > 1 and not hoisted and (name in scope.locals or name in scope.mentioned)
            block[name] = alias or (self._fresh(name) if shadows else name)
            scope.locals[block[name]] = None
        return block[name]

    def lookup(self, name: str) -> str | None:
        """The id of the variable that `name` means here, if one has been declared so far."""
        for block in self._visible:
            if name in block:
                return block[name]
        return None

    def variable(self, position: int, name: str) -> ir.Name:
        """Mention a variable, to read it or to store to it."""
        found = self.lookup(name) or name
        self.scopes[-1].mentioned[found] = None
        return ir.Name(position, found)

    def mention(self, node: ts.Node) -> ir.Name:
        """`variable` at a node and by its text, in one call: a third of all nodes are such names."""
        start, end = node.start_byte, node.end_byte
        name = self._characters[start:end]
        if not name.isascii():
            name = self.decoded(node)
        for block in self._visible:
            if name in block:
                name = block[name] or name
                break
        self.scopes[-1].mentioned[name] = None
        return ir.Name(start << LENGTH_BITS | end - start, name)

    def temporary(self, position: int) -> ir.Name:
        """A new local, for a value that is used twice and must be computed once."""
        name = self._fresh("")
        self.scopes[-1].locals[name] = None
        return ir.Name(position, name)

    def _fresh(self, name: str) -> str:
        self._serial += 1
        return f"{name}#{self._serial}"

    def block_scope(self) -> _InBlock:
        return _InBlock(self.scopes[-1].blocks, self._visible)

    def function_scope(self) -> _InFunction:
        """Declare the parameters and lower the body inside; then give the scope to `function`."""
        return _InFunction(self.scopes, self._visible)

    def function(
        self, node: ts.Node, name: str, params: list[ir.Param], body: ir.Node | None, scope: Scope, **traits: Any
    ) -> ir.Function:
        size = node.descendant_count
        return ir.Function(at(node), name, params, body, list(scope.locals), scope.free, size, **traits)

    def module(self, path: str, language: str, body: list[ir.Node], **traits: Any) -> ir.Module:
        return ir.Module(path, language, self.source, body, list(self.scopes[0].locals), errors=self._errors, **traits)


@cache
def _handlers(lowering: type, grammar: ts.Language) -> dict[int, Handler]:
    """By the number of a node's type, which is quicker to read than its name."""
    kinds = (*range(grammar.node_kind_count), grammar.id_for_node_kind("ERROR", True) or 0)
    return {kind: getattr(lowering, f"on_{grammar.node_kind_for_id(kind)}", Lowering.other) for kind in kinds}


def unknown(position: int) -> ir.Node:
    """A value about which nothing is known."""
    return ir.Op(position, "other", [])


def negate(node: ir.Node) -> ir.Node:
    return ir.Op(node.at, "not", [node])


_SAME: dict[str, ir.Operator] = {
    "+": "+", "-": "-", "*": "*", "/": "/", "%": "%", "<": "<", "<=": "<=", "==": "==", "===": "==", "is": "==",
    "&&": "and", "and": "and", "||": "or", "or": "or", "??": "or", "in": "in", "instanceof": "instanceof",
    ".": "concat",
}  # fmt: skip
_NEGATED: dict[str, ir.Operator] = {"!=": "==", "!==": "==", "<>": "==", "is not": "==", "not in": "in"}
_MIRRORED: dict[str, ir.Operator] = {">": "<", ">=": "<="}
_CHAINING = ("+", "concat", "and", "or")


def binary(position: int, symbol: str, left: ir.Node, right: ir.Node) -> ir.Node:
    """The operation that `symbol` spells. A chain of one operator becomes one node, reusing `left`."""
    if symbol in _NEGATED:
        return negate(ir.Op(position, _NEGATED[symbol], [left, right]))
    if symbol in _MIRRORED:
        return ir.Op(position, _MIRRORED[symbol], [right, left])
    operator = _SAME.get(symbol, "number")
    if operator in _CHAINING and type(left) is ir.Op and left.op == operator:
        left.operands.append(right)
        left.at = position
        return left
    return ir.Op(position, operator, [left, right])


def binary_chain(lowering: Lowering, node: ts.Node) -> ir.Node:
    """Lower a node with `left`, `operator` and `right` fields, without recursing down a long left spine."""
    spine = [node]
    while (left := spine[-1].child_by_field_name("left")) and left.type == node.type:
        spine.append(left)
    result = lowering.field(spine[-1], "left")
    for link in reversed(spine):
        symbol = lowering.text(link.child_by_field_name("operator")).lower()
        result = binary(at(link), symbol, result, lowering.field(link, "right"))
    return result
