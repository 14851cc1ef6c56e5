"""Values that record how a check turned out: a flag, an error message, a list of errors, a function's result.

Where ways meet, such a value keeps the guards of each. Testing it later tells which way was taken.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from assay.engine import ir, threats
from assay.engine.lazy import Regex
from assay.engine.solver.taints import ELEMENT, Cleared, Identity, Tests, both, either
from assay.engine.solver.values import (
    NOTHING,
    NULL,
    REST,
    UNKNOWN,
    Key,
    Value,
    carrying,
    join,
    listing,
    map_taints,
    tests_of,
    with_field,
    with_taints,
)
from assay.engine.specs.table import External

MAX_PARTS = 4
"""How many fields a result may have for each to be a verdict of its own, as in `(ok, reason)`."""
SUCCESS = Regex(r"(?i)ok|success|valid|allowed|accepted|passed|safe")
"""A word that says that no fault was found, as an absent error does."""

_ERROR = Regex(r"[eE]rror|\bErr[A-Z]")
# Among the guards of an outcome, this says that the value hardly turns out so. It counts only where ways meet.
_UNLIKELY = ("<unlikely>",)
_NO_TEXT = ("<no text>",)
_TRUE, _FALSE, _EITHER = Tests({}, {_UNLIKELY: 1}), Tests({_UNLIKELY: 1}, {}), Tests({}, {})


def learnt(cleared: Cleared | None) -> Cleared | None:
    """The guards of one outcome, and nothing else."""
    if not cleared or _UNLIKELY not in cleared:
        return cleared
    return {identity: mask for identity, mask in cleared.items() if identity != _UNLIKELY}


def no_text(identities: Iterable[Identity]) -> Cleared:
    """The guards that record that these pieces of data turned out not to be texts. They end no threat."""
    return {(*identity, _NO_TEXT): threats.CHOSEN for identity in identities}


def _passed_by(value: Value, guards: Cleared | None, escaped: Value) -> Value:
    """What an escaper leaves as it is, for being no text, is as safe as what it `escaped`.

    That does not hold for input that may have been sent as a list, which becomes the text of its items.
    """
    taint = value.taints[0]
    if not guards or (*taint.identity, _NO_TEXT) not in guards or taint.mask & threats.STRUCTURE:
        return value
    twins = [one for one in escaped.taints if one.identity[: len(taint.identity)] == taint.identity]
    is_escaped = len(value.taints) == len(twins) == 1 and twins[0].hidden & ~taint.hidden and not escaped.fields
    return with_taints(value, tuple(twins)) if is_escaped else value


def _expected(value: Value) -> Tests:
    if value.tests:
        return value.tests
    if constants := value.constants:
        if not any(constants):
            return _FALSE
        return _TRUE if all(const and not SUCCESS.fullmatch(str(const)) for const in constants) else _EITHER
    if value.size == 0:
        return _FALSE
    if value.fields:
        # Of the lists whose length is not known, only one that a message was just added to is surely not empty.
        added = value.fields.get(REST)
        return _TRUE if added is None or added.const is not UNKNOWN or added.text else _EITHER
    is_error = any(type(ref) is External and _ERROR.search(ref.name) for ref in value.refs)
    return _TRUE if is_error or value.text.strip(threats.HOLE) else _EITHER


def _judged(value: Value, guards: Cleared) -> Tests:
    truthy, falsy, doubted = _expected(value)
    return Tests(both(truthy, guards), both(falsy, guards), doubted)


def _either(first: Cleared | None, second: Cleared | None) -> Cleared | None:
    if first is not None and second is not None and (_UNLIKELY in first) != (_UNLIKELY in second):
        return second if _UNLIKELY in first else first
    return either(first, second)


def joined(first: Value, ours: Cleared, second: Value, theirs: Cleared) -> Value:
    """A variable that held `first` on a way with the guards `ours`, and `second` on another."""
    if ours is not theirs and first.taints and second.taints:
        if first.fields is not second.fields:
            first, second = _with_checked(first, ours, second), _with_checked(second, theirs, first)
        elif first.taints[0].hidden != second.taints[0].hidden:
            first, second = _passed_by(first, ours, second), _passed_by(second, theirs, first)
    value = join(first, second)
    if not value.tests and first.size != 0 and second.size != 0 and ours == theirs:
        return value
    if _is_data(value) and not value.tests and first.const is not None and second.const is not None:
        return value
    return _keeping(value, _judged(first, ours), _judged(second, theirs))


def _with_checked(value: Value, guards: Cleared, other: Value) -> Value:
    """An object with those fields spelled out that passed a check on this way, and were replaced on the `other`."""
    for key in other.fields or () if guards else ():
        ended = [guards.get((*taint.identity, key), 0) for taint in value.taints]
        if any(ended) and key not in (value.fields or ()):
            checked = (
                taint.derive(taint.at, taint.where, "step", taint.mask & ~(mask | threats.WHOLE), key)
                for taint, mask in zip(value.taints, ended, strict=True)
            )
            value = with_field(value, key, carrying(checked))
    return value


def _keeping(value: Value, first: Tests, second: Tests) -> Value:
    doubted = tuple(dict.fromkeys(first.doubted + second.doubted))
    tests = Tests(_either(first.truthy, second.truthy), _either(first.falsy, second.falsy), doubted)
    is_telling = value.tests or learnt(tests.truthy) or learnt(tests.falsy)
    # What may be empty must not look like what was just added to.
    may_be_false = not value.constants and tests.falsy != _expected(value).falsy
    return value.but(tests=tests) if (is_telling or may_be_false) and tests != value.tests else value


def returned(before: Value | None, value: Value, guards: Cleared) -> Value:
    """A function's result, once it may also be `value`, by a way with these guards."""
    result = _returned(before, value, guards)
    fields = result.fields
    if not fields or len(fields) > MAX_PARTS or REST in fields:
        return result
    if not guards and not any(part.tests for part in fields.values()):
        return result
    parts = {
        key: _returned(before and _part(before, key), _part(value, key), guards).tests
        for key, part in fields.items()
        if part.fields is None and not _is_data(part)
    }
    return result.but(fields=fields | {key: fields[key].but(tests=tests) for key, tests in parts.items() if tests})


