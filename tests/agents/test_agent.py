from dataclasses import replace

import pytest

from assay.agents.choice import ModelChoice
from assay.agents.conversation import DROPPED
from assay.agents.failures import InvalidAnswer, TooLong
from assay.errors import UsageError
from tests.model_server import API_KEY, Fault, Reply, answer, calls

FLAW = answer(rulings=[{"verdict": "flaw", "line": 2}])
INVALID = answer(rulings=[{"verdict": "flaw", "line": 2}, {"verdict": "flaw", "line": "two"}])
READ = calls("read_file", path="app.py")

both_paths = pytest.mark.parametrize("tools", ["native", "text"])


@pytest.mark.parametrize(("behaviour", "sends_tools"), [("use", True), ("drop", False), ("reject", False)])
def test_auto_probes_once_and_finds_the_same(serve, behaviour, sends_tools):
    bench = serve([READ, FLAW, FLAW], tools=behaviour)
    result = bench.ask(tools="auto")
    assert result.value.model_dump() == {"rulings": [{"verdict": "flaw", "line": 2}]}
    assert "2| os.system(input())" in bench.server.requests[1].last
    assert (bench.budget.usage.requests, bench.budget.usage.malformed_replies) == (3, 0)
    bench.ask("Another.", tools="auto")
    assert len(bench.server.probes) == 1
    assert {"tools" in seen.body for seen in bench.server.requests} == {sends_tools}


def test_a_server_that_stops_taking_tools_is_probed_again(serve):
    bench = serve([FLAW, FLAW])
    bench.ask(tools="auto")
    bench.server.tools = "drop"
    with pytest.raises(InvalidAnswer):
        bench.ask("Another.", tools="auto")
    assert bench.ask("Another.", tools="auto").value.rulings[0].line == 2
    assert len(bench.server.probes) == 2


@both_paths
def test_an_error_goes_back_with_its_path(serve, tools):
    bench = serve([INVALID, Reply("It looks bad."), replace(FLAW, text="Here it is.")])
    assert bench.ask(tools=tools).value.rulings[0].line == 2
    assert "rulings.1.line: Input should be a valid integer" in bench.server.requests[1].last
    assert bench.budget.usage.malformed_replies == 2


@both_paths
def test_two_corrections_at_most_and_a_rerun_asks_afresh(serve, tools):
    bench = serve([READ, INVALID, INVALID, INVALID, FLAW])
    with pytest.raises(InvalidAnswer, match=r"rulings\.1\.line") as failure:
        bench.ask(tools=tools)
    assert '"line":"two"' in failure.value.partial
    assert [read.arguments for read in failure.value.reads] == [{"path": "app.py"}]
    assert bench.ask(tools=tools).value.rulings[0].line == 2
    assert bench.budget.usage.requests == 1


def test_broken_arguments_are_not_repaired(serve):
    bench = serve([Reply(calls=(("answer", '{"rulings": ['),)), FLAW])
    assert len(bench.ask().value.rulings) == 1
    assert "not a JSON object" in bench.server.requests[1].last


def test_a_check_sends_the_answer_back(serve):
    def check(value):
        if value.rulings[0].line > 2:
            raise ValueError("app.py has 2 lines")

    bench = serve([answer(rulings=[{"verdict": "flaw", "line": 9}]), FLAW])
    assert bench.ask(check=check).value.rulings[0].line == 2
    assert "app.py has 2 lines" in bench.server.requests[1].last


@both_paths
def test_bad_tool_calls_are_answered_and_counted(serve, tools):
    wrong = (("read_file", {"path": "invented.py"}), ("read_file", {"path": 7}), ("run_shell", {}))
    bench = serve([Reply(calls=wrong), FLAW])
    bench.ask(tools=tools)
    text = bench.server.requests[1].text
    assert "bad_input: invented.py is not a file" in text
    assert "bad_input: path: Input should be a valid string" in text
    assert "bad_input: call one of read_file, list_files, search, answer" in text
    assert (bench.budget.usage.bad_tool_arguments, bench.budget.usage.malformed_replies) == (3, 0)


def test_a_model_that_never_answers_is_stopped(serve):
    bench = serve(lambda seen: READ)
    bench.agent = replace(bench.agent, max_tool_turns=2)
    with pytest.raises(InvalidAnswer):
        bench.ask()
    assert "last use of tools" in bench.server.requests[2].last
    assert len(bench.server.requests) == 5


