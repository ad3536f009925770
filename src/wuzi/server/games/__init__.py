"""Playing, watching and keeping games."""
