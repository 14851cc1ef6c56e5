"""A cap is on a job, however many attempts it takes."""

import asyncio
from decimal import Decimal

import pytest

from assay.agents.budget import Account, Budget
from assay.agents.failures import BudgetSpent
from assay.agents.usage import Usage
from tests.assisted.shop import is_judge
from tests.model_server import Fault, ModelServer
from tests.serving import AGREES


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_a_resumed_job_has_only_what_its_earlier_attempts_left(http, work, site):
    def attempt(response, cap):
        return work(response, model="scripted", base_url=server.base_url, tools="native", max_tokens=cap)

    with ModelServer(lambda seen: Fault(401) if is_judge(seen) else AGREES(seen)) as server:
        run_id = attempt(http.post("/api/audits", json={"target": "shop"}), 200_000)
        assert site.store.jobs.get(run_id).spent_tokens == server.billed_tokens > 0

        # As if that attempt had spent nearly all.
        site.store.jobs.charge(run_id, 199_900 - server.billed_tokens, Decimal("0.25"))
        server.script, asked = AGREES, len(server.requests)
        attempt(http.post(f"/api/runs/{run_id}/resume"), 200_000)
        assert (server.requests[asked:], site.run(run_id).status) == ([], "incomplete")
        assert "100 of --max-tokens are left after" in http.get(f"/api/runs/{run_id}/report?format=json").text

        attempt(http.post(f"/api/runs/{run_id}/resume"), 400_000)
        assert ([is_judge(seen) for seen in server.requests[asked:]], site.run(run_id).status) == ([True], "complete")
    job = site.store.jobs.get(run_id)
    assert (job.spent_tokens, job.spent_cost) == (199_900 + sum(server.requests[-1].billed), Decimal("0.25"))


def test_a_call_is_charged_in_full_before_it_is_made_and_earlier_cost_counts():
    charges = []
    budget = Budget(1000, 2, account=Account(10, Decimal(1), lambda *amounts: charges.append(amounts)))

    async def spend():
        async with budget.reserve(100, Decimal("0.75")) as call:
            assert charges == [(100, Decimal("0.75"))]
            call.usage = Usage(input_tokens=40, cost=Decimal("0.5"))

    asyncio.run(spend())
    with pytest.raises(BudgetSpent, match=r"\$0.5000 of --max-cost is left"):
        asyncio.run(spend())
    assert charges[1:] == [(-60, Decimal("-0.25"))]
