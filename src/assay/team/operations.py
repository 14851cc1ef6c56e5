"""The six `orchestrate_*` tools. Their signatures are the declarations, for MCP clients and for Assay's own agents."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from assay.errors import UsageError
from assay.team import templates
from assay.team.api import Team
from assay.team.plans import Options
from assay.team.results import Result

Model = Annotated[str | None, Field(description="Only if the user names one.")]
MaxTokens = Annotated[int | None, Field(description="A hard cap on the run's tokens, input included.")]


class Converge(BaseModel):
    model_config = ConfigDict(extra="forbid")

    mode: Literal["all", "any"] = Field(default="all", description="`any` stops the rest once minCompleted succeed.")
    minCompleted: int = 1
    timeoutMs: int = 600_000
    retryFailed: bool = Field(default=False, description="Retry each failure once.")


class Runs(msgspec.Struct):
    """What `status` and `stop` give."""

    results: list[Result]
    key: str


def as_data(value: Result | Runs) -> dict[str, Any]:
    if isinstance(value, Runs):
        return {value.key: [result.outline() for result in value.results]}
    return dict(msgspec.to_builtins(value))


class Operations:
    def __init__(self, team: Team) -> None:
        self._team = team

    @property
    def all(self) -> list[Callable[..., Awaitable[Result | Runs]]]:
        starting = self.orchestrate_delegate, self.orchestrate_review, self.orchestrate_explore
        return [*starting, self.orchestrate_converge, self.orchestrate_status, self.orchestrate_stop]

    def description(self, operation: Callable[..., object]) -> str:
        """The docstring on one line. That of `delegate` also lists the templates, with the user's own."""
        text = " ".join((operation.__doc__ or "").split())
        if operation != self.orchestrate_delegate:
            return text
        return f"{text} Templates: {', '.join(map(self._signature, templates.files(self._team.settings)))}."

    async def orchestrate_delegate(
        self,
        tasks: Annotated[list[str] | None, Field(description="1 to 20 self-contained tasks, a child each.")] = None,
        task: Annotated[str | None, Field(description="One task, which is never split.")] = None,
        template: str | None = None,
        templateArgs: Annotated[
            dict[str, str | list[str]] | None,
            Field(description="One may be a list, which gives a task for each element. Extra strings are context."),
        ] = None,
        role: Literal["executor", "reviewer", "researcher", "devil"] = "executor",
        model: Model = None,
        concurrency: Annotated[int | None, Field(description="Default 4.")] = None,
        maxTokens: MaxTokens = None,
        run_in_background: Annotated[bool, Field(description="Return the runId at once.")] = False,
        converge: Converge | None = None,
    ) -> Result:
        """Run independent tasks side by side, each by an agent that can read the project. Give one of tasks, task and
        template."""
        rules = converge or Converge()
        return await self._team.delegate(
            tasks,
            task=task,
            template=template,
            template_args=templateArgs,
            role=role,
            mode=rules.mode,
            min_completed=rules.minCompleted,
            retry_failed=rules.retryFailed,
            **_options(model, maxTokens, rules.timeoutMs)
            | {"concurrency": concurrency, "background": run_in_background},
        )

    async def orchestrate_review(
        self,
        target: Annotated[str, Field(description="The text to review, or paths and what they are meant to do.")],
        aspects: list[str] | None = None,
        reviewers: Annotated[int, Field(description="1 to 5.")] = 2,
        model: Model = None,
        maxTokens: MaxTokens = None,
        timeoutMs: int | None = None,
    ) -> Result:
        """Get independent reviews of a plan, a design or code, merged into risks, challenged assumptions, edge cases
        and suggestions for you to rule on."""
        options = _options(model, maxTokens, timeoutMs)
        return await self._team.review(target, aspects=aspects, reviewers=reviewers, **options)

    async def orchestrate_explore(
        self,
        topic: str,
        directions: Annotated[list[str] | None, Field(description="Up to 6, a researcher each.")] = None,
        directionsCount: Annotated[int, Field(description="Without directions: how many general ones.")] = 3,
        model: Model = None,
        maxTokens: MaxTokens = None,
        timeoutMs: int | None = None,
    ) -> Result:
        """Study several directions of a topic side by side. Gives findings, confidence and evidence for each."""
        options = _options(model, maxTokens, timeoutMs)
        return await self._team.explore(topic, directions=directions, directions_count=directionsCount, **options)

    async def orchestrate_converge(self, runId: str) -> Result:
        """Wait for a run and give its full result. Repeatable. Resumes an interrupted run."""
        return await self._team.converge(runId)

    async def orchestrate_status(self, runId: str | None = None) -> Runs:
        """Give the state of a run and its children, or of all runs."""
        return Runs(self._team.status(runId), "runs")

    async def orchestrate_stop(self, runId: str | None = None) -> Runs:
        """Stop a run, or all that are running. Finished children keep their results."""
        return Runs(await self._team.stop(runId), "stopped")

    def _signature(self, template_id: str) -> str:
        try:
            return f"{template_id}({', '.join(templates.load(self._team.settings, template_id).placeholders)})"
        except UsageError:  # Whoever uses it is told what is wrong with it.
            return template_id


def _options(model: str | None, max_tokens: int | None, timeout_ms: int | None) -> Options:
    return {"model": model, "max_tokens": max_tokens, "timeout": None if timeout_ms is None else timeout_ms / 1000}
