"""Runs a command under bubblewrap, with no network, no home folder, no environment, and limits."""

from __future__ import annotations

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil

SCRATCH = "/tmp"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--die-with-parent", "--new-session", "--hostname", "localhost"),
)
_POLL_SECONDS = 0.1
_DYING_SECONDS = 5
_MB = 1 << 20


class Unverifiable(Exception):
    """A proof cannot run. The message is a sentence that says why."""


class NoSandbox(Unverifiable):
    """This system has none, as opposed to one that fails."""


class Limits(NamedTuple):
    """For the sandbox as a whole. `tasks` counts processes and threads, and sizes are in bytes."""

    seconds: int = 30
    memory: int = 2048 * _MB
    tasks: int = 256
    output: int = _MB
    scratch: int = 128 * _MB


LIMITS = Limits()


class Ran(NamedTuple):
    """`output` joins both streams. `exceeded` names the limit that ended the run, if one did."""

    code: int
    output: str
    exceeded: str = ""


@dataclass(frozen=True)
class View:
    """What a sandbox shows besides the system's programs.

    `mounts` are read-only, and map a path inside to its source. `links` map a path inside to its target. `covered` are
    paths under the mounts that must not be opened.
    """

    mounts: Mapping[Path, Path] = field(default_factory=dict)
    links: Mapping[Path, Path] = field(default_factory=dict)
    covered: tuple[Path, ...] = ()

    def __or__(self, other: View) -> View:
        return View({**self.mounts, **other.mounts}, {**self.links, **other.links}, self.covered + other.covered)


def tree_view(root: Path) -> View:
    """A read-only mount still lets a socket or a pipe be written, so those are covered."""
    if holds_home(root):
        raise Unverifiable("The audited folder holds the home folder, which the sandbox must not show.")
    return View({root: root}, covered=tuple(_special_files(root)))


def holds_home(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder)


def is_system(path: Path) -> bool:
    return any(map(path.is_relative_to, _SYSTEM))


def _special_files(root: Path) -> Iterator[Path]:
    for folder, _, names in os.walk(root):
        paths = (Path(folder, name) for name in names)
        yield from (path for path in paths if not path.is_symlink() and not path.is_file())


class Sandbox:
    """Making one probes it, and raises `Unverifiable` where it does not work."""

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise NoSandbox("The sandbox needs Linux.")
        program = shutil.which("bwrap")
        if program is None or not os.path.isabs(program):
            raise NoSandbox("bubblewrap is not installed, so no code can be run in a sandbox.")
        self._program = program
        probe = self.run(["true"], View())
        if probe.code:
            cause = probe.output.strip() or f"exit code {probe.code}"
            raise Unverifiable(f"bubblewrap cannot start a sandbox: {cause}")

    def run(self, command: Sequence[str], view: View, limits: Limits = LIMITS) -> Ran:
        """Nothing that the command starts is alive when this returns."""
        arguments = [*_ISOLATION, *_file_system(view, limits), *_limited(limits), *command]
        with tempfile.TemporaryFile() as info, self._start(arguments, info.fileno()) as process:
            assert process.stdout
            try:
                output, exceeded = _watch(process, limits)
            finally:
                process.kill()
                while process.stdout.read(_MB):
                    pass
                info.seek(0)
                _await_end(info.read())
        return Ran(process.returncode, output[: limits.output].decode(errors="replace"), exceeded)

    def _start(self, arguments: Sequence[str], info: int) -> subprocess.Popen[bytes]:
        try:
            # The environment is emptied here, since bubblewrap's own process is visible from inside.
            return subprocess.Popen(
                [self._program, "--info-fd", str(info), *arguments],
                pass_fds=[info],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd="/",
                env={"PATH": SYSTEM_PATH, "HOME": SCRATCH, "LANG": "C.UTF-8"},
            )
        except OSError as error:
            raise Unverifiable(f"bubblewrap cannot start a sandbox: {error.strerror}") from None


def _await_end(info: bytes) -> None:
    """The sandbox's first process closes the output as it dies, and only then takes all the others with it."""
    deadline = time.monotonic() + _DYING_SECONDS
    with suppress(ValueError, psutil.Error):  # it never started, or is gone
        first = psutil.Process(json.loads(info)["child-pid"])
        while first.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.001)


def _file_system(view: View, limits: Limits) -> Iterator[str]:
    for path in _SYSTEM:
        yield from ("--symlink", os.readlink(path), path) if os.path.islink(path) else ("--ro-bind-try", path, path)
    yield from ("--proc", "/proc", "--dev", "/dev", "--size", str(limits.scratch), "--tmpfs", SCRATCH)
    for inside, source in sorted(view.mounts.items()):
        yield from ("--ro-bind", str(source), str(inside))
    for inside, target in view.links.items():
        if not is_system(inside) and not any(map(inside.is_relative_to, view.mounts)):
            yield from ("--symlink", str(target), str(inside))
    for covered in view.covered:
        yield from ("--ro-bind", os.devnull, str(covered))
    # Root needs no capability to write the kernel's settings under /proc.
    for path in ("/proc", "/dev", "/"):
        yield from ("--remount-ro", path)
    yield from ("--chdir", SCRATCH)


def _limited(limits: Limits) -> list[str]:
    """The kernel holds these for each process. It exempts root from the limit on tasks, so `_watch` counts too."""
    each = {"cpu": limits.seconds, "data": limits.memory, "nproc": limits.tasks, "fsize": limits.scratch, "core": 0}
    return ["prlimit", *(f"--{name}={value}" for name, value in each.items()), "--"]


def _watch(process: subprocess.Popen[bytes], limits: Limits) -> tuple[bytearray, str]:
    assert process.stdout
    output, started = bytearray(), time.monotonic()
    counted = started
    while len(output) <= limits.output:
        if select.select([process.stdout], [], [], _POLL_SECONDS)[0]:
            if not (chunk := process.stdout.read(_MB)):
                process.wait()
                return output, ""
            output += chunk
        now = time.monotonic()
        if now - started > limits.seconds:
            return output, "time"
        if now - counted >= _POLL_SECONDS:
            counted = now
            if exceeded := _overuse(process.pid, limits):
                return output, exceeded
    return output, "output"


def _overuse(pid: int, limits: Limits) -> str:
    tasks = memory = 0
    for each in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            tasks += each.num_threads()
            memory += each.memory_info().rss
        if tasks > limits.tasks:
            return "processes"
    return "memory" if memory > limits.memory else ""
