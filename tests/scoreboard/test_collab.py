import json
from collections import Counter

from assay.agents import host
from assay.cli.application import run
from assay.scoreboard.collab import prompts
from assay.store import Store
from assay.team.roles import POLICY
from tests.model_server import Fault, ModelServer, answer, calls


def test_first_moves_are_scored_and_no_child_starts(capsys):
    kinds = {kind: [each.prompt for each in prompts() if each.kind == kind] for kind in ("explicit", "control")}
    moves = [
        calls("orchestrate_delegate", tasks=["a", "b"]),
        calls("orchestrate_review", target="x"),
        calls("orchestrate_delegate", task="one child is no team"),
        calls("orchestrate_delegate", template="unknown"),
        calls("list_files"),
        Fault(400),
    ]
    script = dict(zip(kinds["explicit"], moves, strict=False)) | {kinds["control"][0]: moves[2]}
    with ModelServer(lambda seen: script.get(seen.prompt, answer(response="ok"))) as server:
        assert (
            run(["eval", "collab", "--model=m", f"--base-url={server.base_url}", "--tools=native", "-f", "json"]) == 3
        )
    card = json.loads(capsys.readouterr().out)
    assert {kind: score["started"] for kind, score in card["scores"].items()} == {
        "explicit": 2,
        "implicit": 0,
        "control": 1,
    }
    explicit = [each for each in card["decisions"] if each["kind"] == "explicit"]
    assert [each["children"] for each in explicit[:6]] == [2, 2, 1, 0, 0, 0] and explicit[5]["error"]
    assert Counter(seen.prompt for seen in server.requests) == Counter(each.prompt for each in prompts())
    assert all(POLICY in seen.text for seen in server.requests)


def test_with_host_every_prompt_waits_at_once_as_one_task(capsys):
    assert run(["eval", "collab", "--model=host"]) == 0
    run_id = capsys.readouterr().out.strip()
    with Store() as store:
        try:
            tasks = [host.next_task(store, run_id, wait=60).task for _ in prompts()]
            assert len(tasks) >= 30 and [task.prompt for task in tasks] == [each.prompt for each in prompts()]
            for task in tasks:
                call = {"tool": "orchestrate_explore", "arguments": {"topic": "x"}}
                host.submit(store, task.id, json.dumps({"calls": [call]}))
            assert run(["tasks", "next", run_id]) == 0
        finally:
            store.tasks.withdraw(run_id)
    assert "DONE" in capsys.readouterr().out
    assert run(["runs", "show", run_id]) == 0
    assert "control   12 of 12 start a team" in capsys.readouterr().out