def beside_error(node: ir.Node | None, results: Value) -> Value:
    """What is returned along with an error is half made, and hardly used."""
    last = node.items[-1] if type(node) is ir.Build and node.items else None
    *values, error = (results.fields or {}).values()
    if type(last) is not ir.Name or not last.id.startswith("err") or _UNLIKELY not in (tests_of(error).falsy or ()):
        return results
    doubted = (map_taints(one, lambda t: (replace(t, mask=t.mask & ~threats.PLAUSIBLE),)) for one in values)
    return listing([*doubted, error])


def _part(value: Value, key: Key) -> Value:
    return NOTHING if value.fields is None else value.fields.get(key, NULL)


def _is_data(value: Value) -> bool:
    return bool(value.taints) and not value.text and value.taints[0].origin != "error"


def _returned(before: Value | None, value: Value, guards: Cleared) -> Value:
    if before is None:
        return value.but(tests=_judged(value, guards)) if guards else value
    if before.taints and value.taints:
        before, value = (
            _passed_by(before, before.tests and before.tests.truthy, value),
            _passed_by(value, guards, before),
        )
    result = join(before, value)
    if guards or result.tests or (not result.tainted and (value.const is None or before.const is None)):
        return _keeping(result, _expected(before), _judged(value, guards))
    return result


def in_parts(result: Value, translate: Callable[[Cleared | None], Cleared | None]) -> Value:
    """`result`, with the verdicts among its fields in the terms of the caller."""
    fields = result.fields
    if not fields or len(fields) > MAX_PARTS:
        return result
    parts = {
        key: part.but(tests=Tests(translate(part.tests.truthy), translate(part.tests.falsy)))
        for key, part in fields.items()
        if part.tests
    }
    return result.but(fields=fields | parts) if parts else result


def narrow(env: dict[str, Value], test: ir.Node) -> None:
    """Where `error != null` holds, handing `error` on does not mean that its check was passed."""
    match test:
        case (
            ir.Name(id=name)
            | ir.Op(op="not", operands=[ir.Op(op="==", operands=[ir.Name(id=name), ir.Const(value=None)])])
        ):
            if (value := env.get(name)) and (value.tests.falsy if value.tests else name == "err"):
                env[name] = value.but(tests=(value.tests or _TRUE)._replace(falsy=_TRUE.falsy))


def next_round(env: dict[str, Value]) -> None:
    """A verdict on one item of a collection says nothing of the next."""

    def kept(cleared: Cleared | None) -> Cleared | None:
        return cleared and {identity: mask for identity, mask in cleared.items() if ELEMENT not in identity}

    for name, value in env.items():
        if (tests := value.tests) and (tests.truthy or tests.falsy):
            env[name] = value.but(tests=Tests(kept(tests.truthy), kept(tests.falsy), tests.doubted))
