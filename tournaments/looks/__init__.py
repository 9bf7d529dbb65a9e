"""The house's look: its theme, colours and pictures."""
