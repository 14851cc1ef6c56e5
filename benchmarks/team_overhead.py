"""Times 20 tasks of 1 s at concurrency 4, whose ideal is 5 s. Run it from the repository's root:

    python -m benchmarks.team_overhead

Each time covers one `Team.delegate` call: the store, the budget, and real HTTP to the scripted model of the tests,
which has a process of its own. An untimed task loads the libraries first. Exits with 1 if the median is over by 5%.
"""

import asyncio
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from multiprocessing.connection import Connection

from assay.team import open_team
from tests.model_server import ModelServer
from tests.team_script import obey

TASKS, CONCURRENCY, SECONDS, REPEATS = 20, 4, 1, 5


def serve(pipe: Connection) -> None:
    with ModelServer(obey) as server:
        pipe.send(server.base_url)
        server.stopping.wait()


async def measure(folder: str, base_url: str) -> list[float]:
    times = []
    async with open_team(folder, model="local", base_url=base_url, tools="native") as team:
        await team.delegate(task="start-up")
        for _ in range(REPEATS):
            start = time.perf_counter()
            result = await team.delegate([f"slow {SECONDS} {n}" for n in range(TASKS)], concurrency=CONCURRENCY)
            times.append(time.perf_counter() - start)
            if result.ok_count != TASKS:
                sys.exit(f"only {result.ok_count} tasks completed")
    return times


if __name__ == "__main__":
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"XDG_DATA_HOME": folder, "ASSAY_DATABASE_URL": f"sqlite:///{folder}/assay.db"}
        times = asyncio.run(measure(folder, ours.recv()))
    over = statistics.median(times) / (TASKS * SECONDS / CONCURRENCY) - 1
    print(f"{', '.join(f'{each:.3f}' for each in times)} s: the median is {over:.1%} over the ideal")
    sys.exit(over > 0.05)
