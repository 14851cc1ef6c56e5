"""Makes deep recursion cheap.

CPython keeps frames in blocks of 16 KB. It asks the system for a block each time that calls go past the end of one, and
gives it back when they return, so code that keeps going up and down a tree can spend a tenth of its time there.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_SLOTS = 1 << 18


def in_one_block(work: Callable[[], _Result]) -> _Result:
    """Call `work` below a frame so large that the block made for it has megabytes to spare."""
    return work()


in_one_block.__code__ = in_one_block.__code__.replace(co_stacksize=_SLOTS)
