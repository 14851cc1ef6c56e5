"""Recognises a finding in another version of the code."""

from __future__ import annotations

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import TypeVar

from msgspec import Struct

from assay.audit.subjects import Subject, squeezed
from assay.engine.facts import Sink, Site
from assay.findings import SEVERITIES, Finding, Severity

_T = TypeVar("_T")
_WAYS_NAMED = 3


class Mark(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A finding without positions or code. `sink`, `trace` and `message` are digests. A dismissal has a `reason`."""

    file: str
    function: str
    rule: str
    id: str
    severity: Severity
    sink: str
    trace: str
    message: str
    ways_in: tuple[tuple[str, str], ...] = ()
    inputs: int = 0
    uncertain: bool = False
    reason: str = ""


_SAME_TRACE = ("rule file function sink trace", "rule file sink trace", "rule function sink trace", "rule sink trace")
_SAME_FLAW = (
    _SAME_TRACE[0],
    "rule file function sink",
    *_SAME_TRACE[1:],
    "rule file sink",  # Its function was renamed,
    "rule function sink",  # or moved to another file,
    "rule file function message",  # or its sink was reworded.
)


def mark_of(finding: Finding, subject: Subject) -> Mark:
    # Stored data is the same source whichever route reads it.
    sink = subject if isinstance(subject, Sink) and subject.origin != "stored" else None
    return Mark(
        file=finding.file,
        function=finding.function,
        rule=finding.rule,
        id=finding.id,
        severity=finding.severity,
        sink=_digest([subject.text if isinstance(subject, Site) else ""]),
        trace=_digest(step.code for step in finding.trace),
        message=_digest([finding.message]),
        ways_in=sink.ways_in if sink else (),
        inputs=sink.inputs if sink else 0,
        uncertain=finding.verdict == "uncertain",
    )


def recognise(known: Sequence[Mark], marks: Sequence[Mark], *, same_trace: bool = False) -> dict[str, Mark]:
    """The known mark for each id that has one. Each stands for one finding only, so a copy of a flaw is new."""
    keys = [attrgetter(*fields.split()) for fields in (_SAME_TRACE if same_trace else _SAME_FLAW)]
    return {marks[new].id: known[old] for new, old in _paired(known, marks, keys).items()}


def what_is_worse(old: Mark, new: Mark) -> str:
    """Why a known finding counts as new, or nothing."""
    kept = _paired(old.ways_in, new.ways_in, [itemgetter(0, 1), itemgetter(0), itemgetter(1)])
    if added := [route or f"`{handler}`" for at, (route, handler) in enumerate(new.ways_in) if at not in kept]:
        more = f" and {len(added) - _WAYS_NAMED} more" if len(added) > _WAYS_NAMED else ""
        return f"Untrusted data now also gets here through {', '.join(added[:_WAYS_NAMED])}{more}."
    if new.inputs > old.inputs:
        return "More of the request gets here than before."
    if old.uncertain and not new.uncertain:
        return "The evidence for it used to be weak."
    if SEVERITIES.index(new.severity) > SEVERITIES.index(old.severity):
        return f"Its severity used to be {old.severity}."
    return ""


def _paired(old: Sequence[_T], new: Sequence[_T], keys: Iterable[Callable[[_T], Hashable]]) -> dict[int, int]:
    """Positions in `new` to positions in `old`, one to one. Each key pairs what those before it have left."""
    pairs: dict[int, int] = {}
    for key in keys:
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