@both_paths
def test_no_secret_reaches_the_server_or_the_store(serve, project, tmp_path, tools):
    body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2
    key = f'KEY = """-----BEGIN PRIVATE KEY-----\n{body}\n{body}\n-----END PRIVATE KEY-----"""\n'
    (project / "conf.py").write_text(f'password = "in-a-file-42"\n{key}')
    reads = [calls("read_file", path="conf.py"), calls("read_file", path="conf.py", start_line=4)]
    bench = serve([*reads, calls("search", query="MIIE"), FLAW])
    bench.agent = replace(bench.agent, instructions='Note that secret = "in-instructions-42".')
    bench.ask('Is password = "in-the-prompt-42" safe?', tools=tools, api_key="my-own-key-42")
    assert 'password = "****' in bench.server.requests[-1].text
    assert bench.server.requests[0].headers["authorization"] == "Bearer my-own-key-42"
    sent = b"".join(seen.raw for seen in bench.server.requests)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))
    for secret in ("in-a-file-42", "in-instructions-42", "in-the-prompt-42", "my-own-key-42", body):
        assert secret.encode() not in sent + stored


def test_a_key_in_the_environment_is_not_sent_to_another_server(serve):
    bench = serve([FLAW])
    bench.ask(language="Dutch")
    assert API_KEY not in str(bench.server.requests[0].headers)
    assert "Write prose in Dutch" in bench.server.requests[0].text


def read_many(serve, project, window, tools, text="Reading."):
    names = [f"part{index}.py" for index in range(8)]
    for name in names:
        (project / name).write_text(f"value = 'content of {name}'\n" * 100)
    bench = serve([*(replace(calls("read_file", path=name), text=text) for name in names), FLAW])
    result = bench.ask(f"Window {window}.", tools=tools, context_window=window)
    assert [read.arguments["path"] for read in result.reads] == names
    assert result.value.rulings[0].line == 2
    return bench.server.requests


@both_paths
def test_compaction_follows_the_window_and_keeps_pairs(serve, project, tools):
    small, large, huge = (read_many(serve, project, window, tools) for window in (8_000, 12_000, 100_000))
    starts = [next((n for n, seen in enumerate(run) if DROPPED in seen.text), None) for run in (small, large, huge)]
    assert starts[0] < starts[1]
    assert starts[2] is None
    last = small[-1]
    assert last.prompt == "Window 8000."
    assert "content of part7.py" in last.text
    assert "content of part0.py" not in last.text
    assert [message["role"] == "assistant" for message in last.messages[1:17]] == [True, False] * 8


@both_paths
def test_reasoning_is_dropped_only_after_tool_output(serve, project, tools):
    requests = read_many(serve, project, 8_000, tools, text="Long thought. " * 200)
    assert requests[-1].text.count("Long thought.") < 7 * 200
    assert requests[-1].text.count("part0.py") >= 1
    for turns, seen in enumerate(requests):
        if seen.text.count("Long thought.") < turns * 200:
            assert "content of part0.py" not in seen.text


def test_the_providers_own_count_forces_a_compaction(serve, project):
    (project / "big.py").write_text("x = 1\n" * 100)
    overflow = Fault(400, "too long", code="context_length_exceeded")
    bench = serve([calls("read_file", path="big.py"), READ, overflow, FLAW])
    bench.ask()
    assert [DROPPED in seen.text for seen in bench.server.requests] == [False, False, False, True]


def test_a_prompt_beyond_the_window_is_refused_not_cut(serve):
    bench = serve([FLAW])
    with pytest.raises(TooLong, match="context_window of 4,096"):
        bench.ask("word " * 4000, context_window=4096)
    assert bench.server.requests == []
    bench.ask("abcdefg" * (bench.agent.prompt_room(ModelChoice("host", context_window=4096)) // 2), context_window=4096)


def test_an_estimate_needs_no_key(agent, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    short, long = (agent.estimate(ModelChoice("anthropic:claude-opus-5-6"), "x" * size, 200) for size in (0, 3500))
    assert (long.input_tokens - short.input_tokens, long.output_tokens) == (1000, 200)
    assert 0 < short.cost < long.cost
    assert agent.estimate(ModelChoice("ollama:mine"), "", 200).unpriced_requests == 1


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"name": "gpt-4.1"}, "PROVIDER:NAME"),
        ({"name": "m", "base_url": "localhost:8080"}, "http or https"),
        ({"name": "m", "base_url": "http://me:hunter2@127.0.0.1/v1"}, "ASSAY_API_KEY"),
        ({"name": "host", "tools": "maybe"}, "auto, native, text"),
        ({"name": "host", "context_window": 5}, "at least 1024"),
    ],
)
def test_a_bad_choice_names_its_cause(choice, message):
    with pytest.raises(UsageError, match=message) as error:
        ModelChoice(**choice)
    assert "hunter2" not in str(error.value)


def test_an_unknown_provider_or_a_missing_key_is_refused_before_any_call(serve, monkeypatch):
    bench = serve()
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(UsageError, match="nowhere:model"):
        bench.client("nowhere:model")
    with pytest.raises(UsageError, match="ANTHROPIC_API_KEY"):
        bench.client("anthropic:claude-opus-5-6")
