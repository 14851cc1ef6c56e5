"""Whole runs over HTTP, with random delays, failures, budgets and endings."""

import asyncio
from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.model_server import DROP, REFUSAL, Fault, calls
from tests.team_script import done

DELAYS = st.floats(0, 0.03)
STEPS = st.sampled_from([Fault(400), Fault(503), Fault(401), DROP]) | st.builds(
    replace,
    st.sampled_from([done(), done(), REFUSAL, calls("list_files")]),
    delay=DELAYS,
    input_tokens=st.integers(1, 4000),
    output_tokens=st.integers(1, 1024),
)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), database=None)
@given(
    steps=st.lists(STEPS, min_size=6, max_size=20),
    count=st.integers(1, 8),
    concurrency=st.integers(1, 4),
    mode=st.sampled_from(["all", "any"]),
    retry=st.booleans(),
    cap=st.sampled_from([10**6, 30_000, 15_000, 9_000]),
    ending=st.sampled_from(["wait", "cancel", "stop", "deadline", "restart"]),
    after=st.floats(0.001, 0.08),
)
def test_no_hang_no_leaked_task_and_no_passed_cap(crew, steps, count, concurrency, mode, retry, cap, ending, after):
    crew.server.script, seen = list(steps), []
    crew.server.requests.clear()
    options = {"concurrency": concurrency, "mode": mode, "retry_failed": retry, "max_tokens": cap}
    options |= {"timeout": after if ending == "deadline" else None, "background": ending == "restart"}

    async def scenario():
        async with asyncio.timeout(30):
            async with crew.open(on_change=seen.append, team={"registry_capacity": 1}) as team:
                call = asyncio.create_task(team.delegate([f"task {n}" for n in range(count)], **options))
                await asyncio.sleep(after)
                run_id = team.status()[0].run_id
                if ending == "cancel":
                    call.cancel()
                elif ending == "stop":
                    await team.stop()
                await asyncio.wait([call])
                assert call.cancelled() or call.result().run_id == run_id
            assert asyncio.all_tasks() == {asyncio.current_task()}
            async with crew.open() as team:
                return await team.converge(run_id)

    result = asyncio.run(scenario())
    assert result.status not in ("running", "interrupted") and result.done_count == count
    assert crew.server.billed_tokens <= result.cost_tokens + result.unconfirmed_tokens <= cap
    assert all([child.status for child in each.children].count("running") <= concurrency for each in seen)
    assert all(child.attempts <= 1 + retry + (ending == "restart") * (1 + retry) for child in result.children)
