"""`assay mcp`."""

from typing import Annotated

from typer import Argument

from assay.cli.models import ModelFlags, with_model_flags


@with_model_flags
def mcp(
    path: Annotated[str, Argument(metavar="FOLDER", help="All that the tools may read.")] = ".",
    *,
    model_flags: ModelFlags,
) -> None:
    """Serve audits and teams to an MCP client, over standard input and output."""
    import asyncio

    from assay.mcp.server import serve

    asyncio.run(serve(path, model_flags))
