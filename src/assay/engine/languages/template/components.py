"""Vue and Svelte components. They run in the browser and import each other, so they are modules of JavaScript."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.lowering import unknown
from assay.engine.languages.template.markup import Markup, Tag
from assay.engine.languages.template.page import member
from assay.engine.languages.template.shadow import Shadow, overwrite, walk
from assay.engine.lazy import Regex

_UNESCAPED = Regex(
    rb"""<!--(?:[^-]|-(?!->))*+|\sv-html=(?:"([^"]*+)"|'([^']*+)')|\{@html\s((?:[^{}]|\{[^{}]*+\})*+)\}"""
    rb"""|\sv-for="\(?(?P<item>\w++)[^"]{0,40}? (?:in|of) ([^"]*+)"|\{#each ([^{}\s]++) as (?P<each>\w++)"""
)
_TYPESCRIPT = Regex(rb"""\blang=["']?(?:ts|typescript)""")
_STATE = "<component>"


def lower(path: str, source: bytes) -> ir.Module:
    shadow, outside, items = Shadow(source), bytearray(source), dict[int, str]()
    for start, code in Markup(source).scripts():
        shadow.script(start, code)
        outside[start : start + len(code)] = bytes(len(code))
    for found in _UNESCAPED.finditer(outside):
        if group := next((index for index in (1, 2, 3, 5, 6) if found[index]), None):
            shadow.expression(Tag("", found.start(), *found.span(group), found.end(group) + 1))
            items[found.start()] = (found["item"] or found["each"] or b"").decode()
    module = shadow.lower(path, ".ts" if _TYPESCRIPT.search(source) else ".js")
    outputs = shadow.marked(module.body)
    if path.lower().endswith(".vue"):
        _share_state(module)
    view: list[ir.Node] = []
    variables = list(dict.fromkeys(filter(None, items.values())))
    for tag, call in outputs:
        at, value = ir.span(tag.start + 1, tag.end), call.args[0]
        view += _read_state(module, value, variables) if _STATE in module.names else []
        if item := items[tag.start]:
            view.append(ir.Assign(at, ir.Name(at, item), ir.Op(at, "each", [value])))
        else:
            element = ir.Call(at, ir.Attr(at, ir.Name(at, "document"), "createElement"), [ir.Const(at, "div")])
            view.append(ir.Assign(at, ir.Attr(at, element, "innerHTML"), value))
        overwrite(call, unknown(at))
    if view:
        variables += (node.target.id for node in view if type(node) is ir.Assign and type(node.target) is ir.Name)
        module.body.append(ir.Function(0, "<view>", [], ir.Block(0, view), variables, [], 8 * len(view), public=False))
    return module


def _share_state(module: ir.Module) -> None:
    """In a component written as options, `this` is one object that holds its data, methods and computed values."""
    state = ir.Name(0, _STATE)
    parts: list[ir.Node] = []
    for node in list(walk(module.body)):
        if type(node) is ir.Attr and type(node.obj) is ir.Name and node.obj.id == ir.SELF:
            node.obj = ir.Name(node.obj.at, _STATE)
    if ir.DEFAULT in module.names:
        options = ir.Name(0, ir.DEFAULT)
        parts = [
            ir.Call(0, member(0, options, "data"), []),
            member(0, options, "methods"),
            member(0, options, "computed"),
        ]
    merged = ir.Build(0, [ir.Op(0, "spread", [part]) for part in parts], [None] * len(parts))
    module.body.append(ir.Assign(0, state, merged))
    module.names.append(_STATE)


def _read_state(module: ir.Module, value: ir.Node, loop_variables: list[str]) -> list[ir.Node]:
    """Bind the names in `value` to what the component holds. A view reads a reference or a computed value bare."""
    steps: list[ir.Node] = []
    nodes = list(walk([value]))
    called = {id(node.func) for node in nodes if type(node) is ir.Call}
    for node in nodes:
        if type(node) is ir.Name and node.id not in loop_variables:
            at, is_declared = node.at, node.id in module.names
            held: ir.Node = ir.Name(at, node.id) if is_declared else member(at, ir.Name(at, _STATE), node.id)
            if id(node) not in called:
                held = ir.Op(at, "other", [held, member(at, held, "value") if is_declared else ir.Call(at, held, [])])
            node.id = f"{node.id}#{at}"
            steps.append(ir.Assign(at, ir.Name(at, node.id), held))
    return steps
