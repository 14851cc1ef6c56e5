"""A whole file, with its imports and exports."""

from __future__ import annotations

import unicodedata

import tree_sitter as ts
import tree_sitter_python

from assay.engine import ir
from assay.engine.languages.lowering import at
from assay.engine.languages.python.definitions import Definitions
from assay.engine.languages.python.layout import plain_layout
from assay.engine.lazy import Regex

_GRAMMAR = ts.Language(tree_sitter_python.language())
_NAMES = ("identifier", "dotted_name", "relative_import")
_EXEC = Regex(rb"(?m)^([ \t]*+)exec(?= ++(?:\w++ *+[.(\[+%]|[\"'][^\n]*[\"'] *+[%+]))")


def lower(path: str, source: bytes) -> ir.Module:
    lowering = _File(source)
    body = lowering.statements(lowering.root.named_children)
    return lowering.module(path, "python", body, wildcards=lowering.wildcards, exports=_exports(body, source))


class _File(Definitions):
    def __init__(self, source: bytes) -> None:
        super().__init__(_GRAMMAR, source)
        self.wildcards: list[str] = []

    def respell(self, source: bytes) -> bytes:
        # The grammar lets Python 2's `exec` take only a name or a string, but `del` any expression.
        return _EXEC.sub(rb"\1del ", plain_layout(super().respell(source)))

    def decoded(self, node: ts.Node) -> str:
        """Python takes names for the same if they are so after normalising, as full-width and plain letters are."""
        written = super().decoded(node)
        return unicodedata.normalize("NFKC", written) if node.type in _NAMES else written

    def _dotted(self, node: ts.Node | None) -> str:
        return "".join(self.text(node).replace("\\", "").split())

    def on_import_statement(self, node: ts.Node) -> ir.Node:
        steps: list[ir.Node] = []
        for clause in node.children_by_field_name("name"):
            if alias := clause.child_by_field_name("alias"):
                name, module = self.text(alias), self._dotted(clause.child_by_field_name("name"))
            else:
                name = module = self._dotted(clause).partition(".")[0]
            steps.append(ir.Assign(at(node), self.place(at(clause), name), ir.Import(at(clause), module)))
        return ir.Block(at(node), steps)

    def on_import_from_statement(self, node: ts.Node) -> ir.Node:
        module = self._dotted(node.child_by_field_name("module_name"))
        clauses = node.children_by_field_name("name")
        if not clauses:
            self.wildcards.append(module)
        steps: list[ir.Node] = []
        for clause in clauses:
            position, member = at(clause), self.text(clause.child_by_field_name("name") or clause)
            name = self.text(clause.child_by_field_name("alias")) or member
            steps.append(ir.Assign(position, self.place(position, name), ir.Import(position, module, member)))
        return ir.Block(at(node), steps)


def _exports(body: list[ir.Node], source: bytes) -> list[str] | None:
    """`__all__`, if plain assignments of literal lists give the whole of it."""
    if b"__all__" not in source or b"__all__." in source:
        return None
    names: list[str] | None = None
    for statement in body:
        if isinstance(statement, ir.Assign) and _is_all(statement.target):
            names = _listed(statement.value, names)
    return names


def _is_all(node: ir.Node) -> bool:
    return isinstance(node, ir.Name) and node.id == "__all__"


def _listed(node: ir.Node, earlier: list[str] | None) -> list[str] | None:
    if isinstance(node, ir.Build):
        names = [item.value for item in node.items if isinstance(item, ir.Const) and isinstance(item.value, str)]
        return names if len(names) == len(node.items) else None
    if isinstance(node, ir.Op) and node.op == "+":
        lists = [_listed(operand, earlier) for operand in node.operands]
        return None if None in lists else [name for names in lists for name in names or ()]
    return earlier if _is_all(node) else None
