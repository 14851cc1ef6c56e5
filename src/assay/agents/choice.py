"""Which model to use, and what is known about it without calling it or having its key."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, get_args
from urllib.parse import urlsplit

from assay.config import Calling, Settings
from assay.errors import UsageError

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, Provider

HOST = "host"
_HOST_WINDOW = 100_000
_UNKNOWN_WINDOW = 32_000


@dataclass(frozen=True)
class ModelChoice:
    """`name` is `PROVIDER:NAME`, `host`, or the name of a model on the OpenAI-compatible server at `base_url`."""

    name: str
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    tools: Calling = "auto"
    context_window: int | None = None
    language: str | None = None
    max_output: int | None = None
    request_timeout: int | None = None

    def __post_init__(self) -> None:
        if self.base_url:
            _check_url(self.base_url)
        elif not self.is_host and not all(self.name.partition(":")):
            raise UsageError(f"--model {self.name!r} is not PROVIDER:NAME or 'host', and there is no --base-url")
        if self.tools not in get_args(Calling):
            raise UsageError(f"--tools must be one of {', '.join(get_args(Calling))}, not {self.tools!r}")
        if self.context_window is not None and self.context_window < 1024:
            raise UsageError(f"context_window must be at least 1024 tokens, not {self.context_window}")
        if self.max_output and self.max_output > self.window // 2:
            raise UsageError(f"max_output must be at most half of the context_window of {self.window:,} tokens")
        if self.api_key and not (self.api_key.isascii() and self.api_key.isprintable()):
            raise UsageError("ASSAY_API_KEY holds a line break or another character that no key has")

    @property
    def is_host(self) -> bool:
        return self.name == HOST

    @property
    def is_listed(self) -> bool:
        """Whether this is a hosted model with a published price."""
        return self._listing is not None

    @property
    def window(self) -> int:
        listed = self._listing[1].context_window if self._listing else None
        return self.context_window or listed or (_HOST_WINDOW if self.is_host else _UNKNOWN_WINDOW)

    def output_limit(self, wanted: int) -> int:
        """What a request carries when its task would like `wanted` tokens."""
        return self.max_output or min(wanted, self.window // 4)

    def price(self, input_tokens: int, output_tokens: int, cache_read: int = 0, cache_write: int = 0) -> Decimal | None:
        """US dollars for one call, or None where the price is unknown. `input_tokens` includes the cached ones."""
        if self._listing is None:
            return None
        from genai_prices import Usage

        provider, model = self._listing
        cache_read = min(cache_read, input_tokens)
        usage = Usage(
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read,
            cache_write_tokens=min(cache_write, input_tokens - cache_read),
        )
        return model.calc_price(usage, provider).total_price

    @cached_property
    def _listing(self) -> tuple[Provider, ModelInfo] | None:
        if self.is_host:
            return None
        from genai_prices.data_snapshot import get_snapshot

        provider, name = (None, self.name) if self.base_url else self.name.split(":", 1)
        try:
            return get_snapshot().find_provider_model(name, None, provider, self.base_url or None)
        except LookupError:
            return None


def choose(settings: Settings, role: str = "") -> ModelChoice:
    """The model that the settings give to a role. `ASSAY_API_KEY` goes to the server at `base_url` and to no other."""
    if not settings.uses_model:
        raise UsageError("this needs a model; name one with --model")
    name = settings.models.get(role) or str(settings.model)
    base_url = None if name == HOST else settings.base_url
    key = os.environ.get("ASSAY_API_KEY") if base_url else None
    return ModelChoice(
        name,
        base_url,
        key,
        settings.tools,
        settings.context_window,
        settings.language,
        settings.max_output,
        settings.request_timeout,
    )


def _check_url(url: str) -> None:
    """The message never repeats the URL, which may hold a key."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError("--base-url must be an http or https URL, such as http://127.0.0.1:8080/v1")
    if parts.username or parts.password or parts.query:
        raise UsageError("--base-url must not hold credentials or a query; put the key in ASSAY_API_KEY")
