"""Action mode: hands in which the dealer enters every action."""
