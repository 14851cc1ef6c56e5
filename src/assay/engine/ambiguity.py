"""How fast the time that a backtracking matcher needs to fail can grow with the text.

A pattern becomes a graph with a node for each character that it reads. Where one text has two ways round a cycle, the
time is exponential. Where one letter can go round several cycles in a row, it is a power of the length.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from assay.engine.regexes import ASCII, Items, alphabet_of, inner_parts, parse

EXPONENTIAL = math.inf
MAX_NODES = 600
MAX_COPIES = 16
MAX_PAIRS = 100_000
LONG = 1_000
"""So many repeats of one character are as good as no limit."""

_ON_A_LINE = ASCII - {"\n", "\r"}


class _Part(NamedTuple):
    """The nodes at which a part of a pattern can start and end."""

    first: list[int]
    last: list[int]
    may_be_empty: bool


_EMPTY = _Part([], [], True)


@lru_cache(maxsize=4096)
def degree(pattern: str, *, from_start: bool, to_end: bool) -> float:
    """The power of the text's length that the time grows with, at least. The flags are the anchors of the call."""
    items = parse(pattern) if any(sign in pattern for sign in "*+{") else None
    if not items:
        return 1
    graph = _Graph()
    whole = graph.sequence([*items, ("AT", "END")] if to_end else items)
    if len(graph.letters) > MAX_NODES:
        return 1
    # Once a match could end, nothing that follows makes it fail.
    graph.keep({node for node, letters in enumerate(graph.letters) if letters} - {*whole.last, *graph.take_the_rest})
    return EXPONENTIAL if graph.has_two_ways_round() else graph.cycles_in_a_row([] if from_start else whole.first)


class _Graph:
    """An anchor or a look-around is a node that reads nothing, so that no ambiguity is assumed across it."""

    def __init__(self) -> None:
        self.letters: list[frozenset[str]] = []
        self.after: list[Counter[int]] = []
        self.take_the_rest: set[int] = set()
        self._ends: set[int] = set()

    def sequence(self, items: Items) -> _Part:
        whole = _EMPTY
        for item in items:
            if len(self.letters) <= MAX_NODES:
                whole = self._joined(whole, self._part(*item))
        return whole

    def _part(self, operation: str, argument: Any) -> _Part:
        inner = inner_parts(operation, argument)
        if operation in ("MAX_REPEAT", "MIN_REPEAT"):
            return self._repeated(inner[0], *argument[:2])
        if operation in ("BRANCH", "SUBPATTERN"):
            firsts, lasts, empties = zip(*map(self.sequence, inner), strict=True)
            return _Part([n for one in firsts for n in one], [n for one in lasts for n in one], any(empties))
        node, reads = len(self.letters), operation in ("LITERAL", "NOT_LITERAL", "IN")
        self.letters.append(_ON_A_LINE if operation == "ANY" else alphabet_of([(operation, argument)] * reads))
        self.after.append(Counter())
        if operation == "AT" and "END" in str(argument):
            self._ends.add(node)
        return _Part([node], [node], False)

    def _repeated(self, body: Items, least: int, most: int) -> _Part:
        copies, before = list[_Part](), len(self.letters)
        while len(copies) < min(least, MAX_COPIES) and len(self.letters) <= MAX_NODES:
            copies.append(self.sequence(body))
            if len(self.letters) == before:
                return _EMPTY  # copies of nothing would multiply without ever reaching the limit
        is_one_character = len(body) == 1 and not inner_parts(*body[0])
        is_loop = most > (LONG if is_one_character else MAX_COPIES)
        if most > least and not (is_loop and copies):
            copies.append(self.sequence(body)._replace(may_be_empty=True))
        if is_loop and copies:
            self._joined(copies[-1], copies[-1])
        whole = _EMPTY
        for copy in copies:
            whole = self._joined(whole, copy)
        return whole

    def _joined(self, left: _Part, right: _Part) -> _Part:
        for node in left.last:
            self.after[node].update(right.first)
        if not self._ends.isdisjoint(right.first):
            # What ends in `.*$` hardly ever fails.
            rest = {node for node in left.last if self.after[node][node] and self.letters[node] >= _ON_A_LINE}
            self.take_the_rest.update(node for node in left.last if not rest.isdisjoint(self.after[node]))
        return _Part(
            left.first + right.first * left.may_be_empty,
            right.last + left.last * right.may_be_empty,
            left.may_be_empty and right.may_be_empty,
        )

    def keep(self, nodes: set[int]) -> None:
        self.after = [
            Counter({other: ways for other, ways in after.items() if node in nodes and other in nodes})
            for node, after in enumerate(self.after)
        ]

    def _reached(self, start: int, letter: str = "") -> set[int]:
        """The nodes that can follow `start`, by any text or by repeating `letter`."""
        found, pending = set[int](), [start]
        while pending:
            fresh = [
                n for n in self.after[pending.pop()] if n not in found and (not letter or letter in self.letters[n])
            ]
            found.update(fresh)
            pending += fresh
        return found

    def has_two_ways_round(self) -> bool:
        reached = [self._reached(node) for node in range(len(self.after))]
        cycles = [[other for other in after if node in reached[other]] for node, after in enumerate(self.after)]
        if any(self.after[node][other] > 1 for node, others in enumerate(cycles) for other in others):
            return True
        pending: list[Iterator[tuple[int, int]]] = [combinations(others, 2) for others in set(map(tuple, cycles))]
        seen: set[tuple[int, int]] = set()
        for _ in range(MAX_PAIRS):
            if not pending or len(seen) >= LONG:
                break
            if (pair := next(pending[-1], None)) is None:
                pending.pop()
            elif pair not in seen and not self.letters[pair[0]].isdisjoint(self.letters[pair[1]]):
                if pair[0] == pair[1]:
                    return True
                seen.add(pair)
                pending.append(product(cycles[pair[0]], cycles[pair[1]]))
        return False

    def cycles_in_a_row(self, retried: list[int]) -> int:
        """A search is tried again at each place of the text, which is one more cycle before the nodes `retried`."""
        loops = [node for node, after in enumerate(self.after) if after[node]]
        alphabets = list(dict.fromkeys(self.letters))
        kinds = {tuple(letter in letters for letters in alphabets): letter for letter in sorted(ASCII) if loops}
        most = 1
        for letter in kinds.values():
            lengths: dict[int, int] = {}
            for node in reversed([node for node in loops if letter in self.letters[node]]):
                lengths[node] = 1 + max((lengths.get(other, 0) for other in self._reached(node, letter)), default=0)
                most = max(most, lengths[node] + (node in retried))
        return most
