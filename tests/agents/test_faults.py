import asyncio
from dataclasses import replace
from functools import partial

import pytest

from assay.agents.failures import AgentFailure, FatalFault, TooLong
from assay.team.fanout import fan_out
from tests.model_server import DROP, HANG, REFUSAL, Fault, Garbage, answer

SAFE = answer(rulings=[{"verdict": "safe", "line": 1}])


def ask_all(bench, count, concurrency):
    async def run():
        async with bench.client() as client:
            tasks = [partial(bench.agent.ask, client, f"Task {index}.") for index in range(count)]
            return await fan_out(tasks, concurrency=concurrency)

    return asyncio.run(run())


def test_retry_after_is_honoured(serve):
    bench = serve([Fault(429, headers={"Retry-After": "1"}), SAFE])
    bench.ask()
    first, second = bench.server.requests
    assert second.at - first.at >= 1
    assert bench.budget.usage.unconfirmed_tokens == 0


def test_a_wait_of_hours_is_a_failure(serve):
    with pytest.raises(AgentFailure, match="HTTP 429: come back tomorrow"):
        serve([Fault(429, "come back tomorrow", headers={"Retry-After": "86400"})]).ask()


@pytest.mark.parametrize("fault", [DROP, Fault(504), Garbage(b"\xff\xfe"), Garbage(content_type="text/html")])
def test_a_lost_reply_is_retried_and_charged_in_full(serve, fault):
    bench = serve([fault, SAFE])
    assert bench.ask().value.rulings[0].verdict == "safe"
    assert bench.budget.usage.unconfirmed_tokens > bench.server.requests[0].max_output


def test_retries_end(serve):
    bench = serve(lambda seen: Fault(503, "down for repairs"))
    with pytest.raises(AgentFailure, match="HTTP 503: down for repairs"):
        bench.ask()
    assert len(bench.server.requests) == 6


@pytest.mark.parametrize(
    "fault", [Fault(401, "the cause"), Fault(404, "the cause"), Fault(429, "the cause", code="insufficient_quota")]
)
def test_a_fatal_fault_stops_everything_even_a_back_off(serve, fault):
    sleeper = Fault(429, headers={"Retry-After": "250"})
    bench = serve(lambda seen: sleeper if seen.prompt == "Task 0." else SAFE if seen.prompt == "Task 1." else fault)
    outcome = ask_all(bench, 10, concurrency=2)
    assert [child.state for child in outcome.children] == ["error", "completed", *["error"] * 8]
    assert all("the cause" in child.reason for child in outcome.children if not child.ok)
    assert "the cause" in bench.budget.fault
    assert len(bench.server.requests) == 3


def test_a_server_that_is_gone_fails_each_child(serve):
    bench = serve()
    bench.server.__exit__()
    outcome = ask_all(bench, 5, concurrency=1)
    assert all(isinstance(child.error, FatalFault) and "cannot reach" in child.reason for child in outcome.children)
    assert (outcome.usage.requests, outcome.usage.unconfirmed_tokens) == (3, 0)


def test_a_refusal_or_a_rejection_fails_only_its_own_child(serve):
    outcome = ask_all(serve([REFUSAL, Fault(400, "not this one"), SAFE]), 3, concurrency=1)
    assert [child.state for child in outcome.children] == ["refusal", "error", "completed"]
    assert "I cannot help with that." in outcome.children[0].reason
    assert outcome.children[0].usage.tokens > 0


def test_a_server_that_reports_no_usage_is_not_free(serve):
    bench = serve([replace(SAFE, reports_usage=False)])
    bench.ask()
    usage = bench.budget.usage
    assert (usage.estimated_requests, usage.input_tokens > 100, usage.output_tokens > 5) == (1, True, True)


def test_cancelling_keeps_finished_calls_and_charges_the_one_in_flight(serve):
    bench = serve([SAFE, HANG, SAFE, SAFE])

    async def interrupt():
        async with bench.client() as client:
            tasks = [partial(bench.agent.ask, client, f"Task {index}.") for index in range(3)]
            call = asyncio.create_task(fan_out(tasks, concurrency=1))
            while len(bench.server.requests) < 2:
                await asyncio.sleep(0.005)
            call.cancel()
            await call

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupt())
    assert bench.budget.usage.unconfirmed_tokens > 0
    assert ask_all(bench, 3, concurrency=1).ok
    assert [seen.prompt for seen in bench.server.requests] == ["Task 0.", "Task 1.", "Task 1.", "Task 2."]


def test_a_model_that_is_too_slow_is_tried_twice_and_the_setting_is_named(serve):
    bench = serve(lambda seen: HANG)
    with pytest.raises(AgentFailure, match=r"no reply within 1 s.*request_timeout"):
        bench.ask(request_timeout=1)
    assert bench.budget.usage.requests == 2


@pytest.mark.parametrize(
    "body",
    [b'{"choices": []}', b'{"error": {"code": 502, "message": "upstream"}}', b'{"choices": [{"message": null}]}'],
)
def test_a_success_without_a_message_is_asked_again(serve, body):
    assert serve([Garbage(body), SAFE]).ask().value.rulings[0].verdict == "safe"


def test_a_local_servers_full_window_is_not_retried(serve):
    text = "request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it"
    bench = serve(lambda seen: Fault(400, text))
    with pytest.raises(TooLong, match="available context size"):
        bench.ask()
    assert len(bench.server.requests) == 1
