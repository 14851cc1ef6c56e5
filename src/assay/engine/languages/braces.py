"""The statements and literals that Java, Go and PHP have in common."""

from __future__ import annotations

import re
from collections.abc import Iterable

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.lowering import Lowering, at, binary, binary_chain, negate, unknown
from assay.engine.lazy import Regex

_CONTROLS = {
    "a": "\a",
    "b": "\b",
    "e": "\x1b",
    "f": "\f",
    "n": "\n",
    "r": "\r",
    "s": " ",
    "t": "\t",
    "v": "\v",
    "\n": "",
}
_OCTAL = Regex(r"0[0-7]+")
# These are caught by name because their message tells the user what was wrong with the request.
_FOR_THE_USER = Regex(
    r"(?:Validation|(?<!File)(?<!Class)(?<!Model)(?<!Method)NotFound|AlreadyExists|BadRequest|Business|Forbidden"
    r"|Unauthorized|BadCredentials|InvalidInput|InvalidRequest)Exception$"
)
_LENGTHS = ("length", "size", "len", "count")


def counting(position: int, test: ir.Node, body: list[ir.Node]) -> ir.Loop:
    """A `for` loop. One that counts up to a collection's length is a loop over that collection, which has no test."""
    match test:
        case ir.Op(op="<", operands=[ir.Name(), bound]):
            measure = bound.func if type(bound) is ir.Call else bound
            is_called = measure is not bound
            if getattr(measure, "name", "") in _LENGTHS or (is_called and getattr(measure, "id", "") in _LENGTHS):
                return ir.Loop(position, None, ir.Block(position, [test, *body]))
    return ir.Loop(position, test, ir.Block(position, body))


def parts(node: ts.Node | None) -> list[ts.Node]:
    """The named children of `node`, without comments."""
    if node is None:
        return []
    children = node.named_children
    for child in children:
        if child.is_extra:
            return [child for child in children if not child.is_extra or child.is_error]
    return children


def part(node: ts.Node | None, kind: str) -> ts.Node | None:
    """The first child of one type."""
    for child in node.named_children if node else ():
        if child.type == kind:
            return child
    return None


def unwrapped(node: ts.Node) -> ts.Node:
    """An expression without the parentheses around it."""
    while node.type == "parenthesized_expression" and len(inside := parts(node)) == 1:
        node = inside[0]
    return node


def unescape(text: str, escapes: Regex[str]) -> str:
    """Replace each match of `escapes`, which captures a group named `hex`, `octal` or `letter`."""
    if "\\" not in text:
        return text
    # The round trip joins surrogate pairs and replaces lone halves, which UTF-8 cannot hold.
    return escapes.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    kind = escape.lastgroup or "letter"
    body = escape[kind]
    if kind == "letter":
        return _CONTROLS.get(body, body)
    code = int(body.strip("xuU{}"), 16) if kind == "hex" else int(body, 8)
    return chr(code) if code <= 0x10FFFF else "\ufffd"


def either(position: int, tests: list[ir.Node]) -> ir.Node:
    return tests[0] if len(tests) == 1 else ir.Op(position, "or", tests) if tests else unknown(position)


def choice(position: int, cases: list[ir.Case]) -> ir.Node:
    """A switch that is an expression, as a chain of `If`. It throws when no arm matches."""
    result = next((case.body for case in cases if case.test is None), ir.Exit(position, "throw"))
    for case in reversed(cases):
        if case.test:
            result = ir.If(case.at, case.test, case.body, result)
    return result


