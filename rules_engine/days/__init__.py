"""Flights and later days: when a day ends, which bags play, and the order of those who are out."""
