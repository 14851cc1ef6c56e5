"""Builds the module of one template from what its dialect's scanner meets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assay.engine import ir
from assay.engine.languages import ESCAPING, PAGE_FUNCTION, TEMPLATE
from assay.engine.languages.lowering import unknown
from assay.engine.languages.template.markup import Markup, Place, Tag
from assay.engine.languages.template.shadow import Shadow

CONTEXT = "<context>"
_WRITE, _WRITE_PLAIN = "<page>.write", "<page>.plain"
PHP_SUFFIXES = (".php", ".twig", ".tpl")
_MAX_NESTING = 40
_TEXT = Place()


def builtin(at: int, name: str, *args: ir.Node) -> ir.Call:
    """A call of something that specs/template describes."""
    return ir.Call(at, ir.Name(at, name), list(args))


def member(at: int, holder: ir.Node, name: str) -> ir.Node:
    """An index rather than an attribute, so that what scripts' specs say of any attribute does not apply."""
    return ir.Index(at, holder, ir.Const(at, name))


def mapping(at: int, entries: Mapping[str, ir.Node]) -> ir.Node:
    return ir.Build(at, list(entries.values()), [ir.Const(at, name) for name in entries])


@dataclass
class _Block:
    """`variables` maps the names that it binds to their ids. Those of a branch belong to the block around it."""

    kind: str
    body: list[ir.Node]
    variables: dict[str, str]
    escapes: bool
    function: ir.Function
    cases: list[ir.Case] | None = None


