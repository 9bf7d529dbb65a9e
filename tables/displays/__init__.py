"""What the public sees: the lobby's screens and a player's phone."""
