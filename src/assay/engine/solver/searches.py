"""What looking for something in a text or a collection proves about the data involved."""

from __future__ import annotations

from functools import partial

from assay.engine import patterns, threats
from assay.engine.lazy import Regex
from assay.engine.solver import guards, texts
from assay.engine.solver.guards import POSITION, covering, is_trusted, outcome
from assay.engine.solver.taints import Cleared, Tests, both, either
from assay.engine.solver.texts import spelled
from assay.engine.solver.values import KEYS, LITERAL, PLAIN, REST, Flag, Value, all_taints

_ONE_OF = "one of "
_SSRF = threats.bits("ssrf")
_PRIVATE_ADDRESSES = ("127.0.0.1", "10.0.0.1", "192.168.0.1")
_SCRIPTS = ("php", "phtml"), ("jsp", "jspx")
_ONE_CHARACTER = Regex(r"\[(?:\\.|[^\]\\])+\]|\\[dw]")
MAX_PIECE = 12


def _members(collection: Value) -> list[str]:
    """The texts that a collection of the program's own holds, or a text's characters."""
    if type(collection.const) is str:
        return list(collection.const)
    fields = collection.fields or {}
    held = (const for value in fields.values() for const in spelled(value).constants)
    return [member for member in (*fields, *held) if type(member) is str]


def taken_from(collection: Value, item: Value) -> Value:
    """`item`, which is each member of `collection` in turn. It remembers those that are worth searching for.

    Patterns become one that matches wherever any of them does.
    """
    if item.tainted or item.is_constant or not (item.const is LITERAL or item.refs):
        return item
    if texts.REGEX in item.refs:
        listed = (collection.fields or {}).values()
        is_known = bool(listed) and all(texts.REGEX in one.refs and type(one.const) is str for one in listed)
        return item.but(const="|".join(one.const for one in listed), soft=True) if is_known else item
    pieces = [member for member in _members(collection) if len(member) <= MAX_PIECE and not member.isalnum()]
    if not pieces or not threats.cleared_without_pieces(*pieces):
        return item
    return item.but(refs=(*item.refs, Flag(_ONE_OF + threats.HOLE.join(pieces), inherited=False)))


def _pieces(item: Value) -> list[str]:
    listed = (ref.name for ref in item.refs if type(ref) is Flag and ref.name.startswith(_ONE_OF))
    remembered = [piece for name in listed for piece in name.removeprefix(_ONE_OF).split(threats.HOLE)]
    return remembered or [str(const) for const in spelled(item).constants]


def _lacking(subject: Value, pieces: list[str]) -> Value:
    """The verdict that one of `pieces` is in `subject`. Dots that climb are in a part only if they are in the whole."""
    cleared = threats.cleared_without_pieces(*pieces)
    climbing = cleared & threats.CLIMBS if any(".." in piece for piece in pieces) else 0
    if climbing and _is_resolved(subject):
        cleared, climbing = cleared & ~threats.CLIMBS, 0
    return outcome(falsy=both(covering(subject, cleared), covering(subject, climbing, whole_input=True)))


def _is_resolved(path: Value) -> bool:
    """Whether a path was normalised after a folder was put before it, which leaves no dots to be found."""
    return bool(path.taints) and all(
        taint.mask & (threats.NORMALISED | threats.CLIMBS) == threats.NORMALISED | threats.CLIMBS_LATER
        for taint in path.taints
    )


def contains_any(subject: Value, characters: Value) -> Value:
    return _lacking(subject, [piece for held in (characters, spelled(characters)) for piece in _members(held)])


def contains(container: Value, item: Value) -> Value:
    if type(container.const) is str and type(item.const) is str:
        return Value(const=item.const in container.const, soft=container.soft or item.soft)
    if not item.tainted or (is_trusted(item) and not is_trusted(container)):
        pieces = _pieces(item) if container.tainted else []
        # A normalised path that has a trusted folder among its parents.
        is_folder = all((item.refs or piece.startswith("/")) and any(map(str.isalnum, piece)) for piece in pieces)
        confined = {t.input: threats.PATHS for t in container.taints if t.mask & threats.NORMALISED and is_folder}
        return outcome(confined, guards.truth(_lacking(container, pieces)).falsy if pieces else None)
    fields = container.fields or {}
    is_map = container.size < 0 and bool(fields) and not container.taints and not fields.get(KEYS, PLAIN).tainted
    # A list that the program wrote only seems to hold input, where the object around it is seen without its fields.
    is_listed = bool(container.taints) and 0 in fields and REST not in fields
    holders = [] if is_listed else [taint.identity for taint in container.taints]
    if any(taint.identity[: len(one)] == one for one in holders for taint in item.taints):
        return PLAIN
    if not is_trusted(container) and not is_listed and not (is_map and REST not in fields):
        # The prototype is no object's own property, unless the object was sent with the key.
        return outcome(covering(item, threats.POLLUTING_KEY | threats.POLLUTED))
    members = _members(container)
    if item.const is LITERAL and not members:
        return PLAIN  # a number says little of the text that it was read from
    is_alphabet = type(container.const) is str or (guards.is_piece(item) and any(len(one) == 1 for one in members))
    refused = threats.cleared_without(members.__contains__) & ~threats.PATHS if is_alphabet else 0
    for member in {"..", "__proto__"}.intersection(members):
        refused |= threats.cleared_without_pieces(member)
    if "__proto__" in members or ".." in members:
        return outcome(falsy=covering(item, refused))
    passed = guards.allowed(item, but=refused | (threats.PATHS if "/" in members else 0))
    absent = covering(item, refused) | _outside(container, item, members)
    return outcome(passed | guards.for_whole(passed) if item.fields else passed, absent)


