"""What audited code cannot do. Run as root, each test is repeated as an ordinary user."""

import os
import shutil
import socket
import tempfile
import uuid
from pathlib import Path

import psutil
import pytest

from assay.audit.proof.sandbox import LIMITS, Sandbox, Unverifiable, tree_view
from tests.proof import needs
from tests.trees import write_tree

pytestmark = needs.sandbox

_MB = 1 << 20


@pytest.fixture
def outside():
    """A folder that any user may write, so that only the sandbox stands in the way."""
    with tempfile.TemporaryDirectory() as folder:
        root = write_tree(Path(folder).resolve(), {"tree/app.py": "original", "home/key": "private"})
        for path in (root, *root.rglob("*")):
            path.chmod(0o777)
        yield root


@pytest.fixture(params=["root", "user"] if hasattr(os, "geteuid") and os.geteuid() == 0 else ["user"])
def shell(request, outside, tmp_path, monkeypatch):
    if request.param == "user" and os.geteuid() == 0:
        as_nobody = f'#!/bin/sh\nexec setpriv --reuid 65534 --regid 65534 --clear-groups {shutil.which("bwrap")} "$@"\n'
        (write_tree(tmp_path, {"bwrap": as_nobody}) / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(outside / "home"))

    def run(script, **limits):
        return Sandbox().run(["bash", "-c", script], tree_view(outside / "tree"), LIMITS._replace(**limits))

    assert (run("id -u").output == "0\n") == (request.param == "root")
    return run


def test_only_the_scratch_folder_can_be_written(shell, outside):
    places = f"{outside}/tree {outside}/tree/app.py / /usr /etc /dev /dev/shm /proc/sys/kernel/* /tmp"
    assert shell(f"for place in {places}; do test -w $place && echo $place; done").output == "/tmp\n"
    ran = shell(f"cd {outside}; echo changed > tree/app.py; touch tree/new new; cat tree/app.py")
    assert ran.output.endswith("original") and "Read-only file system" in ran.output
    assert sorted(path.name for path in outside.rglob("*")) == ["app.py", "home", "key", "tree"]


def test_the_home_folder_and_the_environment_are_hidden(shell, outside, monkeypatch):
    monkeypatch.setenv("SERVICE_API_KEY", "private")
    (outside / "tree/link").symlink_to(outside / "home/key")
    shown = shell(f"env; cat /proc/[0-9]*/environ ~/key {outside}/home/key {outside}/tree/link").output
    assert "private" not in shown and "HOME=/tmp" in shown and shown.count("No such file") >= 3


def test_a_listener_outside_cannot_be_reached(shell):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert "Connection refused" in shell(f"echo > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}").output
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_sockets_and_pipes_in_the_tree_are_covered(shell, outside):
    os.mkfifo(outside / "tree/pipe")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(outside / "tree/socket"))
        assert shell(f"find {outside}/tree/* -exec test -S {{}} -o -p {{}} ';' -print").output == ""


@pytest.mark.parametrize(("ending", "exceeded"), [("exit", ""), ("sleep 20", "time")])
def test_nothing_outlives_the_run(shell, ending, exceeded):
    name = uuid.uuid4().hex
    script = f"setsid bash -c 'touch up; exec -a {name} sleep 20' >&- 2>&- & until [ -e up ]; do :; done; echo up; "
    ran = shell(script + ending, seconds=1 if exceeded else 20)
    assert (ran.output, ran.exceeded) == ("up\n", exceeded)
    assert not [each for each in psutil.process_iter(["cmdline"]) if name in " ".join(each.info["cmdline"] or ())]


def test_memory_is_limited_for_each_process_and_for_all(shell):
    assert "memory exhausted" in shell("dd if=/dev/zero of=/dev/null bs=100M count=1", memory=50 * _MB).output
    several = "for each in 1 2 3; do dd if=/dev/zero bs=30M count=1 | sleep 20 & done; wait"
    assert shell(several, memory=50 * _MB).exceeded == "memory"


def test_processes_are_limited(shell):
    ran = shell("sh -c 'for each in $(seq 40); do sleep 20 & done; wait'", tasks=20)
    assert ran.exceeded == "processes" or "fork" in ran.output


def test_output_and_scratch_space_are_limited(shell):
    ran = shell("yes", output=1000)
    assert (ran.exceeded, len(ran.output)) == ("output", 1000)
    assert "No space left" in shell("for each in a b; do head -c 700K /dev/zero > $each; done", scratch=_MB).output


def test_a_tree_that_holds_the_home_folder_is_refused(isolated_user):
    with pytest.raises(Unverifiable, match="holds the home folder"):
        tree_view(isolated_user.parent)
