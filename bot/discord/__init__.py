"""The Discord front door."""
