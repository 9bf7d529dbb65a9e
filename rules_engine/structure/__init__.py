"""Blinds, the clock, and the chips that they are played with."""
