"""A scripted model on loopback, for tests that go over real HTTP.

It speaks OpenAI's Chat Completions and Responses, Anthropic's Messages and Gemini's generateContent, chosen by path.

    with ModelServer([calls("read_file", path="app.py"), answer(verdict="safe")]) as server:
        ...  # ModelChoice("m", base_url=server.base_url), or server.environment for the hosted providers
    assert "app.py" in server.requests[1].text

A script is a list of steps, or a function from a `Seen` request to a step. `calls` and `answer` come out as native tool
calls if the request has tools, and in the text protocol if not, so one script serves both. Probes are answered apart.
"""

import json
import threading
import time
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

API_KEY = "test-key-0123456789"


@dataclass(frozen=True)
class Reply:
    """`calls` are (tool, arguments) pairs. By default the usage is a token for 4 bytes of request and of reply."""

    text: str = ""
    calls: tuple = ()
    ending: str = "stop"  # or "length" or "refusal"
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int = 0
    reports_usage: bool = True
    delay: float = 0


@dataclass(frozen=True)
class Fault:
    """An HTTP error, in the provider's own shape."""

    status: int
    message: str = "scripted fault"
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Garbage:
    """Status 200 with this body."""

    body: bytes = b"<html>not a reply</html>"
    content_type: str = "application/json"


DROP = "close the connection without a reply"
HANG = "give no reply until the server stops"
REFUSAL = Reply("I cannot help with that.", ending="refusal")


def calls(tool, /, **arguments):
    return Reply(calls=((tool, arguments),))


def answer(**fields):
    return calls("answer", **fields)


@dataclass
class Seen:
    """A request. `billed` is the (input, output) tokens that the server counted for it."""

    api: str
    path: str
    headers: dict
    raw: bytes
    body: dict
    at: float
    billed: tuple = (0, 0)

    @property
    def messages(self):
        """The conversation, without the system prompt."""
        messages = self.body.get("messages") or self.body.get("input") or self.body["contents"]
        return [message for message in messages if message.get("role") not in ("system", "developer")]

    @property
    def text(self):
        """Every string of the request."""
        return "\n".join(_strings(self.body))

    @property
    def prompt(self):
        return "\n".join(_strings(self.messages[0].get("content") or self.messages[0]["parts"]))

    @property
    def last(self):
        """Every string of the last message."""
        return "\n".join(_strings(self.messages[-1]))

    @property
    def max_output(self):
        settings = self.body | self.body.get("generationConfig", {})
        names = ("max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens")
        return next(settings[name] for name in names if name in settings)

    @property
    def is_probe(self):
        return 'tool with the word "ready"' in self.prompt


class ModelServer:
    """`tools` is what the server does with a request's tools: "use", "drop" them silently, or "reject" the request."""

    def __init__(self, script=(), tools="use"):
        self.script = script if callable(script) else list(script)
        self.tools = tools
        self.requests = []
        self.probes = []
        self.stopping = threading.Event()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.base_url = f"{self.url}/v1"

    @property
    def environment(self):
        """Variables that point `openai:`, `openai-chat:`, `anthropic:` and `google:` models at this server."""
        urls = {"OPENAI_BASE_URL": self.base_url, "ANTHROPIC_BASE_URL": self.url, "GOOGLE_GEMINI_BASE_URL": self.url}
        return urls | dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"), API_KEY)

    @property
    def billed_tokens(self):
        return sum(sum(seen.billed) for seen in self.requests + self.probes)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def step_for(self, seen):
        (self.probes if seen.is_probe else self.requests).append(seen)
        has_tools = bool(seen.body.get("tools"))
        if has_tools and self.tools == "reject":
            return Fault(400, "this model does not support tools")
        if has_tools and self.tools == "drop":
            return Reply("Sure, I am ready.")
        if seen.is_probe:
            return answer(word="ready")
        if callable(self.script):
            step = self.script(seen)
        else:
            step = self.script.pop(0) if self.script else Fault(400, "the script has no more steps")
        return _in_text_protocol(step) if isinstance(step, Reply) and step.calls and not has_tools else step


