"""What Babel and TypeScript write for older engines, read as the code that it was compiled from."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.javascript.prototypes import Prototypes
from assay.engine.lazy import Regex

_IMPORTED_HELPER = Regex(rb"\(0, (_[A-Za-z]+)\d*(?:\.default|\[.default.\])\)")
_STATE = Regex(rb"\((?:_\w+\.label|_context\d*\.prev = _context\d*\.next)\)")


class Compiled(Prototypes):
    def helper_in(self, callee: ir.Node) -> str:
        """The name in `(0, _name2.default)(...)`."""
        found = _IMPORTED_HELPER.match(self.source, ir.bounds(callee.at)[0] - 1)
        return found[1].decode() if found else ""

    def creating_class(self, call: ir.Call) -> ir.Node:
        """`_createClass(A, [{key, value}], [{key, value}])` adds methods, and then static ones."""
        constructor, *tables = call.args
        steps: list[ir.Node] = []
        for holder, table in zip((ir.Attr(call.at, constructor, ir.PROTOTYPE), constructor), tables, strict=False):
            for entry in table.items if type(table) is ir.Build else [table]:
                match entry:
                    case ir.Build(items=[ir.Const(value=str(name)), ir.Function() as method]):
                        steps.append(ir.Assign(entry.at, ir.Attr(entry.at, holder, name), method))
                    case _:
                        steps.append(entry)
        return ir.Block(call.at, [*steps, constructor])

    def importing_default(self, call: ir.Call) -> ir.Node | None:
        """A package that is no ES module is its own default export."""
        match call.args:
            case [ir.Import(module=module) as imported] if not module.startswith("."):
                return ir.Build(call.at, [imported], [ir.Const(call.at, "default")])
        return None

    def unwrapping(self, call: ir.Call) -> ir.Node:
        return call.args[0]

    def running(self, call: ir.Call) -> ir.Node:
        """The last argument is the body of an `async` function."""
        return ir.Call(call.at, call.args[-1], [])

    def resumed(self, subject: int, cases: list[ir.Case]) -> ir.Node | None:
        """A `switch` on the state of an `async` function: each arm runs up to an `await`, and the next goes on."""
        if not _STATE.fullmatch(self.source, *ir.bounds(subject)):
            return None
        steps = [step for case in cases for step in ir.children(case.body)]
        return ir.Block(
            subject, [ir.Block(step.at, ir.children(step)) if type(step) is ir.Exit else step for step in steps]
        )
