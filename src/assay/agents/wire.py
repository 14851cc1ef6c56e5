"""Our requests in pydantic-ai's terms, and its responses in ours."""

from __future__ import annotations

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError
from pydantic_ai import messages as theirs
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from assay.agents.calling import ANSWER
from assay.agents.messages import Message, Prompt, Reply, Tokens, ToolCall
from assay.agents.request import Request

_RESPONSE = TypeAdapter(theirs.ModelResponse)


def parameters_of(request: Request, *, strict: bool, must_call: bool) -> ModelRequestParameters:
    tools = [
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema=tool.parameters,
            strict=strict and tool.strict,
            kind="output" if tool.name == ANSWER else "function",
        )
        for tool in request.tools
    ]
    return ModelRequestParameters(
        instruction_parts=[theirs.InstructionPart(request.system_prompt)],
        function_tools=[tool for tool in tools if tool.name != ANSWER],
        output_tools=[tool for tool in tools if tool.name == ANSWER],
        output_mode="tool" if tools else "text",
        allow_text_output=not (tools and must_call),
    )


def sent(message: Message) -> theirs.ModelMessage:
    if isinstance(message, Prompt):
        parts: list[theirs.ModelRequestPart] = [
            theirs.ToolReturnPart(result.tool, result.text, result.id) for result in message.results
        ]
        return theirs.ModelRequest(
            [*parts, theirs.UserPromptPart(message.text)] if message.text or not parts else parts
        )
    try:
        response = _RESPONSE.validate_python(message.original)
    except ValidationError:  # We wrote this reply ourselves, or another version of the library did.
        said: list[theirs.ModelResponsePart] = [theirs.TextPart(message.text)] if message.text else []
        calls = (theirs.ToolCallPart(call.tool, call.arguments, call.id) for call in message.calls)
        return theirs.ModelResponse([*said, *calls])
    if message.is_abridged:
        # A provider's id for a call ties it to the reasoning that is being dropped.
        response.parts = [replace(call, id=None) for call in response.tool_calls]
    return response


def received(response: theirs.ModelResponse) -> Reply:
    usage = response.usage
    thoughts = [part.content for part in response.parts if isinstance(part, theirs.ThinkingPart)]
    text = response.text or ""
    if response.finish_reason == "content_filter":
        text = str((response.provider_details or {}).get("refusal") or text)
    return Reply(
        text=text,
        calls=tuple(
            ToolCall(
                call.tool_name, call.args if isinstance(call.args, str) else call.args_as_json_str(), call.tool_call_id
            )
            for call in response.tool_calls
        ),
        reasoning="\n".join(thoughts) if thoughts else None,
        finish_reason=response.finish_reason,
        tokens=Tokens(
            input=usage.input_tokens,
            output=usage.output_tokens,
            cache_read=usage.cache_read_tokens,
            cache_write=usage.cache_write_tokens,
        ),
        original=_RESPONSE.dump_python(response, mode="json"),
    )
