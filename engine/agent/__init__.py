"""The graph that turns a request into an item."""
