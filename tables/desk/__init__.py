"""The door: signing up, checking in and paying."""
