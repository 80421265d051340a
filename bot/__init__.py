"""The front doors: Discord, the terminal and the MCP server."""
