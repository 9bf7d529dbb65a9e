"""Places, and what they win."""
