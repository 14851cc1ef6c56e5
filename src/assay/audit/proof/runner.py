"""Runs a harness in the sandbox."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from assay.audit.proof import interpreters
from assay.audit.proof.harness import Harness
from assay.audit.proof.inside.driver import HOSTS, WITNESS
from assay.audit.proof.interpreters import Interpreter
from assay.audit.proof.sandbox import SYSTEM_PATH, Sandbox, Unverifiable, View, tree_view
from assay.engine.secrets import mask
from assay.findings import Place, Proof

_INSIDE = Path("/assay/inside")
_HOST_PROGRAMS = {"python": "python_host.py", "node": "node_host.cjs"}
_MAX_DETAIL = 400


class _Result(msgspec.Struct):
    """What the driver prints. `case` is the one that tripped the canary."""

    failure: str = ""
    case: int | None = None
    probe: str = ""
    detail: str = ""
    status: int = 0


class Runner:
    """`python` and `node` are the interpreters that the user named."""

    def __init__(self, root: Path, python: str | None, node: str | None) -> None:
        self._root, self._python, self._node = root, python, node

    def check(self) -> None:
        """Raises `Unverifiable` if there is no sandbox for this tree, whatever the harness."""
        _ = self._sandbox, self._view

    def run(self, harness: Harness, rule: str, witness: Place | None) -> Proof:
        """A probe counts only if the `witness` runs during it. Raises `Unverifiable` if the code cannot be run."""
        sandbox, view = self._sandbox, self._view
        needed = self._interpreters(harness)
        for interpreter in needed:
            view |= interpreter.view
        if harness.runtime == "command":
            witness, command = None, ["sh", "-c", harness.target]
        else:
            command = [str(needed[0].program), str(_INSIDE / _HOST_PROGRAMS[harness.runtime])]
        folders = (*(each.program.parent for each in needed), self._root / "node_modules" / ".bin", SYSTEM_PATH)
        job = {
            "root": str(self._root),
            "rule": rule,
            "command": command if harness.runtime == "command" else [*command, self._host_job(harness, witness)],
            "environment": {"PATH": ":".join(map(str, folders)), "PORT": "8000"},
            "cases": msgspec.to_builtins(harness.cases),
            "witnessed": witness is not None,
        }
        driver = ["env", "-C", str(_INSIDE.parent), str(self._own_python.program), "-S", "-m", "inside.driver"]
        ran = sandbox.run([*driver, json.dumps(job)], view)
        if ran.exceeded:
            raise Unverifiable(f"The code passed the sandbox's limit on {ran.exceeded}.")
        result = _result(ran.output, len(harness.cases))
        if result.case is not None:
            harness = replace(harness, cases=(harness.cases[result.case],))
        return Proof(
            outcome="not-reproduced" if result.case is None else "reproduced",
            detail=_tidy(result.detail) or "No probe tripped the canary.",
            probe=_tidy(result.probe),
            control_status=result.status,
            harness=msgspec.to_builtins(replace(harness, target=mask(harness.target))),
            command=tuple(map(mask, command)),
            python=self._python and os.path.abspath(self._python),
            node=self._node and os.path.abspath(self._node),
        )

    @cached_property
    def _sandbox(self) -> Sandbox:
        return Sandbox()

    @cached_property
    def _own_python(self) -> Interpreter:
        """The driver's. It is the installation under Assay's virtual environment, with none of its packages."""
        return interpreters.python(self._root, str(Path(sys.executable).resolve()))

    @cached_property
    def _view(self) -> View:
        own = View({_INSIDE: Path(__file__).with_name("inside")}, {Path("/etc/hosts"): HOSTS})
        return own | self._own_python.view | tree_view(self._root)

    def _interpreters(self, harness: Harness) -> list[Interpreter]:
        if harness.runtime == "python":
            return [interpreters.python(self._root, self._python)]
        if harness.runtime == "node":
            return [interpreters.node(self._node)]
        # A command may need neither, so only one that the user named must exist.
        found = []
        with suppress(*() if self._python else (Unverifiable,)):
            found.append(interpreters.python(self._root, self._python))
        with suppress(*() if self._node else (Unverifiable,)):
            found.append(interpreters.node(self._node))
        return found

    def _host_job(self, harness: Harness, witness: Place | None) -> str:
        watch = witness and {
            "file": str(self._root / witness.file),
            "line": witness.line,
            "column": witness.column,
            "end_line": witness.end_line,
            "witness": str(WITNESS),
        }
        file = str(self._root / harness.target)
        return json.dumps({"root": str(self._root), "file": file, "function": harness.function, "watch": watch})


def _result(output: str, cases: int) -> _Result:
    last = output.strip().rpartition("\n")[2]
    try:
        result = msgspec.json.decode(last, type=_Result)
    except msgspec.DecodeError:
        raise Unverifiable(f"The sandbox gave no result: {_tidy(last) or 'it printed nothing'}") from None
    if result.failure or result.case not in (None, *range(cases)):
        raise Unverifiable(_tidy(result.failure) or "The sandbox gave no valid result.")
    return result


def _tidy(text: str) -> str:
    return mask(text)[:_MAX_DETAIL]
