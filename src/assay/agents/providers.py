"""Sends one request to a model's HTTP API, exactly once, and says what a fault means."""

from __future__ import annotations

import os
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from pydantic_ai import exceptions as errors
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, infer_model

from assay.agents import wire
from assay.agents.choice import ModelChoice
from assay.agents.failures import AgentFailure, CallFault, FatalFault, Refusal, Rejected, TooLong
from assay.agents.messages import Reply
from assay.agents.request import Request
from assay.engine.secrets import mask
from assay.errors import UsageError

if TYPE_CHECKING:
    from pydantic_ai.settings import ModelSettings

REQUEST_SECONDS = 600
RETRIES = 5
_CONNECT_RETRIES = 2
_TIMEOUT_RETRIES = 1
"""Each costs the whole wait and a whole reservation, and a model that is too slow stays so."""
_LONGEST_MESSAGE = 500
# A gateway that gave up on the model says nothing about whether the model finished, and billed.
_GATEWAY_STATUSES = (408, 502, 504)

# Constraints that a provider's strict mode cannot express are still checked here, when the reply is validated.
warnings.filterwarnings("ignore", message=".*strict-schema transformation")


class Api:
    """A hosted model, or one on an OpenAI-compatible server."""

    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._seconds = choice.request_timeout or REQUEST_SECONDS
        try:
            self._model = _open(choice)
        except (errors.UserError, ImportError, ValueError) as error:
            raise UsageError(f"cannot use --model {choice.name}: {self._safe(str(error))}") from None
        self.endpoint = self._model.base_url or self._model.system
        self._strict = True

    @property
    def calls_tools(self) -> bool | None:
        """None if only a probe can tell, as on servers and routers that accept `tools` for any model."""
        if not self._model.profile.get("supports_tools", True):
            return False
        return True if self._choice.is_listed and self._model.system != "openrouter" else None

    async def open(self) -> None:
        await self._model.__aenter__()

    async def close(self) -> None:
        await self._model.__aexit__(None, None, None)

    async def send(self, request: Request) -> Reply:
        settings: dict[str, Any] = {
            "max_tokens": request.max_output,
            "max_retries": 0,  # A retry inside the SDK would be a call without a reservation.
            "timeout": self._seconds,
            "request_timeout": self._seconds,
            "cache": True,
        }
        if self._model.system == "openai":
            settings["openai_store"] = False
        must_call, strict = not self._model.profile.get("forced_tool_choice_disables_thinking"), self._strict
        parameters = wire.parameters_of(request, strict=strict, must_call=must_call)
        try:
            response = await model_request(
                self._model,
                list(map(wire.sent, request.messages)),
                model_settings=cast("ModelSettings", settings),
                model_request_parameters=parameters,
                instrument=False,
            )
        except errors.ModelSchemaTooComplexError as error:
            # The size of grammar that a provider will compile is not published. Replies are validated here anyway.
            self._strict = False
            raise replace(self._fault(error, bool(request.tools)), retries=RETRIES if strict else 0) from None
        except Exception as error:  # SDKs raise whatever their parser meets when a server sends garbage.
            raise self._fault(error, bool(request.tools)) from None
        return wire.received(response)

    def _fault(self, error: Exception, sent_tools: bool) -> CallFault:
        status = getattr(error, "status_code", None)
        detail = self._safe(f"HTTP {status}: {_provider_message(error)}" if status else str(error))
        name = self._choice.name
        message = f"{name}: {detail}"
        match error:
            case errors.ContentFilterError():
                return CallFault(Refusal(message), maybe_billed=True)
            case errors.ModelContextWindowExceededError():
                return CallFault(TooLong(message))
            case _ if status == 400 and "available context size" in detail:  # As llama.cpp words it.
                return CallFault(TooLong(f"{message} (see context_window)"))
            case _ if sent_tools and status in (400, 404, 422, 500, 501) and "tool" in detail.lower():
                return CallFault(Rejected(f"{message} (try --tools text)"))
            case errors.ModelAuthenticationError() | errors.ModelNotFoundError() | errors.ModelQuotaExceededError():
                return CallFault(FatalFault(message))
            case errors.ModelConnectionError(phase="connect"):
                return CallFault(FatalFault(f"{name}: cannot reach {self._safe(self.endpoint)}"), _CONNECT_RETRIES)
            case errors.ModelRequestTimeout() | errors.ModelTimeoutError(phase="read"):
                advice = "for a slow server, raise request_timeout or lower --concurrency"
                late = AgentFailure(f"{name}: no reply within {self._seconds:,} s; {advice}")
                return CallFault(late, _TIMEOUT_RETRIES, maybe_billed=True)
            case errors.ModelRequestRejectedError() | errors.UserError():
                return CallFault(Rejected(message))
            case errors.ModelHTTPError() if status not in _GATEWAY_STATUSES:
                transient = error.status_code in (409, 429) or error.status_code >= 500
                return CallFault(AgentFailure(message), RETRIES if transient else 0, retry_after=error.retry_after)
        retry_after = getattr(error, "retry_after", None)
        return CallFault(AgentFailure(message), RETRIES, maybe_billed=True, retry_after=retry_after)

    def _safe(self, message: str) -> str:
        """One short line without keys, which some providers repeat in their errors."""
        in_environment = (value for name, value in os.environ.items() if name.endswith(("_KEY", "_TOKEN")))
        keys = [self._choice.api_key, *(value for value in in_environment if len(value) >= 8)]
        for key in filter(None, keys):
            message = message.replace(key.strip() or key, "[key]")
        return " ".join(mask(message).split())[:_LONGEST_MESSAGE]


def _open(choice: ModelChoice) -> Model:
    if not choice.base_url:
        return infer_model(choice.name)
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    # Every compatible server obeys `max_tokens`. Some ignore its newer name, which would leave the output uncapped.
    profile = None if choice.is_listed else OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
    provider = OpenAICompatibleProvider("compatible", base_url=choice.base_url, api_key=choice.api_key, profile=profile)
    return OpenAIChatModel(choice.name, provider=provider)


def _provider_message(error: Exception) -> str:
    body = getattr(error, "body", None)
    for key in ("error", "message"):
        if isinstance(body, dict):
            body = body.get(key, body)
    return str(body or error)
