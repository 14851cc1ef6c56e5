"""Cuts a project into programs that share no data, so that each can have a core and a cache entry of its own.

A large project often has a back end in one language and scripts for the browser, with no call between them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from assay.engine import ir
from assay.engine.facts import Facts, Flaw, Routine, in_order
from assay.engine.languages import TEMPLATE

LEAST_BYTES = 400_000
"""Less source than this is analysed sooner than another process starts."""
_SCRIPTS = "javascript"
# A call that may render a page on a server. The browser's libraries render elements, and give no name.
_RENDERS = re.compile(
    rb"""(?:[rR]ender(?:File)?|\.view)\(\s*["'`]|\b(?:res|response|reply|ctx)\.(?:render|view)\(|renderFile"""
)


def split(modules: Sequence[ir.Module]) -> list[list[ir.Module]]:
    """The largest first. Pages stay with the back end, so scripts that may render them are not cut off."""
    scripts = [module for module in modules if module.language == _SCRIPTS]
    rest = [module for module in modules if module.language != _SCRIPTS]
    back_end = [module for module in rest if module.language != TEMPLATE]
    if min(_size(scripts), _size(back_end)) < LEAST_BYTES or (
        len(back_end) < len(rest) and any(map(_renders, scripts))
    ):
        return [list(modules)]
    return sorted((rest, scripts), key=_size, reverse=True)


def _size(modules: Sequence[ir.Module]) -> int:
    return sum(len(module.source) for module in modules)


def _renders(module: ir.Module) -> bool:
    source = module.source
    return (b"ender" in source or b".view(" in source) and bool(_RENDERS.search(source))


def merged(parts: Sequence[Facts]) -> Facts:
    if len(parts) == 1:
        return parts[0]
    # Every part reads the configuration files.
    flaws: dict[tuple[str, int, str], Flaw] = {}
    for flaw in (flaw for part in parts for flaw in part.flaws):
        flaws.setdefault((flaw.file, flaw.line, flaw.rule), flaw)
    spots = (spot for part in parts for spot in part.blind_spots)
    return Facts(
        sinks=in_order(sink for part in parts for sink in part.sinks),
        flaws=in_order(flaws.values()),
        entry_points=tuple(
            sorted((entry for part in parts for entry in part.entry_points), key=lambda entry: entry.file)
        ),
        blind_spots=tuple(sorted(spots, key=lambda spot: spot.file)),
        libraries=tuple(sorted({library for part in parts for library in part.libraries})),
        failures=dict(sorted(failure for part in parts for failure in part.failures.items())),
        outline=_outline(parts),
    )


def _outline(parts: Sequence[Facts]) -> tuple[Routine, ...]:
    """Routines refer to each other by position, which changes."""
    starts = accumulate((len(part.outline) for part in parts), initial=0)
    routines = [(start, routine) for start, part in zip(starts, parts, strict=False) for routine in part.outline]
    order = sorted(range(len(routines)), key=lambda index: routines[index][1].file)
    moved = {old: new for new, old in enumerate(order)}

    def renumbered(start: int, routine: Routine) -> Routine:
        callees, middleware = (
            tuple(moved[start + one] for one in some) for some in (routine.callees, routine.middleware)
        )
        return replace(routine, callees=callees, middleware=middleware)

    return tuple(renumbered(*routines[index]) for index in order)
