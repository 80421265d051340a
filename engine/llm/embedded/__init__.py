"""The model that starts by itself when no server is configured."""
