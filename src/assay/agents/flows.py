"""The tools that ask the engine: `call_graph` and `dataflow`."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from assay.agents.files import ProjectPath
from assay.agents.graph import CallGraph
from assay.agents.tools import Tool, ToolFailure
from assay.engine.facts import Facts, Routine, Sink
from assay.findings import Step

MAX_FUNCTIONS = 5
MAX_NEIGHBOURS = 30
MAX_FLOWS = 10


@dataclass(frozen=True)
class Neighbours:
    routine: Routine
    callers: list[Routine]
    callees: list[Routine]
    middleware: list[Routine]

    def __str__(self) -> str:
        rows = {"called by": self.callers, "calls": self.callees, "runs after": self.middleware}
        listed = (f"  {label}: {_names(routines)}" for label, routines in rows.items() if routines)
        return "\n".join([_names([self.routine]), *listed])


@dataclass(frozen=True)
class Flow:
    sink: Sink

    def __str__(self) -> str:
        sink = self.sink
        routes = f", from {', '.join(sink.routes)}" if sink.routes else ""
        path = f"\n  {describe_path(sink.trace)}" if sink.trace else ""
        return f"{sink.rule} at {sink.file}:{sink.line} is {sink.reachability}{routes}{path}"


@dataclass(frozen=True)
class Results:
    """Of `Neighbours` or of `Flow`."""

    items: tuple[object, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.items)) or "(The engine knows of none. It can miss some.)"


class FlowTools:
    """They give places and never code, so they show nothing that the file tools hide.

    `analysis` is called at each use, so a caller can put the analysis off until an agent needs it.
    """

    def __init__(self, analysis: Callable[[], tuple[Facts, CallGraph]]) -> None:
        self._analysis = analysis

    @cached_property
    def tools(self) -> tuple[Tool, ...]:
        return Tool(self.call_graph), Tool(self.dataflow)

    def call_graph(self, function: Annotated[str, Field(description="Its name, or `Class.name`.")]) -> Results:
        """Find where a function is, what calls it and what it calls."""
        if not function.strip():
            raise ToolFailure("bad_input", "function is empty")
        _, graph = self._analysis()
        named = [routine for routine in graph.routines if f".{routine.name}".endswith(f".{function.strip()}")]
        return Results(
            tuple(
                Neighbours(routine, graph.callers(routine), graph.callees(routine), graph.middleware(routine))
                for routine in named[:MAX_FUNCTIONS]
            )
        )

    def dataflow(self, path: ProjectPath, line: Annotated[int, Field(description="From 1.")]) -> Results:
        """Give the engine's flows that start at a line, pass through it or end there."""
        path = posixpath.normpath(path)
        facts, _ = self._analysis()
        flows = (
            Flow(sink)
            for sink in facts.sinks
            if any(place.file == path and place.line <= line <= place.end_line for place in (sink, *sink.trace))
        )
        return Results(tuple(flows)[:MAX_FLOWS])


def describe_path(trace: Iterable[Step]) -> str:
    """Places only, with a file named once for its run of steps."""
    steps, file = [], ""
    for step in trace:
        place = f"line {step.line}" if step.file == file else f"{step.file}:{step.line}"
        steps.append(place if step.role == "step" else f"{place} ({step.role})")
        file = step.file
    return " -> ".join(steps)


def _names(routines: Iterable[Routine]) -> str:
    names = list(dict.fromkeys(f"{each.name} ({each.file}:{each.line}-{each.end_line})" for each in routines))
    return ", ".join(names[:MAX_NEIGHBOURS]) + (" and more" if len(names) > MAX_NEIGHBOURS else "")
