"""Commissions, offers, purses, ledger and inventories."""