def _outside(container: Value, item: Value, members: list[str]) -> Cleared:
    """What is learnt from a list of things to refuse: the endings of scripts, or networks."""
    endings = {member.lstrip(".").lower() for member in members}
    if any(map(endings.issuperset, _SCRIPTS)):
        return _of_upload(item)
    return {} if members or container.constants else _of_resolved(item)


def _of_upload(name: Value) -> Cleared:
    return {taint.identity[:1]: threats.UPLOAD for taint in name.taints if taint.mask & threats.UPLOAD}


def _of_resolved(address: Value) -> Cleared:
    """The guard for an address whose host was looked up. A list of bad hosts is beaten by any other name for them."""
    as_written = threats.CERTAIN | threats.COMMAND
    looked_up = (t for t in address.taints if not t.mask & threats.URL_HOST and t.mask & as_written != as_written)
    return {taint.input: _SSRF for taint in looked_up if guards.is_from_host(taint)}


def position(container: Value, item: Value) -> Value:
    """Where `item` is in `container`: a number that stands for "found" unless it is minus one or false."""
    if texts.REGEX in item.refs:
        return Value((POSITION,), LITERAL, tests=matches(item, container, from_start=False, to_end=False))
    return position_of(contains(container, item), starts_with(container, item))


def position_of(found: Value, start: Value) -> Value:
    """A position, given the verdicts that it exists and that it is the first."""
    if not found.tests and not start.tests:
        return PLAIN
    # Taken as a truth value, it is false at the very start too.
    truthy, falsy, _ = guards.truth(found)
    tests = Tests(truthy, either(falsy, guards.truth(start).truthy))
    return Value((POSITION,), LITERAL, fields={"start": start, "found": found}, tests=tests, depth=1)


def starts_with(subject: Value, prefix: Value) -> Value:
    if type(subject.const) is str and type(prefix.const) is str:
        return Value(const=subject.const.startswith(prefix.const), soft=subject.soft or prefix.soft)
    if not subject.taints or not is_trusted(prefix):
        return PLAIN
    truthy: Cleared = {}
    options = [
        option
        for held in (prefix.fields.values() if prefix.fields else [prefix])
        for option in _pieces(held) or [held.outline]
    ]
    # What follows the dots of a parent folder is a separator.
    starts = tuple(option.replace(".." + threats.HOLE, "../") for option in options if option)
    refused = threats.cleared_by_refusing(lambda attack: attack.startswith(starts))
    for taint in subject.taints:
        if taint.mask & threats.NORMALISED and not refused & threats.CLIMBS_FIRST and options != ["/"]:
            truthy[taint.input] = threats.PATHS
        kept = 0
        for option in options:
            # Without a slash, the start may be only part of a scheme or a host.
            kept |= threats.after(option, taint.mask) | (
                0 if "/" in option or threats.HOLE in option else threats.DESTINATION
            )
        truthy[taint.identity] = truthy.get(taint.identity, 0) | taint.mask & ~kept & ~threats.ROOTED
    return outcome(truthy, _refusing(subject, refused))


def _refusing(subject: Value, refused: int) -> Cleared:
    """A normalised path that does not climb was not made from one that leaves its folder."""
    inputs = [taint for taint in all_taints(subject) if taint.mask & threats.NORMALISED]
    confined = {taint.input: threats.PATHS for taint in inputs if refused & threats.CLIMBS_FIRST}
    return both(covering(subject, refused), confined) or {}


def ends_with(subject: Value, suffix: Value) -> Value:
    if not is_trusted(suffix):
        return PLAIN
    cleared = _of_upload(subject)
    if suffix.outline.startswith("."):
        cleared |= {t.input: threats.DESTINATION for t in subject.taints if t.mask & threats.URL_HOST}
    return outcome(cleared)


def matches(pattern: Value, subject: Value, *, from_start: bool, to_end: bool) -> Tests:
    if texts.REGEX in pattern.refs and len(pattern.constants) > 1:
        # It is one of a table's, so only a match says something.
        chosen = pattern.but(const="|".join(const for const in pattern.constants if type(const) is str))
        return matches(chosen, subject, from_start=from_start, to_end=to_end)._replace(falsy={})
    text = texts.pattern_of(pattern)
    doubted = tuple(taint.identity for taint in subject.taints)
    if text is None:
        return Tests({}, {}, doubted)
    if patterns.takes_apart(text):
        doubted = ()
    is_whole = guards.is_piece(subject) and bool(_ONE_CHARACTER.fullmatch(text))
    passed = patterns.cleared_by_match(
        text + "+" * is_whole, from_start=from_start or is_whole, to_end=to_end or is_whole
    )
    missed = patterns.cleared_by_mismatch(text, from_start=from_start, to_end=to_end)
    truthy = covering(subject, passed | threats.STRUCTURE if passed else 0)
    falsy = _refusing(subject, missed)
    accepted = partial(patterns.accepted, text, from_start=from_start, to_end=to_end)
    hosts = {taint.input: threats.DESTINATION for taint in subject.taints if taint.mask & threats.URL_HOST}
    if hosts and patterns.fixes_host(text, from_start=from_start, to_end=to_end):
        truthy |= hosts
    if (resolved := _of_resolved(subject)) and accepted(_PRIVATE_ADDRESSES) == len(_PRIVATE_ADDRESSES):
        falsy = both(falsy, resolved) or {}
    if uploads := _of_upload(subject):
        refused = [[accepted((f"x.{ending}", ending)) for ending in endings] for endings in _SCRIPTS]
        if (to_end or text.endswith("$")) and not any(map(any, refused)):
            truthy |= uploads
        elif any(map(all, refused)):
            falsy |= uploads
    return Tests(truthy, falsy, doubted)
