"""Catalogs, items and rulesets. Nothing here waits on a database or a model."""
