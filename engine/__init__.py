"""Everything behind the front doors."""
