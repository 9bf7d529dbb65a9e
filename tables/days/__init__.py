"""A later day: its draw, its opening, and putting a bag right."""
