"""The list that a team works on, and the only ways in which it changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, count

from msgspec.structs import replace

from assay.review.conclusions import gravity, weight
from assay.review.report import Objection, Point, Remark, Statement, Status, Withdrawal

_PRECEDENCE: tuple[Status, ...] = ("new", "resolved", "overruled")


class Ledger:
    """Points and objections by id, and every withdrawal. The order of a step's statements does not matter."""

    def __init__(self, evidence: Iterable[Point] = ()) -> None:
        self.points: dict[str, Point] = {}
        self.objections: dict[str, Objection] = {}
        self.withdrawals: list[Withdrawal] = []
        self._numbers = count(1)
        self._proposals: dict[str, frozenset[str]] = {}
        self._add(evidence, 0)

    def revise(self, statements: Sequence[Statement], number: int, protected: Collection[str] = ()) -> None:
        """Take in a step of round `number`.

        A point goes if one reviewer withdraws it with a reason and none keeps it. A minor one also goes if none keeps
        it. `protected` points stay whatever is said.
        """
        statements = _in_order(statements)
        raised = [point for statement in statements for point in statement.raised]
        restated = {_identity(point) for point in raised}
        for point in list(self.points.values()):
            heard = [statement for statement in statements if statement.part == point.part]
            kept = _identity(point) in restated or any(point.id in statement.kept for statement in heard)
            against = [said for each in heard for said in each.withdrawn if said.about == point.id and said.text]
            if point.id in protected or not heard:
                continue
            if kept and against:
                self.points[point.id] = replace(point, contested=tuple(f"{said.by}: {said.text}" for said in against))
            elif against:
                self._withdraw(point, [said.by for said in against], against[0].text)
            elif not kept and point.severity == "minor":
                del self.points[point.id]
        self._fold(statements, number)
        self._add(raised, number)

    def object(self, statements: Sequence[Statement]) -> None:
        for statement in _in_order(statements):
            for objection in statement.objections:
                name = f"obj-{len(self.objections) + 1:03}"
                target = objection.target if objection.target in self.points else None
                self.objections[name] = replace(objection, id=name, target=target)
                self._proposals[name] = frozenset(self.points)

    def debate(self, statements: Sequence[Statement], number: int) -> None:
        """Take in replies and rulings. An objection stays open while any challenger holds to it."""
        remarks = defaultdict(list)
        for statement in _in_order(statements):
            for remark in statement.remarks:
                if remark.text:
                    remarks[statement.part, remark.about].append(remark)
        for objection in self.open_objections():
            said: list[Remark] = remarks[objection.part, objection.id]
            status = min((each.status for each in said if each.status), key=_PRECEDENCE.index, default="new")
            self.objections[objection.id] = replace(objection, status=status, remarks=(*objection.remarks, *said))
            if status == "resolved" and objection.target is None:
                self._adopt(objection, number)

    def open_objections(self) -> list[Objection]:
        return [objection for objection in self.objections.values() if objection.status == "new"]

    def _adopt(self, objection: Objection, number: int) -> None:
        """The subject is never edited, so a missed problem is resolved only by being on the list."""
        since = (point for point in self.points.values() if point.id not in self._proposals[objection.id])
        if not any(
            each.scope == objection.scope and weight(each.severity) >= weight(objection.severity) for each in since
        ):
            point = Point(
                type="issue",
                severity=objection.severity,
                category=objection.category,
                scope=objection.scope,
                summary=objection.point,
                line=objection.line,
                fix=objection.fix,
                found_by=(objection.raised_by,),
                part=objection.part,
            )
            self._add([point], number)

    def _fold(self, statements: Sequence[Statement], number: int) -> None:
        """Points that most reviewers call one problem become the gravest of them.

        One of the two must be recent, so that tidying cannot keep a review going.
        """
        voters: dict[tuple[str, str], set[str]] = defaultdict(set)
        for statement in statements:
            for group in statement.same:
                known = sorted((self.points[name] for name in set(group) & self.points.keys()), key=gravity)
                for first, second in combinations(known, 2):
                    if first.stance == second.stance and max(first.round, second.round) >= number - 1:
                        voters[first.id, second.id].add(statement.role)
        team = len({statement.role for statement in statements})
        for (stays, goes), roles in sorted(voters.items()):
            if 2 * len(roles) > team and stays in self.points and goes in self.points:
                self._credit(self.points[stays], self.points[goes])
                self._withdraw(self.points[goes], roles, f"The same problem as {stays}.")

    def _add(self, points: Iterable[Point], number: int) -> None:
        known = {_identity(point): point.id for point in self.points.values()}
        for point in sorted(points, key=_identity):
            if name := known.get(_identity(point)):
                self._credit(self.points[name], point)
            else:
                name = known[_identity(point)] = f"d-{next(self._numbers):03}"
                self.points[name] = replace(point, id=name, round=number)

    def _credit(self, point: Point, twin: Point) -> None:
        self.points[point.id] = replace(point, found_by=tuple(sorted({*point.found_by, *twin.found_by})))

    def _withdraw(self, point: Point, roles: Iterable[str], reason: str) -> None:
        del self.points[point.id]
        self.withdrawals.append(Withdrawal(point=point, by=tuple(sorted(set(roles))), reason=reason))


def _identity(point: Point) -> tuple[str, ...]:
    return point.scope, point.category, point.severity, point.type, point.stance, point.summary.casefold()


def _in_order(statements: Iterable[Statement]) -> list[Statement]:
    return sorted(statements, key=lambda statement: (statement.role, statement.part))
