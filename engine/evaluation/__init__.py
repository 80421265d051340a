"""Measures the agent on labelled requests."""
