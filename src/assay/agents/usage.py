"""What was spent on models, and who spent it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import astuple


class Usage(Struct, frozen=True, kw_only=True):
    """Counts that add up with `+`.

    `input_tokens` includes `cached_tokens`. `cost` is in US dollars and leaves out the `unpriced_requests`. The tokens
    of `estimated_requests` are our estimate, since the provider gave no count. The `unconfirmed` figures are the most
    that calls without a readable reply can have cost: they count against the caps, but may never be billed.
    """

    requests: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal = Decimal(0)
    unpriced_requests: int = 0
    estimated_requests: int = 0
    unconfirmed_tokens: int = 0
    unconfirmed_cost: Decimal = Decimal(0)
    malformed_replies: int = 0
    bad_tool_arguments: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: Usage) -> Usage:
        pairs = zip(self.__struct_fields__, astuple(self), astuple(other), strict=True)
        return Usage(**{name: mine + theirs for name, mine, theirs in pairs})


@dataclass
class Meter:
    usage: Usage = Usage()  # noqa: RUF009 (frozen)


_meters: ContextVar[tuple[Meter, ...]] = ContextVar("meters", default=())


@contextmanager
def metered() -> Iterator[Meter]:
    """Count what this block and the tasks that it starts spend, even if they fail or are cancelled."""
    meter = Meter()
    token = _meters.set((*_meters.get(), meter))
    try:
        yield meter
    finally:
        _meters.reset(token)


def add_to_meters(usage: Usage) -> None:
    for meter in _meters.get():
        meter.usage += usage
