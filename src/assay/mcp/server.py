"""Puts the tools on the official SDK's server."""

from __future__ import annotations

from collections.abc import Mapping
from functools import wraps
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations

from assay import __version__
from assay.errors import UsageError
from assay.mcp import progress
from assay.mcp.project import Project, open_project
from assay.mcp.tools import Declaration, declarations
from assay.team.roles import POLICY


async def serve(path: str, flags: Mapping[str, Any]) -> None:
    """Until the client closes standard input. `flags` are settings."""
    async with open_project(path, flags) as project:
        await Server(project).run_stdio_async()


class Server(MCPServer[None]):
    def __init__(self, project: Project) -> None:
        policy = POLICY if project.settings.team.auto else None
        super().__init__("assay", instructions=policy, version=__version__, log_level="WARNING")
        for declaration in declarations(project):
            self._declare(declaration)

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        # The SDK drops unknown arguments, so a misspelt `maxTokens` would run without its cap.
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                raise ToolError(f"{name} has no argument {unknown[0]!r}; it takes {', '.join(known)}")
        async with progress.sent_to(context):
            return await super().call_tool(name, arguments, context)

    def _declare(self, declaration: Declaration) -> None:
        function = declaration.function

        @wraps(function)
        async def call(**arguments: Any) -> CallToolResult:
            try:
                data, text = declaration.reply(await function(**arguments))
            except UsageError as error:
                raise ToolError(str(error)) from None
            return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=data)

        self.add_tool(
            call,
            description=declaration.description or " ".join((function.__doc__ or "").split()),
            annotations=_hints(declaration),
            structured_output=False,  # Output schemas would double what the definitions cost in each conversation.
        )


def _hints(declaration: Declaration) -> ToolAnnotations:
    """The protocol takes a tool that does not say otherwise to be destructive. None here changes the user's files."""
    if declaration.read_only:
        return ToolAnnotations(read_only_hint=True, open_world_hint=False)
    return ToolAnnotations(destructive_hint=declaration.can_stop_a_run)
