"""The client of the operator's MCP servers."""
