"""Specs compiled for look-up: from a qualified name to everything that is known of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from assay.engine.lazy import Regex
from assay.engine.specs import schema

ANY = "any"
"""Stands for a receiver of any type, where no row describes the member for the receiver's own."""
_MAX_SEGMENTS = 9
_GAP = Regex(r" (?:(?<=[(|] )|(?=[|)]))")
_GROUP = Regex(r"\(([^()]+)\)")


@cache
def expand(names: schema.Names) -> tuple[str, ...]:
    """Each name that `names` spells."""
    found: list[str] = []
    for word in _GAP.sub("", " ".join(names.split())).split():
        found += _alternatives(word)
    return tuple(dict.fromkeys(found))


@cache
def _as_set(names: schema.Names) -> frozenset[str]:
    return frozenset(expand(names))


def _alternatives(word: str) -> list[str]:
    if not (group := _GROUP.search(word)):
        return [word]
    head, tail = word[: group.start()], word[group.end() :]
    spelled = [head + option + tail for option in group[1].split("|")]
    return [name for one in spelled for name in _alternatives(one)] if "(" in head or "(" in tail else spelled


class Behaviour(Struct, eq=False, dict=True):
    """The rows that describe one name."""

    sources: list[schema.Source] = []
    sinks: list[schema.Sink] = []
    flows: list[schema.Flow] = []
    guards: list[schema.Guard] = []
    builtins: list[schema.Builtin] = []
    states: list[schema.State] = []
    callbacks: list[schema.Callback] = []
    routes: list[schema.Route] = []
    roles: list[schema.Role] = []
    scalar: bool = False

    @cached_property
    def acts(self) -> bool:
        """Whether the rows say what a call does with its data."""
        return bool(
            self.sources
            or self.sinks
            or self.flows
            or self.guards
            or self.builtins
            or self.routes
            or self.callbacks
            or self.scalar
        )


_ROWS = [name for name in Behaviour.__struct_fields__ if name != "scalar"]


@lru_cache(maxsize=4096)
def combine(*given: Behaviour | None) -> Behaviour | None:
    behaviours = [one for one in given if one]
    if len(behaviours) < 2:
        return behaviours[0] if behaviours else None
    rows = {name: list(dict.fromkeys(row for one in behaviours for row in getattr(one, name))) for name in _ROWS}
    return Behaviour(**rows, scalar=any(one.scalar for one in behaviours))


class External:
    """Something outside the project, known by the path that led to it.

    `names` are its own spellings in the specs, and `holders` the types whose members it has. What a call gives has the
    members of what was called, so a class and its instances share their rows. One that `has_type` has members that
    specs describe.
    """

    __slots__ = (
        "_result",
        "behaviour",
        "has_type",
        "holders",
        "is_object",
        "is_scalar",
        "member",
        "name",
        "names",
        "table",
    )

    def __init__(self, table: Table, name: str, names: tuple[str, ...], *, is_object: bool) -> None:
        self.table, self.name, self.is_object = table, name, is_object
        self.names, self.holders, self.behaviour = table.meaning(names) if names else ((), (), None)
        self.is_scalar = self.behaviour is not None and self.behaviour.scalar
        self.has_type = not table.has_members.isdisjoint(self.holders)
        members = _Members()
        members.holder = self
        self.member: Callable[[str], External] = members.__getitem__
        self._result: External | None = None

    def result(self) -> External:
        if self._result is None:
            result = self._result = External(
                self.table, self.name, tuple([f"{x}()" for x in self.names]), is_object=True
            )
            result.holders = (*result.holders, *self.holders)
            result.is_scalar, result.has_type = self.is_scalar, result.has_type or self.has_type
            if not result.names:
                result._result = result
        return self._result

    @property
    def carrier(self) -> str | None:
        """The name of what it is, if code keeps its own data in it from one function to the next."""
        carriers = self.table.carriers
        return None if carriers.isdisjoint(self.holders) else next(name for name in self.holders if name in carriers)

    def is_one_of(self, names: schema.Names) -> bool:
        wanted = _as_set(names)
        return self.name in wanted or not wanted.isdisjoint(self.holders)

    def __repr__(self) -> str:
        return f"<{self.name}>"


class _Members(dict[str, External]):
    """Each is made when it is first asked for. After that, finding it runs no Python code."""

    __slots__ = ("holder",)
    holder: External

    def __missing__(self, key: str) -> External:
        holder = self.holder
        names = holder.holders and holder.table.members(holder.holders, key)
        name = f"{holder.name}.{key}" if holder.name else key
        if name.count(".") > _MAX_SEGMENTS:
            name = key
        found = self[key] = External(holder.table, name, names, is_object=holder.is_object)
        return found


