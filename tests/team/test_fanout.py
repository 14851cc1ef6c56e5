import asyncio
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.agents.failures import BudgetSpent, Refusal, Truncated
from assay.errors import UsageError
from assay.team.fanout import fan_out


async def ticks(count):
    for _ in range(count):
        await asyncio.sleep(0)


def gives(value, after=0):
    async def task():
        await ticks(after)
        if isinstance(value, BaseException):
            raise value
        return value

    return task


async def forever():
    await asyncio.Event().wait()


def run(tasks, **options):
    return asyncio.run(fan_out(tasks, **options))


def states(outcome):
    return [child.state for child in outcome.children]


def test_results_come_in_task_order():
    outcome = run([gives("a", 20), gives("b", 10), gives("c")])
    assert ([child.value for child in outcome.children], outcome.ok) == (["a", "b", "c"], True)


def test_each_failure_has_its_ending_and_keeps_partial_output():
    cut = Truncated("cut")
    cut.partial = "half"
    outcome = run([gives(each) for each in (1, KeyError("k"), Refusal("no"), cut, TimeoutError("its own"))])
    assert states(outcome) == ["completed", "error", "refusal", "max-tokens", "error"]
    assert (outcome.children[1].reason, outcome.children[3].partial) == ("KeyError: 'k'", "half")
    assert (outcome.ok, outcome.budget_exceeded, outcome.timed_out) == (False, False, False)


def test_any_stops_the_rest():
    outcome = run([forever, gives(1), gives(2, 3), forever, forever], mode="any", min_completed=2, concurrency=3)
    assert states(outcome) == ["aborted", "completed", "completed", "aborted", "aborted"]
    assert (outcome.ok, outcome.early_stopped, outcome.children[0].failed) == (True, True, False)


def test_any_ends_once_it_cannot_succeed():
    outcome = run([gives(OSError()), forever, gives(OSError())], mode="any", min_completed=2)
    assert (states(outcome), outcome.ok) == (["error", "aborted", "error"], False)


def test_a_failure_is_retried_once_but_a_spent_budget_is_not():
    results = [OSError(), "second time"]
    outcome = run([lambda: gives(results.pop(0))(), gives(OSError()), gives(BudgetSpent("spent"))], retry=True)
    assert [(child.state, child.attempts) for child in outcome.children] == [
        ("completed", 2),
        ("error", 2),
        ("max-tokens", 1),
    ]
    assert outcome.budget_exceeded


def test_a_retry_stays_inside_the_deadline():
    attempts = [gives(OSError()), forever]
    outcome = run([gives(1), lambda: attempts.pop(0)(), gives(3)], retry=True, timeout=0.3, concurrency=1)
    assert (states(outcome), outcome.timed_out) == (["completed", "aborted", "aborted"], True)
    assert [child.attempts for child in outcome.children] == [1, 2, 0]


def test_a_task_timeout_fails_one_child():
    outcome = run([forever, gives(1)], task_timeout=0.1)
    assert (states(outcome), outcome.children[0].reason) == (["error", "completed"], "no answer within 0.1 s")


def test_a_stop_keeps_finished_results():
    stop = asyncio.Event()
    outcome = run([gives(1), forever, forever], concurrency=2, stop=stop, on_change=lambda c: c.ok and stop.set())
    assert (states(outcome), outcome.stopped) == (["completed", "aborted", "aborted"], True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "most"}, "all, any"),
        ({"concurrency": 0}, "at least 1"),
        ({"mode": "any", "min_completed": 2}, "from 1"),
    ],
)
def test_bad_options_name_the_allowed_values(options, message):
    with pytest.raises(UsageError, match=message):
        run([gives(1)], **options)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    plans=st.lists(
        st.tuples(st.sampled_from(["ok", "ok", "fail", "cancel itself"]), st.integers(0, 6), st.integers(0, 3)),
        min_size=1,
        max_size=12,
    ),
    concurrency=st.integers(1, 6),
    needed=st.integers(0, 4),
    retry=st.booleans(),
    interruption=st.sampled_from([None, "stop", "cancel", "cancel twice", "timeout"]),
    when=st.integers(1, 25),
)
def test_it_never_hangs_leaks_or_loses_a_result(plans, concurrency, needed, retry, interruption, when):
    active, peak, finished, latest = set(), [0], set(), {}

    async def task(index, behaviour, duration, clean_up):
        active.add(index)
        peak.append(len(active))
        try:
            await ticks(duration)
            if behaviour != "ok":
                raise OSError if behaviour == "fail" else asyncio.CancelledError
        except asyncio.CancelledError:
            await ticks(clean_up)
            raise
        finally:
            active.remove(index)
        finished.add(index)
        return index

    async def main():
        stop = asyncio.Event()
        call = asyncio.create_task(
            fan_out(
                [partial(task, index, *plan) for index, plan in enumerate(plans)],
                concurrency=concurrency,
                mode="any" if needed else "all",
                min_completed=min(needed, len(plans)),
                timeout=0 if interruption == "timeout" else None,
                retry=retry,
                stop=stop,
                on_change=lambda child: latest.update({child.index: child}),
            )
        )
        await ticks(when)
        if interruption == "stop":
            stop.set()
        for _ in range({"cancel": 1, "cancel twice": 2}.get(interruption, 0)):
            call.cancel()
            await ticks(2)
        await ticks(1000)
        assert call.done()
        return None if call.cancelled() else call.result()

    async def watched():
        outcome = await main()
        assert asyncio.all_tasks() == {asyncio.current_task()}
        return outcome

    outcome = asyncio.run(watched())
    assert max(peak) <= concurrency
    assert sorted(latest) == list(range(len(plans)))
    assert not {child.state for child in latest.values()} & {"pending", "running"}
    assert {child.value for child in latest.values() if child.ok} == finished
    assert all(child.attempts <= 1 + retry for child in latest.values())
    assert outcome is None or list(outcome.children) == [latest[index] for index in sorted(latest)]
    if interruption is None and not needed:
        assert finished == {index for index, plan in enumerate(plans) if plan[0] == "ok"}
