"""Building and editing text. What surrounds untrusted data decides what it can still do."""

from __future__ import annotations

import re
from collections.abc import Sequence

from assay.engine import ir, patterns, threats
from assay.engine.solver import access, origins
from assay.engine.solver.frame import Frame
from assay.engine.solver.values import (
    LITERAL,
    MAX_CHOICES,
    NOTHING,
    UNKNOWN,
    Flag,
    Taint,
    Value,
    all_taints,
    carrying,
    merge_taints,
)  # fmt: skip

MAX_CONSTANT = 4_000
MAX_OUTLINE = 600
_NOT_TEXT = threats.STRUCTURE | threats.NORMALISED | threats.URL_HOST | threats.POLLUTED
_SHELL_QUOTES = ("'\\''", "'\"'\"'", "'\\\\''")  # how a quote is written between a shell's single quotes
_LEADING_SLASHES = re.compile(r"\^?(\\?/|\[[\\/]*/[\\/]*\])(\+|\{2,\})(?!\$)")
_PERCENT = re.compile(r"%%|%(?:\((?P<key>\w+)\)|\[?(?P<place>\d+)[$\]])?[-+ #0-9.*']*(?P<kind>[a-zA-Z])")
_BRACES = re.compile(r"\{\{|\}\}|\{(?P<key>\w*)(?P<path>(?:\.\w+|\[\w+\])*)(?:![a-z])?(?::[^{}]*?(?P<kind>[a-z]?))?\}")
REGEX, EVERYWHERE = Flag("regex", inherited=False), Flag("global", inherited=False)


def concat(frame: Frame, pieces: Sequence[Value], at: int) -> Value:
    outline, taints, is_literal, soft = "", [], True, False
    for piece in pieces:
        if piece.tainted:
            taints += [(taint, threats.after(outline, taint.mask & ~_NOT_TEXT)) for taint in all_taints(piece)]
        outline += piece.outline
        if len(outline) > MAX_CONSTANT:
            outline = _shortened(outline)
        is_literal, soft = is_literal and piece.const is not UNKNOWN, soft or piece.soft
    if not taints and threats.HOLE not in outline:
        return Value(const=outline, soft=soft)
    if len(outline) > MAX_OUTLINE:
        outline = _shortened(outline)
    outline = outline.replace(threats.HOLE * 2, threats.HOLE)
    if not taints:
        open_pieces = [piece for piece in pieces if not piece.is_constant]
        if len(open_pieces) == 1 and 1 < len(choices := open_pieces[0].constants) <= MAX_CHOICES:
            return Value(const=tuple(outline.replace(threats.HOLE, str(choice)) for choice in choices), soft=soft)
        return Value(const=LITERAL if is_literal else UNKNOWN, text=outline)
    marks = threats.marks_of(outline)
    built = merge_taints((), tuple(taint.derive(at, frame.closure, "built", mask | marks) for taint, mask in taints))
    return Value(const=LITERAL if is_literal else UNKNOWN, taints=built, tainted=True, text=outline)


def _shortened(outline: str) -> str:
    """The start, which tells what kind of text it is, and the end, with the same quote open."""
    start, end = outline[:200], outline[-300:]
    quote = "'" * ((outline.count("'") - start.count("'") - end.count("'")) % 2)
    return start + threats.HOLE + quote + end


