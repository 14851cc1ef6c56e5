"""Works out which file an `include` names."""

from __future__ import annotations

from assay.engine import ir


def specifier(path: ir.Node) -> str | None:
    """`./x` is relative to the including file, and `/x` to a folder that is not known. None if the end is unknown."""
    first, *rest = path.operands if isinstance(path, ir.Op) and path.op == "concat" else [path]
    texts = [text for text in map(_text, rest) if text is not None]
    if len(texts) < len(rest):
        return None
    tail = "".join(texts)
    if (text := _text(first)) is not None:
        return text + tail if (text + tail).startswith("/") else f"./{text}{tail}"
    if not tail:
        return None
    return f"{_folder(first) or ''}/{tail.lstrip('/')}"


def is_location(node: ir.Node) -> bool:
    """Whether an expression names the file itself or a folder above it."""
    return _folder(node) is not None


def _text(node: ir.Node) -> str | None:
    if isinstance(node, ir.Name) and node.id == "DIRECTORY_SEPARATOR":
        return "/"
    return node.value.replace("\\", "/") if isinstance(node, ir.Const) and isinstance(node.value, str) else None


def _folder(node: ir.Node) -> str | None:
    """The folder that an expression names, relative to the file's own."""
    match node:
        case ir.Call(func=ir.Name(id="<location>"), args=[inner]):
            return _folder(inner)
        case ir.Name(id="__DIR__"):
            return "."
        case ir.Name(id="__FILE__"):
            return "./file"
        case ir.Call(func=ir.Name(id="dirname"), args=[inner, *more]):
            levels = more[0].value if more and isinstance(more[0], ir.Const) else 1
            if (folder := _folder(inner)) and isinstance(levels, int) and levels < 100:
                return folder + "/.." * levels
    return None
