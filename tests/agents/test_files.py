import asyncio
import os
import subprocess

import pytest

from assay.agents.files import FileTools
from assay.agents.tools import Tool
from assay.workspace import Workspace


def use(root, tool, view=None, **arguments):
    tools = {each.name: each for each in FileTools(Workspace(root), view).tools}
    return asyncio.run(tools[tool].call(arguments)).text


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)


def test_private_files_cannot_be_listed_read_or_searched(project, tmp_path):
    private = [".env", "api/.env.local", "prod.env", "tls/Server.PEM", "id_rsa", "notes.log", "build/out.js"]
    write(project, dict.fromkeys([*private, "../outside.txt", "kept.log"], "needle\n"))
    write(project, {".gitignore": "*.log\nbuild/\n"})
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    subprocess.run(["git", "add", "-f", "kept.log"], cwd=project, check=True)
    (project / "to_env.py").symlink_to(".env")
    (project / "up").symlink_to(tmp_path)
    os.mkfifo(project / "pipe")
    assert use(project, "list_files") == ".gitignore\napp.py\nkept.log"
    assert use(project, "search", query="needle") == "kept.log:1| needle"
    detours = ["api/../.env", "to_env.py", "../outside.txt", "up/outside.txt", str(tmp_path / "outside.txt")]
    for path in [*private, *detours, ".git/config", "pipe", "nul\0.py"]:
        assert use(project, "read_file", path=path).startswith("bad_input: "), path


def test_auditing_one_file_shows_no_other(project):
    write(project, {"diary.txt": "mine\n", "sub/x.py": ""})
    assert use(project / "app.py", "list_files") == "app.py"


def test_read_file_pages(project):
    write(project, {"long.py": "".join(f"line{n}\n" for n in range(1, 1001))})
    assert use(project, "read_file", path="./long.py", start_line=999) == "long.py\n999| line999\n1000| line1000"
    assert use(project, "read_file", path="long.py").endswith("400| line400\n(The file goes on to line 1000.)")
    assert "has lines 1 to 1000" in use(project, "read_file", path="long.py", start_line=2000)


def test_a_binary_file_is_unavailable(project):
    (project / "logo.png").write_bytes(b"PNG\0\0\0\1")
    assert use(project, "read_file", path="logo.png").startswith("unavailable: ")


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ({"query": "RUN"}, [1, 2, 3]),
        ({"query": "run", "kind": "symbol"}, [1, 2]),
        ({"query": "run( ... + ... )", "kind": "structure"}, [2]),
        ({"query": "run", "pattern": "*.js"}, []),
        ({"query": "run", "pattern": "app/[id]"}, [1, 2, 3]),
        ({"query": ".*"}, []),
    ],
)
def test_search(project, arguments, lines):
    write(project, {"app/[id]/db.py": "run(a)\nrun (a+b)\nrerun = 1\n"})
    found = [line.partition("|")[0] for line in use(project, "search", **arguments).splitlines() if "|" in line]
    assert found == [f"app/[id]/db.py:{line}" for line in lines]


def test_long_lists_say_that_they_are_cut(project):
    write(project, {"many.py": "hit\n" * 80})
    assert use(project, "search", query="hit").endswith("many.py:50| hit\n(There are more. Narrow the request.)")


def test_a_view_applies_to_reads_and_searches(project):
    write(project, {"app.py": "go() # this is safe\n"})

    def view(path, text):
        return text.partition(" #")[0]

    assert use(project, "read_file", view, path="app.py") == "app.py\n1| go()"
    assert use(project, "search", view, query="safe") == "(Nothing found.)"


def test_a_slow_tool_times_out():
    async def wait() -> str:
        """Never returns."""
        await asyncio.Event().wait()

    assert asyncio.run(Tool(wait, timeout=0.01).call({})).read.failure == "timeout"
