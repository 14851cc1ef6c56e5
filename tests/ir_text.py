"""The IR as compact S-expressions, for tests that compare a lowering with text."""

from assay.engine import ir


def show(node):
    """One line for a node; for a module, one line for each top-level node."""
    match node:
        case None:
            return "_"
        case str():
            return node
        case ir.Module():
            return "\n".join(map(show, node.body))
        case ir.Const():
            return repr(node.value)
        case ir.Name():
            return node.id
        case ir.Attr():
            return f"{show(node.obj)}.{node.name}"
        case ir.Index():
            return f"{show(node.obj)}[{show(node.key)}]"
        case ir.Call():
            keywords = [f"{name}={show(value)}" for name, value in (node.keywords or {}).items()]
            return _form("new" if node.new else "call", node.func, *node.args, *keywords)
        case ir.Op():
            return _form(node.op, *node.operands)
        case ir.Build(keys=None):
            return f"[{_spaced(node.items)}]"
        case ir.Build():
            entries = (f"{show(key)}:{show(item)}" for key, item in zip(node.keys, node.items, strict=True))
            return f"{{{_spaced(entries)}}}"
        case ir.Import():
            return _form("import", node.module, *_given(node.member))
        case ir.Cast():
            return _form("cast", node.type, node.value)
        case ir.Assign():
            return _form("=", node.target, node.value)
        case ir.Block():
            return _form("do", *node.body)
        case ir.If():
            return _form("if", node.test, node.then, *_given(node.otherwise))
        case ir.Switch():
            return _form("switch" if node.falls_through else "select", *node.cases)
        case ir.Case():
            return _form("case", node.test, node.body)
        case ir.Loop():
            return _form("loop", node.test, node.body)
        case ir.Try():
            handlers = [_form("catch", handler) for handler in node.handlers]
            return _form("try", node.body, *handlers, *[_form("finally", final) for final in _given(node.final)])
        case ir.Exit():
            return _form(node.how, *_given(node.value))
        case ir.Param():
            prefix = {"": "", "positional": "*", "keywords": "**"}[node.collects] + "&" * node.by_reference
            return _slot(node, prefix + node.name, node.default)
        case ir.Field():
            return _form("field", _slot(node, node.name, node.value))
        case ir.Function():
            returns = [f"->{show(type_)}" for type_ in _given(node.returns)]
            kind = "fn" if node.binding == "function" else node.binding
            return _form(kind, *_heading(node), _form(*node.params), *returns, node.body)
        case ir.Class():
            return _form(node.kind, *_heading(node), _form(*node.bases), *node.fields, *node.methods)
    raise TypeError(f"not IR: {node!r}")


def _given(part):
    return [] if part is None else [part]


def _spaced(parts):
    return " ".join(map(show, parts))


def _form(*parts):
    return f"({_spaced(parts)})"


def _decorators(node):
    return [f"@{show(decorator)}" for decorator in node.decorators]


def _heading(node):
    return [*_decorators(node), *([] if node.public else ["private"]), *_given(node.name or None)]


def _slot(node, name, value):
    typed = name if node.type is None else f"{name}:{show(node.type)}"
    return _spaced([*_decorators(node), typed if value is None else f"{typed}={show(value)}"])