@dataclass
class Page:
    """`text` has a character for each byte. `provided` maps the framework's global variables to their specs' names.

    A variable among `implied` may be the context's, or else one that a framework adds to every context.
    """

    path: str
    source: bytes
    provided: Mapping[str, str] = field(default_factory=dict)
    implied: Sequence[str] = ()
    host: str = ""

    def __post_init__(self) -> None:
        self.text = self.source.decode("latin-1")
        self.markup = Markup(self.source)
        self.is_html = self.markup.has_elements
        self.place = _TEXT
        self.body: list[ir.Node] = []
        self.function = _function(0, PAGE_FUNCTION, [CONTEXT], self.body, [])
        self._blocks = [_Block("", self.body, {}, True, self.function)]
        self.tags: dict[str, bool] = {}
        self._skipped = self._serial = 0
        self._macros: dict[str, ir.Node] = {}
        self._needs: ir.Needs | None = ir.Needs([], [])

    def enter(self, tag: Tag, *, is_output: bool = False) -> int:
        """Move on to `tag`, and give its span."""
        self.place = self.markup.place(tag.start) if is_output else _TEXT
        self.markup.erase(tag.start, tag.end, is_output=is_output)
        return ir.span(tag.start, tag.end)

    def add(self, node: ir.Node) -> None:
        self._blocks[-1].body.append(node)
        self._blocks[-1].function.size += 8

    def context(self, at: int) -> ir.Node:
        """The context as a whole."""
        self._needs = None
        return ir.Name(at, CONTEXT)

    def _entry(self, at: int, name: str) -> ir.Node:
        if self._needs:
            self._needs.entries.append(name)
        return member(at, ir.Name(at, CONTEXT), name)

    def local(self, at: int, name: str) -> ir.Node | None:
        for block in reversed(self._blocks):
            if name in block.variables:
                return ir.Name(at, block.variables[name])
        return None

    def variable(self, at: int, name: str) -> ir.Node:
        if name in self.provided and not self.local(at, name):
            return ir.Name(at, self.provided[name])
        given = self.local(at, name) or self._entry(at, name)
        if name in self.implied and type(given) is not ir.Name:
            return ir.If(at, unknown(at), given, builtin(at, f"<page>.implied.{name}"))
        return given

    def bind(self, name: str, value: ir.Node) -> None:
        block = self._blocks[-1]
        if name not in block.variables:
            self._serial += 1
            block.variables[name] = f"{name}#{self._serial}"
            block.function.locals.append(block.variables[name])
        self.add(ir.Assign(value.at, ir.Name(value.at, block.variables[name]), value))

    @property
    def escapes(self) -> bool:
        return self._blocks[-1].escapes

    def set_escaping(self, *, escapes: bool) -> None:
        self._blocks[-1].escapes = escapes

    def open(self, kind: str) -> bool:
        """Start a block with variables of its own, unless blocks are nested too deeply already."""
        if len(self._blocks) > _MAX_NESTING:
            self._skipped += 1
            return False
        outer = self._blocks[-1]
        self._blocks.append(_Block(kind, outer.body, {}, outer.escapes, outer.function))
        return True

    def close(self, *kinds: str) -> None:
        """End the innermost block of one of these kinds, or of any kind."""
        if self._skipped:
            self._skipped -= 1
            return
        for index in range(len(self._blocks) - 1, 0, -1):
            if not kinds or self._blocks[index].kind in kinds:
                del self._blocks[index:]
                return

    def when(self, test: ir.Node, kind: str = "if") -> None:
        cases: list[ir.Case] = []
        self.add(ir.Switch(test.at, cases, falls_through=False))
        if self.open(kind):
            self._blocks[-1].cases, self._blocks[-1].variables = cases, self._blocks[-2].variables
            self.otherwise(test.at, test)

    def otherwise(self, at: int, test: ir.Node | None = None) -> None:
        block = self._blocks[-1]
        if block.cases is not None and not self._skipped:
            block.body = []
            block.cases.append(ir.Case(at, test, ir.Block(at, block.body)))

    def loop(self, names: Sequence[str], collection: ir.Node, kind: str = "for") -> None:
        self.open(kind)
        self.bind_each(names, collection)

    def bind_each(self, names: Sequence[str], collection: ir.Node) -> None:
        """Two names are a key and a value. One pass shows all that a page's loop outputs."""
        self.bind("<items>", collection)
        items = self.variable(collection.at, "<items>")
        if len(names) == 2:
            self.bind(names[0], ir.Op(items.at, "key", [items]))
        for name in names[len(names) == 2 :]:
            self.bind(name, ir.Op(items.at, "each", [items]))

    def macro(self, at: int, name: str, params: Sequence[str]) -> None:
        outer, body = self._blocks[-1], list[ir.Node]()
        function = _function(at, name, params, body, [CONTEXT, *self._visible().values()])
        self.bind(name, function)
        if outer.function is self.function:
            self._macros[name] = self.variable(at, name)
        if self.open("macro"):
            self._blocks[-1] = _Block("macro", body, {param: param for param in params}, outer.escapes, function)

    def _visible(self) -> dict[str, str]:
        """The newest variables of each open block."""
        return {
            name: block.variables[name]
            for block in self._blocks
            for name, _ in zip(reversed(block.variables), range(_MAX_NESTING), strict=False)
            if not name.startswith("<")
        }

    def unescaped(self, at: int, value: ir.Node) -> ir.Node:
        if self.place.is_script_value and self.path.lower().endswith(PHP_SUFFIXES) and _is_php_json(value):
            return builtin(at, _WRITE, unknown(at))
        value = builtin(value.at, "<page>.markup", value)
        if self.place.prefix:
            value = ir.Op(at, "concat", [ir.Const(at, self.place.prefix), value])
        return builtin(at, _WRITE if self.is_html else _WRITE_PLAIN, value)

    def escaped(self, at: int, value: ir.Node, *, optional: bool = False) -> ir.Node:
        """Output that is escaped for HTML. If that is `optional`, the application may have switched it off."""
        switch = [self._entry(at, ESCAPING)] if optional else []
        return builtin(at, f"<page>.{self.place.kind}", value, *switch)

    def write(self, at: int, value: ir.Node) -> None:
        """Output, escaped as the block around it and the application say."""
        if type(value) is ir.Call and type(value.func) is ir.Name and value.func.id in (_WRITE, _WRITE_PLAIN):
            value.at = at
            self.add(value)
        elif type(value) is not ir.Const:
            self.add(self.escaped(at, value, optional=True) if self.escapes else self.unescaped(at, value))

    def rendered(self, at: int, name: ir.Node, *extra: ir.Node) -> ir.Call:
        """Another template, given all that this one sees."""
        variables = {name: ir.Name(at, known) for name, known in self._visible().items()}
        if self._needs and type(name) is ir.Const:
            self._needs.templates.append(str(name.value))
        else:
            self._needs = None
        return builtin(at, "<page>.render", name, ir.Name(at, CONTEXT), mapping(at, variables), *extra)

    def module(self) -> ir.Module:
        """The page's function gives its macros. Its scripts are the module's top level, as they run in the browser."""
        self.body.append(ir.Exit(0, "return", mapping(0, self._macros) if self._macros else unknown(0)))
        shadow = Shadow(self.source)
        for start, code in self.markup.scripts():
            shadow.script(start, code)
        module = shadow.lower(self.path)
        module.language, module.host, module.tags = TEMPLATE, self.host, self.tags
        module.needs = self._needs and ir.Needs(list(dict.fromkeys(self._needs.entries)), self._needs.templates)
        module.body.append(ir.Assign(0, ir.Name(0, ir.DEFAULT), self.function))
        module.names = list(dict.fromkeys([*module.names, ir.DEFAULT]))
        return module


def _is_php_json(value: ir.Node) -> bool:
    """Unless flags say otherwise, PHP's JSON has its slashes escaped, so that it cannot end a script."""
    return type(value) is ir.Call and getattr(value.func, "id", "") == "<filter>.json_encode" and len(value.args) == 1


def _function(at: int, name: str, params: Sequence[str], body: list[ir.Node], free: list[str]) -> ir.Function:
    declared = [ir.Param(at, param) for param in params]
    return ir.Function(at, name, declared, ir.Block(at, body), list(params), free, 1, public=False)
