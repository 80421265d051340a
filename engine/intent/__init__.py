"""From a player's request to an Intent."""
