"""Talking to a language model. It knows no items."""
