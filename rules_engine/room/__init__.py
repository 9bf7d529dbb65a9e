"""Seats and tables: the draw, the button, balancing and breaking."""
