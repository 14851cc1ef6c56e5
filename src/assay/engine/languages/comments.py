"""Code without its comments, or without its strings too. What is left keeps its lines and columns."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import tree_sitter as ts

from assay.engine.languages import TEMPLATE, language_of, may_be_php
from assay.engine.lazy import Regex

_STRINGS = frozenset(
    {"string_content", "string_fragment", "multiline_string_fragment", "nowdoc_string", "jsx_text", "text"}
    | {"interpreted_string_literal_content", "raw_string_literal_content"}
)
_VISIBLE = Regex(r"[^\n]")


def without_comments(path: str, text: str) -> str:
    """A string that is a whole statement, such as a docstring, is a comment too."""
    return _blank(path, text, strings=False)


def without_prose(path: str, text: str) -> str:
    """Without comments, and without what stands between the quotes of each string."""
    return _blank(path, text, strings=True)


def _blank(path: str, text: str, *, strings: bool) -> str:
    language = "php" if may_be_php(path) and "<?php" in text else language_of(path)
    if language is None or language == TEMPLATE:
        pieces = _lexed(path, text, strings)
    else:
        pieces = _parsed(_grammar(language, posixpath.splitext(path)[1].lower()), text.encode(), strings)
    return "".join(_VISIBLE.sub(" ", piece) if is_prose else piece for piece, is_prose in pieces)


@cache
def _grammar(language: str, suffix: str) -> ts.Language:
    package, function = language, "language_php" if language == "php" else "language"
    if suffix in (".ts", ".mts", ".cts", ".tsx"):
        package, function = "typescript", "language_tsx" if suffix == ".tsx" else "language_typescript"
    return ts.Language(getattr(import_module(f"tree_sitter_{package}"), function)())


def _parsed(grammar: ts.Language, source: bytes, strings: bool) -> Iterator[tuple[str, bool]]:
    done, pending = 0, [ts.Parser(grammar).parse(source).root_node]
    while pending:
        node = pending.pop()
        if _is_comment(node) or (strings and node.type in _STRINGS):
            yield source[done : node.start_byte].decode(), False
            yield source[node.start_byte : node.end_byte].decode(), True
            done = node.end_byte
        else:
            pending += reversed(node.named_children)
    yield source[done:].decode(), False


def _is_comment(node: ts.Node) -> bool:
    if node.type != "expression_statement" or node.named_child_count != 1:
        return node.type.endswith("comment")
    value = node.named_children[0]
    is_plain = value.type == "string" and all(part.type != "interpolation" for part in value.named_children)
    # JavaScript's directives, such as "use server", change what the code does.
    return is_plain and not re.fullmatch(rb"['\"]use \w+['\"]", value.text or b"")


def _lexed(path: str, text: str, strings: bool) -> Iterator[tuple[str, bool]]:
    """For templates, configuration and the languages that have no grammar here."""
    from pygments.lexers import find_lexer_class_for_filename  # type: ignore[import-untyped]
    from pygments.token import Comment, String  # type: ignore[import-untyped]

    lexer = find_lexer_class_for_filename(posixpath.basename(path))
    tokens = [(kind, piece) for _, kind, piece in lexer().get_tokens_unprocessed(text)] if lexer else []
    if "".join(piece for _, piece in tokens) != text:
        yield text, False
        return
    for kind, piece in tokens:
        is_comment = kind in Comment and kind not in Comment.Preproc and kind not in Comment.PreprocFile
        yield piece, is_comment or (strings and kind in String)
