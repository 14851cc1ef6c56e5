"""Finds the project's interpreter, and what must be mounted for it, without running it.

A link or a pyvenv.cfg in the tree may point anywhere. So pyvenv.cfg is never read, and a link counts only if it ends at
a real installation, of which only the programs and libraries are shown.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assay.audit.proof.sandbox import Unverifiable, View, holds_home, is_system


class Interpreter(NamedTuple):
    program: Path
    view: View


def python(root: Path, named: str | None) -> Interpreter:
    """The one that is `named`, else that of the tree's .venv, else the first on PATH."""
    if named:
        return _python(Path(os.path.abspath(named)))
    environment = root / ".venv"
    if environment.is_symlink():
        raise Unverifiable("The project's .venv is a link, which is not followed. Name its interpreter with --python.")
    if environment.is_dir():
        return _python(environment / "bin" / "python", shown=root)
    return _on_path("python3", _python)


def node(named: str | None) -> Interpreter:
    return _node(Path(os.path.abspath(named))) if named else _on_path("node", _node)


def _on_path(name: str, check: Callable[[Path], Interpreter]) -> Interpreter:
    for folder in filter(os.path.isabs, os.get_exec_path()):
        with suppress(Unverifiable):
            return check(Path(folder, name))
    raise Unverifiable(f"There is no installation of {name} on PATH. Name one with --{name.rstrip('3')}.")


def _python(program: Path, shown: Path | None = None) -> Interpreter:
    """`shown` is a folder that is mounted anyway and holds the virtual environment."""
    real = _executable(program, r"python[\d.]*t?")
    prefix = real.parent.parent
    if real.parent.name != "bin" or holds_home(prefix) or not any(prefix.glob("lib*/python3*/os.py")):
        raise Unverifiable(f"{program} does not lead to an installation of Python.")
    mounts = _parts(prefix, "bin", "lib", "lib64")
    environment = program.parent.parent
    if not shown and (environment / "pyvenv.cfg").is_file():
        program = environment.resolve() / program.relative_to(environment)
        mounts |= _parts(environment.resolve(), "bin", "lib", "lib64", "pyvenv.cfg")
    return Interpreter(program, View(mounts, dict(_links(program, real))))


def _node(program: Path) -> Interpreter:
    real = _executable(program, "node(js)?")
    return Interpreter(real, View(_parts(real.parent, real.name)))


def _executable(program: Path, name: str) -> Path:
    real = Path(os.path.realpath(program))
    with suppress(OSError):
        if re.fullmatch(name, real.name) and real.is_file() and os.access(real, os.X_OK):
            with real.open("rb") as file:
                if file.read(4) == b"\x7fELF":
                    return real
    raise Unverifiable(f"{program} does not lead to an interpreter.")


def _parts(prefix: Path, *names: str) -> dict[Path, Path]:
    paths = (prefix / name for name in names)
    return {path: path for path in paths if path.exists() and not path.is_symlink() and not is_system(path)}


def _links(program: Path, real: Path) -> Iterator[tuple[Path, Path]]:
    """Each hop to the interpreter, to be made again in the sandbox. Python finds its library from the last folder."""
    prefix, seen = real.parent.parent, set()
    while program not in seen:
        seen.add(program)
        alias = program.parent.parent
        if alias != prefix and Path(os.path.realpath(alias)) == prefix:
            yield alias, prefix
            return
        if not program.is_symlink():
            return
        yield program, real
        program = Path(os.path.normpath(program.parent / os.readlink(program)))
