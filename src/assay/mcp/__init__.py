"""The MCP server. Its tools are in `tools`, and see only the folder that it was started in."""
