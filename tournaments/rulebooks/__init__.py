"""An organisation's own rulebooks, and their editor."""
