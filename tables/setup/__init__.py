"""Setting up a venue's events."""
