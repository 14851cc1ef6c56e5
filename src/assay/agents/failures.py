"""The ways in which an agent ends without an answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

if TYPE_CHECKING:
    from assay.agents.tools import Read


class AgentFailure(Exception):
    """No valid answer. The message names the cause and holds no key.

    `partial` is the model's last attempt at an answer (JSON if it got that far), and `reads` what its tools had read.
    """

    ending: ClassVar[Literal["error", "refusal", "max-tokens"]] = "error"
    partial: str = ""
    reads: tuple[Read, ...] = ()


class InvalidAnswer(AgentFailure):
    """The model used up its corrections or its turns."""


class Refusal(AgentFailure):
    """The model or the provider's filter declined."""

    ending = "refusal"


class Truncated(AgentFailure):
    """The reply reached its output limit."""

    ending = "max-tokens"


class Rejected(AgentFailure):
    """The provider will not take this request, though it may take others."""


class TooLong(Rejected):
    """The request does not fit the model's window."""


class BudgetSpent(AgentFailure):
    """The call was not made, because it could have passed a cap."""

    ending = "max-tokens"


class FatalFault(AgentFailure):
    """No call can succeed: a bad key, an unknown model, a spent quota or a server that cannot be reached."""


@dataclass
class CallFault(Exception):
    """A call that gave no reply. `failure` is how it ends if its `retries` do not help."""

    failure: AgentFailure
    retries: int = 0
    maybe_billed: bool = False
    retry_after: float | None = None
