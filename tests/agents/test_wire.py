"""A reply keeps what its provider needs back, and only a provider loads the model library."""

import subprocess
import sys

import msgspec
from msgspec.structs import replace
from pydantic_ai.messages import ModelResponse, TextPart, ThinkingPart, ToolCallPart
from pydantic_ai.usage import RequestUsage

from assay.agents import wire
from assay.agents.messages import Reply
from assay.agents.request import Request

THOUGHT = ThinkingPart("", signature="signed", provider_name="anthropic")
CALL = ToolCallPart("search", '{"query": "x"}', "call-1", id="item-1")
RESPONSE = ModelResponse([THOUGHT, TextPart("Looking."), CALL], usage=RequestUsage(output_tokens=900))
REPLY = wire.received(RESPONSE)


def test_signed_reasoning_goes_back_after_being_stored():
    assert wire.sent(msgspec.json.decode(msgspec.json.encode(REPLY), type=Reply)).parts == RESPONSE.parts


def test_an_abridged_reply_keeps_only_its_calls_and_no_tie_to_the_reasoning():
    assert wire.sent(REPLY.abridged()).parts == [ToolCallPart("search", '{"query": "x"}', "call-1")]


def test_encrypted_reasoning_is_reserved_for_until_it_is_dropped():
    whole, abridged = (Request(instructions="", messages=(each,), max_output=1) for each in (REPLY, REPLY.abridged()))
    assert whole.input_bound() - abridged.input_bound() >= 900


def test_a_reply_that_the_library_can_no_longer_read_is_rebuilt():
    parts = wire.sent(replace(REPLY, original={"parts": [{"part_kind": "retired"}]})).parts
    assert parts == [TextPart("Looking."), ToolCallPart("search", '{"query": "x"}', "call-1")]


def test_a_session_with_a_coding_agent_loads_no_model_library():
    script = """
import sys
import assay.audit.assisted.panel, assay.review.pipeline, assay.team.nested
from assay.agents.session import Session
from assay.config import ROLES, Settings
with Session(Settings(model="host"), ROLES, "run").connected():
    print([name for name in ("pydantic_ai", "genai_prices", "openai", "anthropic") if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
