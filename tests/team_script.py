"""A scripted model for teams, whose children do what their task's first word says."""

import asyncio
import time
from dataclasses import replace

from tests.model_server import HANG, REFUSAL, Fault, Reply, answer

FLAWED_APP = """\
import os
from flask import Flask, request

app = Flask(__name__)


def run(command):
    os.system(command)


@app.route("/ping")
def ping():
    run("ping " + request.args["host"])
    return str(eval(request.args["sum"]))
"""


def done(summary="done"):
    return answer(summary=summary, findings=[], open_questions=[])


def obey(seen):
    """`fail`, `refuse`, `ramble` and `hang` do so. `slow SECONDS` waits. Any other task is its own summary."""
    if '"assumptions_challenged"' in seen.raw.decode().replace("\\", ""):
        own = seen.prompt.partition("\n")[0]
        return answer(
            verdict="revise", risks=[own, "It races."], assumptions_challenged=[], edge_cases=[], suggestions=[]
        )
    match seen.prompt.split():
        case ["Topic:", *_]:
            return answer(summary=seen.prompt.split(": ")[-1], findings=["f"], confidence=0.5, evidence=["app.py:1"])
        case ["fail", *_]:
            return Fault(400, "scripted failure")
        case ["refuse", *_]:
            return REFUSAL
        case ["ramble", *_]:
            return Reply("I had got as far as", ending="length")
        case ["hang", *_]:
            return HANG
        case ["slow", seconds, *_]:
            return replace(done(seen.prompt), delay=float(seconds))
    return done(seen.prompt)


def prompts(server):
    return [seen.prompt for seen in server.requests]


def tool_names(seen):
    return [tool["function"]["name"] for tool in seen.body["tools"]]


async def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        await asyncio.sleep(0.01)
