"""JSX elements, as calls."""

from __future__ import annotations

import html

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages import JSX
from assay.engine.languages.braces import parts
from assay.engine.languages.javascript.bindings import named
from assay.engine.languages.javascript.expressions import Expressions
from assay.engine.languages.lowering import at, unknown


class Jsx(Expressions):
    on_jsx_expression = Expressions.inner

    def on_jsx_element(self, node: ts.Node) -> ir.Node:
        """An element is an object that shows its data as text, so it passes none on."""
        self.mentions[JSX] = None
        position, opening = at(node), node.child_by_field_name("open_tag")
        tag = (opening or node).child_by_field_name("name")
        keys, items = self._attributes(opening or node)
        children = self._children(node) if opening else []
        name = self.text(tag)
        if tag is None or ("." not in name and name[:1].islower()):
            run = [child for child in children if type(child) is not ir.Const]
            if any(type(item) is not ir.Const for item in items):
                label = ir.Const(at(tag or node), name)
                attributes = ir.Build(at(opening or node), items, keys)
                run.insert(0, ir.Call(position, self.variable(label.at, JSX), [label, attributes]))
            return ir.Block(position, [*run, unknown(position)]) if run else unknown(position)
        if children:
            keys.append(ir.Const(position, "children"))
            items.append(children[0] if len(children) == 1 else ir.Build(position, children))
        shown = ir.Call(position, self.lower(tag), [ir.Build(at(opening or node), items, keys)])
        return ir.Block(position, [shown, unknown(position)])

    on_jsx_self_closing_element = on_jsx_element

    def on_jsx_namespace_name(self, node: ts.Node) -> ir.Node:
        return self.key(node)

    def _attributes(self, node: ts.Node) -> tuple[list[ir.Node | None], list[ir.Node]]:
        keys: list[ir.Node | None] = []
        items: list[ir.Node] = []
        for attribute in node.children_by_field_name("attribute"):
            if attribute.type != "jsx_attribute":
                keys.append(None)
                items.append(self.lower(attribute))
                continue
            written, *given = parts(attribute)
            name = self.text(written)
            keys.append(ir.Const(at(written), name))
            if not given:
                items.append(ir.Const(at(written), True))
            elif given[0].type == "string":
                items.append(ir.Const(at(given[0]), html.unescape(self.text(given[0])[1:-1])))
            else:
                items.append(named(self.lower(given[0]), name))
        return keys, items

    def _children(self, node: ts.Node) -> list[ir.Node]:
        children: list[ir.Node] = []
        for child in parts(node)[1:]:
            kind = child.type
            if kind in ("jsx_text", "html_character_reference"):
                if text := self.text(child).strip():
                    children.append(ir.Const(at(child), html.unescape(text)))
            elif kind != "jsx_closing_element" and parts(child):
                children.append(self.lower(child))
        return children
