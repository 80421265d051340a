"""Item pictures."""
