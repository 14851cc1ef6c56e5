"""What a comparison or a check proves about the data that it looks at."""

from __future__ import annotations

from assay.engine import ir, patterns, threats
from assay.engine.solver import texts
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import Comparison, Operand
from assay.engine.solver.values import (
    ELEMENT,
    KEYS,
    LITERAL,
    PLAIN,
    REST,
    Cleared,
    Flag,
    Taint,
    Tests,
    Value,
    all_taints,
    tests_of,
)

TYPE_NAME, POSITION = Flag("typeof", inherited=False), Flag("position", inherited=False)

_DECLARED_TYPE = ("content_type", "mimetype", "contentType", "Content-Type", "type")


def covering(value: Value, mask: int, *, whole_input: bool = False) -> Cleared:
    """The guard that ends the threats `mask` for the data in `value`."""
    cleared: Cleared = {}
    for taint in all_taints(value) if mask else ():
        identity = taint.input if whole_input else taint.identity
        cleared[identity] = cleared.get(identity, 0) | mask
    return cleared


def for_whole(cleared: Cleared | None) -> Cleared:
    """What every element of a collection, or every character of a text, has passed, the whole has."""
    return {identity[:-1]: mask for identity, mask in (cleared or {}).items() if identity[-1] == ELEMENT}


def outcome(truthy: Cleared | None = None, falsy: Cleared | None = None) -> Value:
    """A truth value that may turn out either way."""
    return Value(const=LITERAL, tests=Tests(truthy or {}, falsy or {})) if truthy or falsy else PLAIN


def doubting(result: Value, taints: list[Taint]) -> Value:
    """The result of a call that the engine does not understand, which may be a check of this data."""
    identities = tuple(
        taint.identity for taint in taints if taint.mask & threats.UNCHECKED and taint.mask & threats.ALL
    )
    return result.but(tests=Tests({}, {}, identities)) if identities and not result.tests else result


def negated(value: Value) -> Value:
    if value.is_constant and not value.tests:
        return Value(const=not value.const, soft=value.soft)
    truthy, falsy, doubted = truth(value)
    return Value(const=LITERAL, tests=Tests(falsy, truthy, doubted)) if truthy or falsy or doubted else PLAIN


def truth(value: Value) -> Tests:
    """What is learnt from branching on a value."""
    tests = tests_of(value)
    if not value.taints or tests.falsy is None:
        return tests
    hosts = {taint.input: threats.DESTINATION for taint in value.taints if taint.mask & threats.URL_HOST}
    empty = {} if value.tests else _emptied(value)
    return tests._replace(falsy=tests.falsy | empty | hosts) if empty or hosts else tests


def _emptied(value: Value) -> Cleared:
    """Input that turns out to be absent or empty threatens nothing, as in `if x and not valid(x): refuse()`."""
    taint = value.taints[0]
    is_one_input = len(value.taints) == 1 and taint.origin in ("remote", "library") and taint.mask & threats.ALL
    return {taint.identity: threats.ALL} if is_one_input else {}


def _is_trusted(value: Value) -> bool:
    return not any(taint.origin in ("remote", "archive") and taint.mask & threats.ALL for taint in all_taints(value))


def _allowed(value: Value) -> Cleared:
    """`value` is one of those that the program allows."""
    cleared = covering(value, threats.ALL)
    for taint in value.taints:
        if taint.mask & threats.URL_HOST:
            cleared[taint.input] = cleared.get(taint.input, 0) | threats.DESTINATION
        if taint.mask & threats.NORMALISED:
            cleared[taint.input] = cleared.get(taint.input, 0) | threats.PATHS
        # The media type that an upload declares says nothing about its name.
        if taint.mask & threats.UPLOAD and not any(part in _DECLARED_TYPE for part in taint.identity):
            cleared[taint.identity[:1]] = cleared.get(taint.identity[:1], 0) | threats.UPLOAD
    return cleared


def equals(frame: Frame, left: Operand, right: Operand, node: ir.Node) -> Value:
    first, second = left.value, right.value
    if first.is_constant and second.is_constant and not first.tainted and not second.tainted:
        if type(first.const) is type(second.const) or None in (first.const, second.const):
            return Value(const=first.const == second.const, soft=first.soft or second.soft)
        return PLAIN
    if not frame.dead and (first.tainted or second.tainted or str in (type(first.const), type(second.const))):
        frame.summary.comparisons.append(Comparison(node, left, right))
    if first.is_constant or (second.tainted and _is_trusted(first) and not _is_trusted(second)):
        first, second = second, first
    if TYPE_NAME in first.refs:
        typed = first.tests.truthy or {} if first.tests else {}
        unstructured = dict.fromkeys(typed, threats.STRUCTURE)
        if second.const == "object":
            return outcome(falsy=unstructured)
        return outcome(unstructured if second.const == "string" else typed if second.is_constant else None)
    if first.tests and second.is_constant:
        # A check whose result is compared with true, or with a value that means that it failed or found no fault.
        is_found = POSITION in first.refs
        if is_found and second.const == 0 and second.const is not False:
            return (
                outcome(first.fields["start"].tests.truthy) if first.fields and first.fields["start"].tests else PLAIN
            )
        if second.const in (None, False, -1) and (second.const != -1 or is_found):
            return negated(first.but(taints=(), tainted=False))
        if second.const == 1 and not is_found:
            return Value(const=LITERAL, tests=first.tests)
    if not first.tainted or not _is_trusted(second):
        return PLAIN
    if second.const is None:
        return outcome(_emptied(first) if first.taints else None)
    unequal = covering(first, threats.cleared_without_text(second.const)) if second.const == "__proto__" else None
    if second.const in (
        "..",
        "/",
        "<",
        "'",
        '"',
        "\n",
    ):  # one part or character, of a text that is checked piece by piece
        unequal = covering(first, threats.cleared_without_text(second.const))
    elif second.const == "(":
        unequal = covering(first, threats.bits("ldap-injection"))
    return outcome(_allowed(first), unequal)


