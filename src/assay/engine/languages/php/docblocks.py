"""What PHP's `/** */` comments declare: the classes of values, and annotations."""

from __future__ import annotations

import re

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.lowering import at
from assay.engine.languages.php.names import Names
from assay.engine.lazy import Regex

_TAG = Regex(r"@(var|param|return)[ \t]+(?:(\$\w+)[ \t]+)?([^\s$<]+)(?:<[^$\n]*>)?(?:[ \t]+&?(\$\w+))?")
_PROPERTY = Regex(r"@property(?:-read)?[ \t]+([^\s$<]+)[ \t]+\$(\w+)")
_CLASS = Regex(r"\??(\\?[A-Za-z_][\w\\]*)")
# Nothing checks a comment, so a scalar in one proves nothing. `T` and `TKey` are parameters of generic types.
_NO_CLASS = Regex(
    r"(?i:array|list|string|int(eger)?|float|double|number|bool(ean)?|true|mixed|object|stdclass|callable|callback"
    r"|closure|iterable|resource|void|never|self|static|type|unknown(_type)?|the|an?)|T([A-Z]\w*)?"
)
_ANNOTATION = Regex(r"""@([A-Z][\w\\]*)\(((?:"[^"]*"|[^")])*)\)""")
_ARGUMENT = Regex(r"""(?:(\w+)\s*=\s*)?(?:"([^"]*)"|\{((?:"[^"]*"|[^"}])*)\})""")


class Docblocks(Names):
    def docblock(self, node: ts.Node) -> ts.Node | None:
        """The comment that documents a declaration or a statement."""
        if not self.source[max(0, node.start_byte - 80) : node.start_byte].rstrip().endswith(b"*/"):
            return None
        before = node.prev_sibling
        return before if before and before.type == "comment" else None

    def documented(self, comment: ts.Node | None) -> dict[str, ir.Node]:
        """The class of each variable that a comment names. One without a name is under `var` or `return`."""
        found: dict[str, ir.Node] = {}
        for tag, first, written, last in _TAG.findall(self.text(comment)):
            if comment and (named := _class_in(written)):
                key = tag if tag == "return" else first or last or tag
                found[key] = self.class_spelled(at(comment), named)
        return found

    def properties(self, comment: ts.Node | None) -> list[ir.Field]:
        """The objects that a class hands out through `__get`, most often from a container that cannot be followed."""
        return [
            ir.Field(at(comment), name, self.class_spelled(at(comment), named))
            for written, name in _PROPERTY.findall(self.text(comment))
            if comment and (named := _class_in(written))
        ]

    def annotations(self, comment: ts.Node | None) -> list[ir.Node]:
        """`@Route("/a", methods={"GET"})` as the attribute that later took its place, with its texts as arguments."""
        calls: list[ir.Node] = []
        for found in _ANNOTATION.finditer(self.text(comment)) if comment else ():
            if comment and ("class", found[1].partition("\\")[0].lower()) in self.uses:
                start = comment.start_byte + len(found.string[: found.start()].encode())
                position = ir.span(start, start + len(found[0].encode()))
                given = [(name, _argument(position, text, items)) for name, text, items in _ARGUMENT.findall(found[2])]
                args = [value for name, value in given if not name]
                keywords = {name: value for name, value in given if name}
                calls.append(ir.Call(position, self.class_spelled(position, found[1]), args, keywords or None))
        return calls


def _class_in(written: str) -> str:
    """The one class that a documented type names, or else nothing."""
    options = [option for option in written.split("|") if option.lower() not in ("null", "false")]
    named = _CLASS.fullmatch(options[0]) if len(options) == 1 else None
    return named[1] if named and not _NO_CLASS.fullmatch(named[1].lstrip("\\")) else ""


def _argument(position: int, text: str, items: str) -> ir.Node:
    if items:
        return ir.Build(position, [ir.Const(position, item) for item in re.findall(r'"([^"]*)"', items)])
    return ir.Const(position, text)
