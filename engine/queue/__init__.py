"""Who runs which commission, and when."""