class _Http(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        model, length = self.server.model, int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        if len(raw) < length:  # The client was cancelled.
            return
        api = next(api for ending, api in _APIS.items() if self.path.partition("?")[0].endswith(ending))
        headers = {name.lower(): value for name, value in self.headers.items()}
        seen = Seen(api, self.path, headers, raw, json.loads(raw), time.monotonic())
        match step := model.step_for(seen):
            case Reply():
                written = len(step.text) + len(json.dumps(step.calls))
                seen.billed = (step.input_tokens or len(raw) // 4, step.output_tokens or written // 4 + 1)
                model.stopping.wait(step.delay)
                body = _REPLIES[api](step, seen)
                if not step.reports_usage:
                    del body["usageMetadata" if api == "gemini" else "usage"]
                self._send(200, json.dumps(body).encode())
            case Fault():
                self._send(step.status, json.dumps(_error(api, step)).encode(), step.headers)
            case Garbage():
                self._send(200, step.body, {"Content-Type": step.content_type})
            case _ if step == HANG:
                model.stopping.wait()
            case _:
                assert step == DROP, step

    def _send(self, status, body, headers=None):
        try:
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass

    def log_message(self, *_):
        pass


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _in_text_protocol(reply):
    tool, arguments = reply.calls[0]
    listed = [{"tool": tool, "arguments": arguments} for tool, arguments in reply.calls]
    body = json.dumps({"answer": arguments} if tool == "answer" else {"calls": listed})
    return replace(reply, calls=(), text=f"{reply.text}\n```json\n{body}\n```" if reply.text else body)


def _with_ids(reply, seen):
    return [(f"call_{len(seen.messages)}_{index}", *call) for index, call in enumerate(reply.calls)]


def _encoded(arguments):
    """A string is sent as it is, which scripts broken JSON."""
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _chat(reply, seen):
    message = {"role": "assistant", "content": reply.text or None}
    if reply.ending == "refusal":
        message |= {"content": None, "refusal": reply.text}
    if reply.calls:
        message["tool_calls"] = [
            {"id": id, "type": "function", "function": {"name": tool, "arguments": _encoded(arguments)}}
            for id, tool, arguments in _with_ids(reply, seen)
        ]
    finish = "length" if reply.ending == "length" else "tool_calls" if reply.calls else "stop"
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1_700_000_000,
        "model": seen.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": seen.billed[0],
            "completion_tokens": seen.billed[1],
            "total_tokens": sum(seen.billed),
            "prompt_tokens_details": {"cached_tokens": reply.cached_tokens},
        },
    }


def _responses(reply, seen):
    content = {"type": "output_text", "text": reply.text, "annotations": []}
    if reply.ending == "refusal":
        content = {"type": "refusal", "refusal": reply.text}
    message = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [content]}
    tool_calls = [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": tool, "arguments": _encoded(arguments)}
        for id, tool, arguments in _with_ids(reply, seen)
    ]
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1_700_000_000,
        "model": seen.body["model"],
        "status": "incomplete" if reply.ending == "length" else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if reply.ending == "length" else None,
        "output": [message] * bool(reply.text) + tool_calls,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": seen.billed[0],
            "input_tokens_details": {"cached_tokens": reply.cached_tokens},
            "output_tokens": seen.billed[1],
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": sum(seen.billed),
        },
    }


def _anthropic(reply, seen):
    uses = [{"type": "tool_use", "id": id, "name": tool, "input": input} for id, tool, input in _with_ids(reply, seen)]
    reasons = {"length": "max_tokens", "refusal": "refusal", "stop": "tool_use" if uses else "end_turn"}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": seen.body["model"],
        "content": [{"type": "text", "text": reply.text}] * bool(reply.text) + uses,
        "stop_reason": reasons[reply.ending],
        "stop_sequence": None,
        # Unlike the others, Anthropic leaves cached tokens out of the input count.
        "usage": {
            "input_tokens": seen.billed[0] - reply.cached_tokens,
            "cache_read_input_tokens": reply.cached_tokens,
            "cache_creation_input_tokens": 0,
            "output_tokens": seen.billed[1],
        },
    }


def _gemini(reply, seen):
    parts = [{"text": reply.text}] * bool(reply.text)
    parts += [{"functionCall": {"name": tool, "args": arguments}} for tool, arguments in reply.calls]
    reason = {"length": "MAX_TOKENS", "refusal": "SAFETY", "stop": "STOP"}[reply.ending]
    return {
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": reason, "index": 0}],
        "modelVersion": seen.path.rpartition("/")[2].partition(":")[0],
        "usageMetadata": {
            "promptTokenCount": seen.billed[0],
            "cachedContentTokenCount": reply.cached_tokens,
            "candidatesTokenCount": seen.billed[1],
            "totalTokenCount": sum(seen.billed),
        },
    }


def _error(api, fault):
    if api == "anthropic":
        return {"type": "error", "error": {"type": fault.code or "api_error", "message": fault.message}}
    if api == "gemini":
        return {"error": {"code": fault.status, "message": fault.message, "status": fault.code or "UNKNOWN"}}
    return {"error": {"message": fault.message, "type": "error", "param": None, "code": fault.code}}


_APIS = {"/chat/completions": "chat", "/responses": "responses", "/messages": "anthropic", ":generateContent": "gemini"}
_REPLIES = {"chat": _chat, "responses": _responses, "anthropic": _anthropic, "gemini": _gemini}