def ordered(left: Value, right: Value, *, or_equal: bool) -> Value:
    """`left < right`. Only a position's comparison with zero or minus one says anything."""
    position, bound = (left, right) if POSITION in left.refs else (right, left)
    if POSITION not in position.refs or not position.tests or bound.const not in (0, -1):
        return PLAIN
    found = Value(const=LITERAL, tests=position.tests)
    if position is left:
        return negated(found) if bound.const == (-1 if or_equal else 0) else PLAIN
    return found if bound.const == (0 if or_equal else -1) else PLAIN


def contains(container: Value, item: Value) -> Value:
    if type(container.const) is str and type(item.const) is str:
        return Value(const=item.const in container.const, soft=container.soft or item.soft)
    if container.taints and item.constants:
        cleared = 0
        for piece in item.constants:
            cleared |= threats.cleared_without_text(str(piece))
        return outcome(falsy=covering(container, cleared, whole_input=item.const == ".."))
    if container.taints and _is_trusted(item) and not item.taints:
        # A normalised path that has a trusted folder among its parents.
        return outcome(
            {t.input: threats.PATHS for t in container.taints if t.mask & threats.NORMALISED and not item.constants}
        )
    fields = container.fields or {}
    is_map = container.size < 0 and bool(fields) and not container.taints and not fields.get(KEYS, PLAIN).tainted
    if not item.tainted or not (_is_trusted(container) or (is_map and REST not in fields)):
        return PLAIN
    members = {*fields, *(const for held in fields.values() for const in held.constants)}
    if "__proto__" in members:
        return outcome(falsy=covering(item, threats.cleared_without_text("__proto__")))
    return outcome(_allowed(item))


def position(container: Value, item: Value) -> Value:
    """Where `item` is in `container`: a number that stands for "found" unless it is minus one or false."""
    found, start = contains(container, item), starts_with(container, item)
    if not found.tests and not start.tests:
        return PLAIN
    return Value((POSITION,), LITERAL, fields={"start": start}, tests=found.tests or Tests({}, {}), depth=1)


def starts_with(subject: Value, prefix: Value) -> Value:
    if type(subject.const) is str and type(prefix.const) is str:
        return Value(const=subject.const.startswith(prefix.const), soft=subject.soft or prefix.soft)
    if not _is_trusted(prefix):
        return PLAIN
    truthy: Cleared = {}
    falsy: Cleared = {}
    options = [held.outline for held in prefix.fields.values()] if prefix.fields else [prefix.outline]
    for taint in subject.taints:
        if taint.mask & threats.NORMALISED:
            climbs = any(option.startswith("..") for option in options)
            (falsy if climbs else truthy)[taint.input] = threats.PATHS
        kept = 0
        for option in options:
            # Without a slash, the start may be only part of a scheme or a host.
            kept |= threats.after(option, taint.mask) | (
                0 if "/" in option or threats.HOLE in option else threats.DESTINATION
            )
        truthy[taint.identity] = truthy.get(taint.identity, 0) | taint.mask & ~kept
        if "//" in options or "/" in options:
            falsy[taint.identity] = falsy.get(taint.identity, 0) | threats.SLASHES
    return outcome(truthy, falsy)


def ends_with(subject: Value, suffix: Value) -> Value:
    if not _is_trusted(suffix):
        return PLAIN
    cleared = {t.identity[:1]: threats.UPLOAD for t in subject.taints if t.mask & threats.UPLOAD}
    if suffix.outline.startswith("."):
        cleared |= {t.input: threats.DESTINATION for t in subject.taints if t.mask & threats.URL_HOST}
    return outcome(cleared)


def matches(pattern: Value, subject: Value, *, from_start: bool, to_end: bool) -> Tests:
    text = texts.pattern_of(pattern)
    doubted = tuple(taint.identity for taint in subject.taints)
    if text is None:
        return Tests({}, {}, doubted)
    passed = patterns.cleared_by_match(text, from_start=from_start, to_end=to_end)
    missed = 0 if from_start else patterns.cleared_by_absence(text, by_removal=False)
    truthy = covering(subject, passed | threats.STRUCTURE if passed else 0)
    if passed & threats.DESTINATION or to_end or text.endswith("$"):
        truthy |= {t.input: threats.DESTINATION for t in subject.taints if t.mask & threats.URL_HOST}
        truthy |= {t.identity[:1]: threats.UPLOAD for t in subject.taints if t.mask & threats.UPLOAD}
    return Tests(truthy, covering(subject, missed), doubted)


def is_instance(value: Value, types: Value) -> Value:
    refs = [ref for one in (types.fields or {0: types}).values() for ref in one.refs]
    if refs and all(getattr(ref, "is_scalar", False) for ref in refs):
        return outcome(covering(value, threats.ALL))
    return PLAIN


def type_name(value: Value) -> Value:
    """The name of a value's type. It remembers the value, for the comparison that follows."""
    return Value((TYPE_NAME,), LITERAL, tests=Tests(covering(value, threats.ALL), {})) if value.tainted else PLAIN
