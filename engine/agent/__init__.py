"""The graph that turns a request into an item, and the model behind it."""