class BraceLowering(Lowering):
    """Handlers for the node types that the three grammars spell alike."""

    def inner(self, node: ts.Node) -> ir.Node:
        """The value of a node that only wraps another."""
        found = node.named_children
        if len(found) != 1 or found[0].is_extra:
            found = parts(node)
        return self.lower(found[0]) if len(found) == 1 else ir.Op(at(node), "other", self.lower_all(found))

    def caught(self, position: int, kind: ts.Node | None) -> ir.Node:
        """What a handler of the type `kind` is given."""
        is_for_the_user = all(_FOR_THE_USER.search(name.strip()) for name in self.text(kind).split("|"))
        return ir.Op(position, "caught", [unknown(position)] if is_for_the_user else [])

    on_parenthesized_expression = on_expression_statement = inner

    def name_of(self, node: ts.Node, field: str = "name") -> str:
        return self.text(node.child_by_field_name(field))

    def bind(self, position: int, name: str) -> ir.Name:
        """Declare a variable in the innermost block, apart from any outer one that the function also uses."""
        hides = name not in self.scopes[-1].blocks[-1] and (self.lookup(name) or name in self.scopes[-1].mentioned)
        self.declare(name, alias=self._fresh(name) if hides else None)
        return self.variable(position, name)

    def hold(self, value: ir.Node, steps: list[ir.Node]) -> ir.Name:
        """Append a step that stores `value` in a temporary, and give the temporary."""
        held = self.temporary(value.at)
        steps.append(ir.Assign(value.at, held, value))
        return held

    def base(self, position: int) -> ir.Node:
        self.variable(position, ir.SELF)
        return ir.Op(position, "super", [])

    def integer(self, node: ts.Node) -> ir.Node:
        """An integer literal. One that is malformed or wider than 64 bits is just some number."""
        digits = self.text(node).rstrip("lL").replace("_", "")
        try:
            value = int(digits, 8 if _OCTAL.fullmatch(digits) else 0)
        except ValueError:
            return ir.Op(at(node), "number", [])
        return ir.Const(at(node), value) if value < 1 << 63 else ir.Op(at(node), "number", [])

    def real(self, node: ts.Node) -> ir.Node:
        try:
            return ir.Const(at(node), float(self.text(node).rstrip("fFdD")))
        except ValueError:
            return ir.Op(at(node), "number", [])

    def unary(self, position: int, symbol: str, operand: ir.Node) -> ir.Node:
        if symbol == "!":
            return ir.Op(position, "not", [operand])
        if symbol != "-":
            return ir.Op(position, "number", [operand])
        if isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
            return ir.Const(position, -operand.value)
        return ir.Op(position, "-", [ir.Const(position, 0), operand])

    def step(self, node: ts.Node, target: ir.Node) -> ir.Node:
        """`++` or `--`. Used after its operand, it is worth the value from before."""
        position, text = at(node), self.text(node)
        up = text.startswith("++") or text.endswith("++")
        stored = self.store(position, target, binary(position, "+" if up else "-", target, ir.Const(position, 1)))
        if text.startswith(("++", "--")) or (node.parent or node).type in _DISCARDS_VALUE:
            return stored
        return ir.Op(position, "-" if up else "+", [stored, ir.Const(position, 1)])

    def store(self, position: int, target: ir.Node, value: ir.Node) -> ir.Node:
        """An assignment. Broken code may have a target that cannot be stored to."""
        if isinstance(target, ir.Name | ir.Attr | ir.Index):
            return ir.Assign(position, target, value)
        return ir.Block(position, [target, value])

    def matches(self, subject: ir.Node, values: Iterable[ts.Node]) -> list[ir.Node]:
        return [ir.Op(at(value), "==", [subject, self.lower(value)]) for value in values]

    def counted_loop(self, node: ts.Node, header: ts.Node, initialiser: str) -> ir.Node:
        """`for (initialiser; condition; update) body`."""
        position = at(node)
        steps = self.lower_all(header.children_by_field_name(initialiser))
        test = self.optional(header, "condition") or ir.Const(position, True)
        body = self.lower_all([*node.children_by_field_name("body"), *header.children_by_field_name("update")])
        return ir.Block(position, [*steps, counting(position, test, body)])

    def on_binary_expression(self, node: ts.Node) -> ir.Node:
        return binary_chain(self, node)

    def on_while_statement(self, node: ts.Node) -> ir.Node:
        return ir.Loop(at(node), self.field(node, "condition"), self.field(node, "body"))

    def on_do_statement(self, node: ts.Node) -> ir.Node:
        position, body = at(node), self.field(node, "body")
        leave = ir.If(position, negate(self.field(node, "condition")), ir.Exit(position, "break"))
        return ir.Loop(position, ir.Const(position, True), ir.Block(position, [body, leave]))

    def on_break_statement(self, node: ts.Node) -> ir.Node:
        return ir.Exit(at(node), "break")

    def on_continue_statement(self, node: ts.Node) -> ir.Node:
        return ir.Exit(at(node), "continue")

    def on_return_statement(self, node: ts.Node) -> ir.Node:
        return ir.Exit(at(node), "return", self.inner(node) if parts(node) else None)

    def nothing(self, node: ts.Node) -> ir.Node:
        return ir.Block(at(node), [])

    on_empty_statement = on_goto_statement = nothing

    def on_true(self, node: ts.Node) -> ir.Node:
        return ir.Const(at(node), True)

    def on_false(self, node: ts.Node) -> ir.Node:
        return ir.Const(at(node), False)

    def null(self, node: ts.Node) -> ir.Node:
        return ir.Const(at(node), None)


_DISCARDS_VALUE = ("expression_statement", "for_statement", "for_clause", "statement_list")