class Table:
    """The specs of one language."""

    def __init__(self, specs: Mapping[str, schema.Spec]) -> None:
        self.specs = specs
        self.behaviours: dict[str, Behaviour] = {}
        self.aliases: dict[str, list[str]] = defaultdict(list)
        self.types: dict[str, list[str]] = defaultdict(list)
        self.parameters: dict[str, list[schema.Parameter]] = defaultdict(list)
        self.routes: list[schema.Route] = []
        self.library_of: dict[schema.Row, str] = {}
        self.carriers: set[str] = set()
        self.has_members: set[str] = set()
        self._known = {""}
        self._meanings: dict[tuple[str, ...], tuple[tuple[str, ...], tuple[str, ...], Behaviour | None]] = {}
        self._prefixes: dict[str, list[str]] = defaultdict(list)
        for library, spec in specs.items():
            self._add(library, spec)
        self._start()
        store = self.any.member("[]=").behaviour
        self.has_prototypes = bool(store and any(row.threat == "prototype-pollution.target" for row in store.sinks))

    def anew(self) -> Table:
        """The same rows for another program, without the names that this one has been asked for."""
        table = copy(self)
        table._start()
        return table

    def _start(self) -> None:
        self._root = External(self, "", ("",), is_object=False)
        self.any = self._root.member(ANY)

    def _add(self, library: str, spec: schema.Spec) -> None:
        for relation, declared in ((self.aliases, spec.aliases), (self.types, spec.types)):
            for names, targets in declared.items():
                for name in self._learn(names):
                    relation[name] += self._learn(targets)
        for name in self._learn(spec.scalars):
            self.behaviours.setdefault(name, Behaviour()).scalar = True
        self.carriers.update(self._learn(spec.carriers))
        self.has_members.update(self.carriers)
        for parameter in spec.parameters:
            for name in expand(parameter.names):
                self.parameters[name].append(parameter)
        for route in spec.routes:
            self.routes.append(route)
            self._learn(f"{route.bases} {route.injected}")
        for kind in _ROWS:
            for row in [*spec.propagators, *spec.sanitizers] if kind == "flows" else getattr(spec, kind):
                self.library_of[row] = library
                for condition in (*row.when, *row.unless):
                    self._learn(f"{condition.named} {condition.annotated}")
                for name in self._learn(row.names):
                    getattr(self.behaviours.get(name) or self.behaviours.setdefault(name, Behaviour()), kind).append(
                        row
                    )

    def _learn(self, names: schema.Names) -> tuple[str, ...]:
        known, spelled = self._known, expand(names)
        for name in spelled:
            if name not in known and name[-1] == "*":
                holder, _, prefix = name[:-1].rpartition(".")
                self._prefixes[holder].append(prefix)
            while name not in known:
                known.add(name)
                name = name[:-2] if name[-2:] == "()" else name.rpartition(".")[0]
                self.has_members.add(name)
        return spelled

    def members(self, holders: tuple[str, ...], key: str) -> tuple[str, ...]:
        """The names under which specs describe the member `key` of `holders`. An exact one hides those with `*`."""
        found = []
        for holder in holders:
            if (name := f"{holder}.{key}" if holder else key) in self._known:
                found.append(name)
            elif holder in self._prefixes:
                stem = name.removesuffix(key)
                found += [f"{stem}{prefix}*" for prefix in self._prefixes[holder] if key.startswith(prefix)]
        return tuple(found)

    def meaning(self, names: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...], Behaviour | None]:
        """For something of these names: all its spellings, the types whose members it has, and its rows."""
        found = self._meanings.get(names)
        if found is None:
            own = self.closure(names, self.aliases)
            behaviour = combine(*map(self.behaviours.get, own))
            found = self._meanings[names] = own, self.closure(own, self.aliases, self.types), behaviour
        return found

    def closure(self, names: Iterable[str], *relations: Mapping[str, list[str]]) -> tuple[str, ...]:
        found = [name for name in dict.fromkeys(names) if name in self._known]
        for name in found:
            found += [other for relation in relations for other in relation.get(name, ()) if other not in found]
        return tuple(found)

    def external(self, name: str) -> External:
        found = self._root
        for segment in name.split(".") if name else ():
            found = found.member(segment)
        return found

    def instance(self, name: str) -> External:
        return self.external(name).result()
