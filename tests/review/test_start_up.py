"""Imports are most of the time of a short review or team."""

import subprocess
import sys

import pytest

from assay.store import Store
from tests.model_server import answer

UNUSED = {"alembic", "anthropic", "google.genai", "psycopg", "mcp", "fastapi", "dbos", "assay.audit.api"}
PROGRAM = """
import atexit, gc, sys
from assay.cli import main
atexit.register(lambda: print(gc.get_threshold()[0], *sys.modules))
main()
"""


@pytest.mark.parametrize("command", ["review spec.md", "team delegate Look"])
def test_only_what_is_used_is_imported_with_few_searches_for_garbage(repo, server, command):
    if command.startswith("team"):
        server.script = [answer(summary="Seen.", findings=[], open_questions=[])]
    Store().close()
    ran = subprocess.run([sys.executable, "-P", "-c", PROGRAM, *command.split()], capture_output=True, text=True)
    threshold, *modules = ran.stdout.splitlines()[-1].split()
    assert (ran.returncode, "openai" in modules, UNUSED.intersection(modules)) == (0, True, set())
    assert int(threshold) >= 100_000
