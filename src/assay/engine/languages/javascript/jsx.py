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

_ELEMENTS = frozenset(("jsx_element", "jsx_self_closing_element"))
_FIXED = frozenset(("jsx_opening_element", "jsx_closing_element", "jsx_text", "html_character_reference"))


class Jsx(Expressions):
    on_jsx_expression = Expressions.inner

    def on_jsx_element(self, node: ts.Node) -> ir.Node:
        """An element is an object that shows its data as text, so it passes none on."""
        self.mentions[JSX] = None
        steps: list[ir.Node] = []
        self._element(node, steps)
        nothing = unknown(at(node))
        return ir.Block(nothing.at, [*steps, nothing]) if steps else nothing

    on_jsx_self_closing_element = on_jsx_element

    def on_jsx_namespace_name(self, node: ts.Node) -> ir.Node:
        return self.key(node)

    def _element(self, node: ts.Node, steps: list[ir.Node]) -> None:
        """Add to `steps` what runs when the element, and those in it, are made."""
        opening = node.child_by_field_name("open_tag")
        tag = (opening or node).child_by_field_name("name")
        attributes = self._attributes(opening or node)
        children: list[ir.Node] = []
        for child in node.named_children if opening else ():
            if (kind := child.type) in _ELEMENTS:
                self._element(child, steps)
            elif kind not in _FIXED and parts(child):
                children.append(self.lower(child))
        name = self.text(tag)
        if tag is None or ("." not in name and name[:1].islower()):
            if any(type(item) is not ir.Const for item in attributes.items):
                label = ir.Const(at(tag or node), name)
                steps.append(ir.Call(at(node), self.variable(label.at, JSX), [label, attributes]))
            steps += [child for child in children if type(child) is not ir.Const]
            return
        position = at(node)
        if children and attributes.keys is not None:
            attributes.keys.append(ir.Const(position, "children"))
            attributes.items.append(children[0] if len(children) == 1 else ir.Build(position, children))
        steps.append(ir.Call(position, self.lower(tag), [attributes]))

    def _attributes(self, node: ts.Node) -> ir.Build:
        keys: list[ir.Node | None] = []
        items: list[ir.Node] = []
        for attribute in node.children_by_field_name("attribute"):
            if attribute.type != "jsx_attribute":
                keys.append(None)
                items.append(self.lower(attribute))
                continue
            written, *given = parts(attribute)
            key = ir.Const(at(written), name := self.text(written))
            keys.append(key)
            if not given:
                items.append(ir.Const(key.at, True))
            elif given[0].type == "string":
                items.append(ir.Const(at(given[0]), html.unescape(self.text(given[0])[1:-1])))
            else:
                items.append(named(self.lower(given[0]), name))
        return ir.Build(at(node), items, keys)
