import asyncio
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from assay.agents.budget import Budget
from assay.agents.files import FileTools
from assay.agents.memory import Memory
from assay.workspace import Workspace
from tests.model_server import HANG, Reply, answer, calls

FLAW = answer(rulings=[{"verdict": "flaw", "line": 2}])
SAFE = answer(rulings=[{"verdict": "safe", "line": 2}])
READ = calls("read_file", path="app.py")


@pytest.mark.parametrize("model", [None, "google:gemini-3.8-flash"])
def test_an_unchanged_rerun_is_free_and_the_same(serve, model):
    bench = serve([READ, Reply("Hmm."), FLAW])
    first = bench.ask(model=model, tools="auto")
    assert bench.ask(model=model, tools="auto", budget=Budget(0)) == first
    assert (bench.budget.usage.requests, bench.budget.usage.malformed_replies) == (0, 0)


def test_an_edit_asks_again_from_where_it_was_read(serve, project):
    bench = serve([READ, FLAW, SAFE])
    bench.ask()
    (project / "app.py").write_text("print(1)\n")
    assert bench.ask().value.rulings[0].verdict == "safe"
    assert bench.budget.usage.requests == 1


def test_votes_stay_separate(serve):
    bench = serve([FLAW, SAFE])
    assert [bench.ask(vote=vote).value.rulings[0].verdict for vote in (1, 2, 1, 2)] == ["flaw", "safe"] * 2


KILLED = """
import asyncio, sys
from pydantic import BaseModel
from assay.agents.agent import Agent
from assay.agents.budget import Budget
from assay.agents.choice import ModelChoice
from assay.agents.client import Client
from assay.agents.files import FileTools
from assay.store import Store
from assay.workspace import Workspace

class Verdict(BaseModel):
    verdict: str

async def main(url, database, root):
    agent = Agent(role="judge", instructions="Judge.", output=Verdict, tools=FileTools(Workspace(root)).tools)
    async with Client(ModelChoice("local", url), Budget(), Store(database)) as client:
        print((await agent.ask(client, "Look.")).value.verdict)

asyncio.run(main(*sys.argv[1:]))
"""


def test_after_kill_9_only_the_call_in_flight_is_repeated(serve, project, tmp_path):
    server = serve([READ, calls("list_files"), HANG, answer(verdict="flaw")]).server
    command = [sys.executable, "-c", KILLED, server.base_url, f"sqlite:///{tmp_path / 'store.db'}", str(project)]
    with subprocess.Popen(command) as process:
        while len(server.requests) < 3 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    rerun = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (rerun.stdout, rerun.stderr) == ("flaw\n", "")
    assert (len(server.probes), len(server.requests)) == (1, 4)
    assert server.requests[3].raw == server.requests[2].raw


@pytest.fixture
def recall(serve, project):
    """Keeps a ruling that rests on a read and an empty search, and gives a way to look it up in a later run."""
    bench = serve([READ, calls("search", query="sanitize"), FLAW])
    result = bench.ask()
    ruling = result.value.rulings[0]
    Memory(bench.client(), bench.agent, type(ruling)).keep("os.system(input())", ruling, result.reads)

    def look_up(subject="os.system(input())", vote=0, agent=None, **choice):
        later = replace(bench.agent, tools=FileTools(Workspace(project)).tools, **agent or {})
        return asyncio.run(Memory(bench.client(**choice), later, type(ruling)).recall(subject, vote))

    return look_up


def test_a_ruling_survives_edits_to_what_it_did_not_read(recall, project):
    (project / "other.py").write_text("print(2)\n")
    found = recall(tools="text")
    assert (found.value.verdict, [read.tool for read in found.reads]) == ("flaw", ["read_file", "search"])


@pytest.mark.parametrize(("name", "content"), [("app.py", "pass\n"), ("new.py", "def sanitize(): ...\n")])
def test_a_ruling_is_void_once_a_tool_would_show_something_else(recall, project, name, content):
    (project / name).write_text(content)
    assert recall() is None


def test_each_part_of_the_key_counts(recall):
    assert recall() is not None
    assert recall(subject="os.system('ls')") is None
    assert recall(vote=1) is None
    assert recall(language="Dutch") is None
    assert recall(model="openai-chat:gpt-4.1") is None
    assert recall(agent={"role": "analysis"}) is None
    assert recall(agent={"instructions": "Judge it harder."}) is None
