"""Recognises a finding in another version of the code."""

from __future__ import annotations

import hashlib
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assay.audit.state import AuditRunState
from assay.audit.subjects import Subject, squeezed
from assay.engine.facts import Sink, Site
from assay.findings import SEVERITIES, Finding, Severity

_T = TypeVar("_T")
_WAYS_NAMED = 3


class Mark(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A finding without positions or code. `sink`, `trace` and `message` are digests. A dismissal has a `reason`.

    `guards` names what authenticates each of the `ways_in`, if any has something. `own_data` is the program's own, such
    as an error: no route brings it in.
    """

    file: str
    function: str
    rule: str
    id: str
    severity: Severity
    sink: str
    trace: str
    message: str
    ways_in: tuple[tuple[str, str], ...] = ()
    guards: tuple[tuple[str, ...], ...] = ()
    own_data: bool = False
    inputs: int = 0
    uncertain: bool = False
    reason: str = ""


class _Way(NamedTuple):
    route: str
    handler: str
    guards: frozenset[str]

    @property
    def name(self) -> str:
        return self.route or f"`{self.handler}`"


_SAME_WAY = ("route handler", "route", "handler guards", "handler", "guards")
_SAME_TRACE = ("rule file function sink trace", "rule file sink trace", "rule function sink trace", "rule sink trace")
_SAME_FLAW = (
    _SAME_TRACE[0],
    "rule file function sink",
    *_SAME_TRACE[1:],
    "rule file sink",  # Its function was renamed,
    "rule function sink",  # or moved to another file,
    "rule file function message",  # or its sink was reworded.
)


def marked(findings: Iterable[Finding], state: AuditRunState) -> list[Mark]:
    # Where two rows of the route table have the same names, the less guarded one counts.
    rows = sorted(state.recon.entry_points, key=lambda row: -len(row.authentication))
    table = {(row.route and f"{row.method} {row.route}", row.handler): row.authentication for row in rows}
    return [_mark(finding, state.subjects[finding.id], table) for finding in findings]


def _mark(finding: Finding, subject: Subject, table: Mapping[tuple[str, str], tuple[str, ...]]) -> Mark:
    # Stored data is the same source whichever route reads it.
    sink = subject if isinstance(subject, Sink) and subject.origin != "stored" else None
    ways = sink.ways_in if sink else ()
    if table and sink and sink.origin != "library":
        # In a program with routes, a function whose caller the engine did not find is no way in.
        ways = tuple(way for way in ways if way[0] or way in table)
    guards = tuple(table.get(way, ()) for way in ways)
    return replace(
        mark_of_reported(finding),
        sink=_digest([subject.text if isinstance(subject, Site) else ""]),
        ways_in=ways,
        guards=guards if any(guards) else (),
        own_data=bool(sink and sink.origin in ("error", "random")),
        inputs=sink.inputs if sink else 0,
    )


def mark_of_reported(finding: Finding) -> Mark:
    """From a report alone, which lacks the engine's facts. Compare it only with others of its kind."""
    return Mark(
        file=finding.file,
        function=finding.function,
        rule=finding.rule,
        id=finding.id,
        severity=finding.severity,
        sink=_digest(step.code for step in finding.trace[-1:]),
        trace=_digest(step.code for step in finding.trace),
        message=_digest([finding.message]),
        ways_in=tuple((route, route) for route in finding.routes),
        uncertain=finding.verdict == "uncertain",
    )


def recognise(known: Sequence[Mark], marks: Sequence[Mark], *, same_trace: bool = False) -> dict[str, Mark]:
    """The known mark for each id that has one. Each stands for one finding only, so a copy of a flaw is new."""
    keys = _SAME_TRACE if same_trace else _SAME_FLAW
    return {marks[new].id: known[old] for new, old in _paired(known, marks, keys).items()}


def what_is_worse(old: Mark, new: Mark) -> str:
    """Why a known finding counts as new, or nothing."""
    kept, added = _compare_ways(old, new)
    unguarded = [after for before, after in kept if before.guards and not after.guards]
    opened = _opening(added, [*_ways(old), *(after for _, after in kept)])
    if new.own_data:
        # A route only shows such data, which is worse only if no route showed it to everyone before.
        was_guarded = old.guards and all(old.guards)
        unguarded, opened = [way for way in _ways(new) if was_guarded and not way.guards], []
    if unguarded:
        return f"It now needs no authentication on {_named(unguarded)}."
    if opened:
        return f"Untrusted data now also gets here through {_named(opened)}."
    if new.inputs > old.inputs:
        return "More of the request gets here than before."
    if old.uncertain and not new.uncertain:
        return "The evidence for it used to be weak."
    if SEVERITIES.index(new.severity) > SEVERITIES.index(old.severity):
        return f"Its severity used to be {old.severity}."
    return ""


def ways_added(old: Mark, new: Mark) -> tuple[str, ...]:
    return tuple(way.name for way in _compare_ways(old, new)[1])


def _ways(mark: Mark) -> list[_Way]:
    guards = dict(enumerate(mark.guards))
    return [_Way(*way, frozenset(guards.get(at, ()))) for at, way in enumerate(mark.ways_in)]


def _compare_ways(old: Mark, new: Mark) -> tuple[list[tuple[_Way, _Way]], list[_Way]]:
    """Those that stayed, were renamed or took another's place, before and after; and those that were added."""
    before, after = _ways(old), _ways(new)
    pairs = _paired(before, after, _SAME_WAY)
    kept = [(before[pairs[at]], way) for at, way in enumerate(after) if at in pairs]
    return kept, [way for at, way in enumerate(after) if at not in pairs]


def _opening(added: Iterable[_Way], known: Iterable[_Way]) -> list[_Way]:
    """A way that has all the guards of a known one lets nobody new in. One with no guard always counts."""
    demands = {way.guards for way in known}
    return [way for way in added if not (way.guards and any(demand <= way.guards for demand in demands))]


def _named(ways: Sequence[_Way]) -> str:
    more = f" and {len(ways) - _WAYS_NAMED} more" if len(ways) > _WAYS_NAMED else ""
    return ", ".join(way.name for way in ways[:_WAYS_NAMED]) + more


def _paired(old: Sequence[_T], new: Sequence[_T], keys: Iterable[str]) -> dict[int, int]:
    """Positions in `new` to positions in `old`, one to one. Each key, a list of fields, pairs what is left."""
    pairs: dict[int, int] = {}
    for key in (attrgetter(*fields.split()) for fields in keys):
        taken = set(pairs.values())
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for at, item in enumerate(old):
            if at not in taken:
                waiting[key(item)].append(at)
        for at, item in enumerate(new):
            if at not in pairs and (equals := waiting.get(key(item))):
                pairs[at] = equals.popleft()
    return pairs


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(map(squeezed, texts)).encode(errors="replace")).hexdigest()[:12]
