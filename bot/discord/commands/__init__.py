"""Slash commands. Each calls the shop and renders the result."""
