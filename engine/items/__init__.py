"""Catalog, pricing, rarity and the budget solver."""
