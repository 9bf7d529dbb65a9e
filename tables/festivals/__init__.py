"""Festivals, and the public pages of a tournament of several days: its schedule and its draw."""
