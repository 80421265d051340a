"""Items in the formats of other tools: one file for each, listed in formats.py."""
