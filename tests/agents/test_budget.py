import asyncio
import itertools
import random
from dataclasses import replace
from decimal import Decimal
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assay.agents.budget import Budget
from assay.agents.choice import ModelChoice
from assay.agents.failures import BudgetSpent
from assay.agents.usage import Usage
from assay.errors import UsageError
from assay.team.fanout import fan_out
from tests.model_server import DROP, Fault, Reply, answer, calls

SAFE = answer(rulings=[{"verdict": "safe", "line": 1}])
PRICED = "openai-chat:gpt-4.1"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    cap=st.integers(0, 500),
    cost_cap=st.none() | st.integers(0, 500),
    concurrency=st.integers(1, 12),
    plans=st.lists(st.tuples(st.integers(1, 120), st.floats(0, 1), st.integers(0, 4), st.booleans()), max_size=25),
)
def test_no_cap_is_passed_and_no_call_is_refused_early(cap, cost_cap, concurrency, plans):
    budget = Budget(cap, cost_cap)
    billed = []

    async def call(bound, share, ticks, lost):
        try:
            async with budget.reserve(bound, Decimal(2 * bound)) as reservation:
                used = bound if lost else int(bound * share)
                billed.append(used)
                for _ in range(ticks):
                    await asyncio.sleep(0)
                if lost:
                    raise ConnectionError
                reservation.usage = Usage(input_tokens=used, cost=Decimal(2 * used))
        except BudgetSpent:
            return "refused"

    outcome = asyncio.run(fan_out([partial(call, *plan) for plan in plans], concurrency=concurrency))
    limit = cap if cost_cap is None else min(cap, cost_cap / 2)
    assert sum(billed) == cap - budget.tokens_left <= limit
    for child, (bound, *_) in zip(outcome.children, plans, strict=True):
        assert child.value != "refused" or sum(billed) + bound > limit


def test_no_cap_is_passed_over_http(serve):
    """The server bills the worst that a provider can: a token for each byte sent, and the whole output limit."""
    bench = serve()
    bench.agent = replace(bench.agent, max_output=500)
    price, runs, cut_short = ModelChoice(PRICED).price, itertools.count(), []

    @settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.integers(8_000, 60_000), st.none() | st.integers(2, 12), st.integers(1, 8), st.integers(0, 1000))
    def check(cap, cents, concurrency, seed):
        dice, run_number, bills = random.Random(seed), next(runs), []

        def script(seen):
            step = dice.choice([SAFE, SAFE, calls("list_files"), Reply("no"), DROP, Fault(429)])
            if not isinstance(step, Fault):
                bills.append((len(seen.raw), seen.max_output))
            if not isinstance(step, Reply):
                return step
            return replace(step, input_tokens=len(seen.raw), output_tokens=seen.max_output, delay=dice.random() / 100)

        async def run():
            async with bench.client(PRICED, Budget(cap, cents and Decimal(cents) / 100)) as client:
                tasks = [partial(bench.agent.ask, client, f"{run_number} {n} " + "漢" * 99 * n) for n in range(8)]
                return await fan_out(tasks, concurrency=concurrency, retry=True)

        bench.server.script = script
        outcome = asyncio.run(run())
        assert sum(map(sum, bills)) <= cap
        assert cents is None or sum(price(*bill) for bill in bills) <= Decimal(cents) / 100
        assert outcome.usage == bench.budget.usage
        cut_short.append(bool(bills) and outcome.budget_exceeded)

    check()
    assert sum(cut_short) >= 3


def test_calls_wait_for_room_rather_than_fail(serve):
    bench = serve(lambda seen: SAFE)

    async def run():
        async with bench.client(budget=Budget(16_000)) as client:
            return await fan_out([partial(bench.agent.ask, client, f"Task {n}.") for n in range(6)], concurrency=6)

    assert asyncio.run(run()).ok
    assert [seen.prompt for seen in bench.server.requests] == [f"Task {n}." for n in range(6)]


def test_a_probe_needs_room_too(serve):
    bench = serve([SAFE])
    with pytest.raises(BudgetSpent, match="100 of --max-tokens are left"):
        bench.ask(tools="auto", budget=Budget(100))
    assert bench.server.probes == []


def test_a_cost_cap_is_refused_where_the_price_is_unknown(serve):
    with pytest.raises(UsageError, match="--max-cost needs a price"):
        serve().client(budget=Budget(max_cost=5))


@pytest.mark.parametrize("caps", [{"max_tokens": -1}, {"max_cost": -1}, {"max_cost": float("nan")}])
def test_a_senseless_cap_is_refused(caps):
    with pytest.raises(UsageError, match="0 or more"):
        Budget(**caps)