def formatted(frame: Frame, template: Value, args: Value, node: ir.Node, *, braces: bool) -> Value:
    """Fill a template. `args` has the operands by position and by name."""
    text = template.const if type(template.const) is str else template.text
    if not text:
        return concat(frame, [template, args], node.at)
    # The template's own data, if it has any, stays where its first hole is.
    pieces, position, end = [], 0, 0
    for hole in (_BRACES if braces else _PERCENT).finditer(text):
        pieces.append(Value(const=text[end : hole.start()]))
        end = hole.end()
        if hole[0] in ("%%", "{{", "}}", "%n"):
            continue
        key = hole["key"] or (None if braces or not hole["place"] else str(int(hole["place"]) - 1))
        value = access.read(frame, args, position if not key else int(key) if key.isdigit() else key, node)
        position += not key
        for name in re.findall(r"\w+", hole["path"]) if braces else ():
            value = access.read(frame, value, name, node)
        is_number = bool(hole["kind"]) and hole["kind"] in "dieEfFgGtu"
        pieces.append(
            origins.harmless(frame, node.at, all_taints(value)) if is_number and not value.constants else value
        )
    result = concat(frame, [*pieces, Value(const=text[end:])], node.at)
    if template.taints or (template.const is UNKNOWN and not result.taints):
        return carrying((*result.taints, *template.taints), text=result.outline)
    return result


def changed(frame: Frame, value: Value, at: int, cleared: int = 0, *, same: bool = False) -> Value:
    """A text made from `value`, without the threats `cleared`. If it is the `same` data, a guard covers both."""

    def change(taint: Taint) -> Taint:
        mask = taint.mask & ~(cleared | threats.STRUCTURE)
        role = "cleaned" if taint.mask & cleared else "step"
        after = (taint.step if same else taint.derive)(at, frame.closure, role, mask)  # type: ignore[arg-type]
        after.hidden |= taint.mask & cleared
        return after

    if value.tainted:
        return carrying(map(change, all_taints(value)))
    return NOTHING if value.const is UNKNOWN else Value(const=LITERAL)


def pattern_of(value: Value) -> str | None:
    """The regular expression that a value is or spells."""
    if type(value.const) is not str:
        return None
    return value.const if REGEX in value.refs else patterns.undelimited(value.const)


def cleared_in_groups(pattern: Value) -> int:
    """The threats that the matched part of a text cannot carry."""
    text = pattern_of(pattern)
    return patterns.cleared_by_match(text, from_start=True, to_end=True) & ~threats.DESTINATION if text else 0


def replaced(frame: Frame, subject: Value, old: Value, new: Value, at: int, *, is_pattern: bool) -> Value:
    """`subject` with every `old` replaced. Escaping a quote by doubling it or with a backslash counts as removal."""
    is_known = not is_pattern and all(type(one.const) is str for one in (subject, old, new)) and REGEX not in old.refs
    if is_known and len(subject.const) * (len(new.const) + 1) <= MAX_CONSTANT:
        return Value(const=subject.const.replace(old.const, new.const), soft=subject.soft)
    if (
        new.tainted
        and type(subject.const) is str
        and type(old.const) is str
        and old.const
        and old.const in subject.const
    ):
        before, _, after = subject.const.partition(old.const)
        return concat(frame, [Value(const=before), new, Value(const=after)], at)
    cleared = 0
    olds = [*old.fields.values()] if old.fields else [old]
    if REGEX in old.refs or is_pattern:
        pattern = pattern_of(old)
        if pattern is not None and (is_pattern or EVERYWHERE in old.refs):
            cleared = patterns.cleared_by_absence(pattern, by_removal=True)
        if pattern is not None and _LEADING_SLASHES.match(pattern) and new.const in ("", "/"):
            return changed(frame, subject, at, cleared | threats.SLASHES)
    elif all(type(one.const) is str for one in olds):
        pieces = {one.const for one in olds}
        cleared = threats.cleared_without(pieces.__contains__) | (threats.PATHS if ".." in pieces else 0)
    if type(new.const) is str and new.const not in ("''", "\\'", '\\"', "\\$&"):
        cleared &= threats.cleared_without(lambda character: character not in new.const) | threats.PATHS
    if new.const in _SHELL_QUOTES and (old.const == "'" or pattern_of(old) == "'"):
        cleared = threats.bits("command-injection")
    result = changed(frame, subject, at, cleared)
    text = subject.text if subject.tainted and not cleared else ""
    return (
        carrying((*result.taints, *changed(frame, new, at).taints), text=text)
        if result.tainted or new.tainted
        else result
    )
