from dataclasses import replace

import pytest

from assay.agents.failures import FatalFault, Refusal, Rejected, Truncated
from tests.model_server import API_KEY, REFUSAL, Fault, Garbage, Reply, answer, calls

FLAW = answer(rulings=[{"verdict": "flaw", "line": 2}])
READ = calls("read_file", path="app.py")
EXCERPT = "app.py\n1| import os\n2| os.system(input())"
NAMES = ["read_file", "list_files", "search", "answer"]
MODELS = ["openai-chat:gpt-4.1", "openai:gpt-5.6-sol", "anthropic:claude-opus-5-6", "google:gemini-3.8-flash"]


def round_trip(serve, model):
    bench = serve([READ, replace(FLAW, cached_tokens=100)])
    result = bench.ask(model=model, tools="auto")
    assert [(ruling.verdict, ruling.line) for ruling in result.value.rulings] == [("flaw", 2)]
    assert bench.server.probes == []
    usage = bench.budget.usage
    assert (usage.requests, usage.tokens, usage.cached_tokens) == (2, bench.server.billed_tokens, 100)
    assert usage.cost > 0
    return bench.server.requests


def objects_in(schema):
    if isinstance(schema, dict) and schema.get("type") == "object":
        yield schema
    if isinstance(schema, dict | list):
        for item in schema.values() if isinstance(schema, dict) else schema:
            yield from objects_in(item)


def assert_strict_for_openai(tools):
    assert [(tool["name"], tool["strict"]) for tool in tools] == [(name, True) for name in NAMES]
    schemas = list(objects_in(tools))
    assert len(schemas) == 5
    for schema in schemas:
        assert schema["additionalProperties"] is False
        assert schema["required"] == list(schema["properties"])


def test_openai_chat(serve):
    _, second = round_trip(serve, MODELS[0])
    assert second.headers["authorization"] == f"Bearer {API_KEY}"
    assert_strict_for_openai([tool["function"] for tool in second.body["tools"]])
    _, call, result = second.messages
    assert result == {"role": "tool", "tool_call_id": call["tool_calls"][0]["id"], "content": EXCERPT}


def test_openai_responses(serve):
    _, second = round_trip(serve, MODELS[1])
    assert_strict_for_openai(second.body["tools"])
    assert second.body["store"] is False
    assert "prompt_cache_breakpoint" in second.body["input"][0]["content"][-1]
    _, call, result = second.messages
    assert result == {"type": "function_call_output", "call_id": call["call_id"], "output": EXCERPT}


@pytest.mark.filterwarnings("ignore:.*strict-schema")
def test_anthropic(serve):
    _, second = round_trip(serve, MODELS[2])
    tools = second.body["tools"]
    assert second.headers["authorization"] == f"Bearer {API_KEY}"
    assert [(tool["name"], tool["strict"]) for tool in tools] == [(name, True) for name in NAMES]
    assert {schema["additionalProperties"] for schema in objects_in(tools)} == {False}
    assert tools[-1]["cache_control"]["type"] == second.body["system"][-1]["cache_control"]["type"] == "ephemeral"
    _, call, result = (message["content"][0] for message in second.messages)
    assert (result["type"], result["tool_use_id"], result["content"][0]["text"]) == ("tool_result", call["id"], EXCERPT)


@pytest.mark.filterwarnings("ignore:.*strict-schema")
def test_schemas_too_large_to_compile_are_sent_again_without_strict(serve):
    too_large = Fault(400, "The compiled grammar is too large. Simplify your tool schemas.", "invalid_request_error")
    bench = serve([too_large, READ, FLAW])
    assert bench.ask(model=MODELS[2]).value.rulings[0].line == 2
    strict = [any(tool.get("strict") for tool in seen.body["tools"]) for seen in bench.server.requests]
    assert strict == [True, False, False]

    bench = serve(lambda seen: too_large)
    with pytest.raises(Rejected, match="grammar is too large"):
        bench.ask("Another.", model=MODELS[2])
    assert len(bench.server.requests) == 2


def test_gemini(serve):
    _, second = round_trip(serve, MODELS[3])
    assert second.headers["x-goog-api-key"] == API_KEY
    assert [tool["name"] for tool in second.body["tools"][0]["functionDeclarations"]] == NAMES
    assert second.body["toolConfig"]["functionCallingConfig"]["mode"] == "ANY"
    result = second.messages[-1]["parts"][0]["functionResponse"]
    assert (result["name"], list(result["response"].values())) == ("read_file", [EXCERPT])


@pytest.mark.filterwarnings("ignore:.*strict-schema")
@pytest.mark.parametrize("model", MODELS)
class TestEveryProvider:
    def test_prefix_is_the_same_in_every_request(self, serve, model):
        bench = serve([READ, FLAW, FLAW])
        bench.ask("One.", model=model)
        bench.ask("Two.", model=model)

        def prefix(body):
            system = body.get("system") or body.get("systemInstruction") or (body.get("input") or body["messages"])[0]
            return repr((system, body["tools"]))

        assert len({prefix(seen.body) for seen in bench.server.requests}) == 1
        assert {seen.max_output for seen in bench.server.requests} == {8192}

    def test_every_attempt_is_ours(self, serve, model):
        bench = serve([Fault(429), Fault(529), Garbage(), Garbage(b"[1]"), FLAW])
        assert bench.ask(model=model).value.rulings[0].line == 2
        assert bench.budget.usage.requests == len(bench.server.requests) == 5

    def test_refusal(self, serve, model):
        with pytest.raises(Refusal):
            serve([REFUSAL]).ask(model=model)

    def test_reply_cut_off(self, serve, model):
        with pytest.raises(Truncated) as failure:
            serve([Reply("The flaw is", ending="length")]).ask(model=model)
        assert failure.value.partial == "The flaw is"

    def test_an_answer_cut_off_is_not_taken_though_it_parses(self, serve, model):
        with pytest.raises(Truncated):
            serve([replace(FLAW, ending="length")]).ask(model=model)

    @pytest.mark.parametrize("tools", ["native", "text"])
    def test_an_empty_reply_is_corrected_with_no_empty_message(self, serve, model, tools):
        bench = serve([Reply(), FLAW])
        assert bench.ask(model=model, tools=tools).value.rulings[0].line == 2
        assert all(message.get("content") or message["parts"] for message in bench.server.requests[1].messages)

    def test_bad_key_is_fatal_and_not_repeated(self, serve, model):
        bench = serve([Fault(401, f"Incorrect key {API_KEY} given", code="UNAUTHENTICATED")])
        with pytest.raises(FatalFault, match=r"HTTP 401: Incorrect key \[key\] given"):
            bench.ask(model=model)
        assert len(bench.server.requests) == 1
