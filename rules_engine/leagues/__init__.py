"""League points and standings."""
