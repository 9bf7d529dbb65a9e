"""Venues, their staff, and signing in."""
