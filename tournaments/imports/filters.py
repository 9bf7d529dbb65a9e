"""Imports offer templates nothing of their own."""

GLOBALS = ()
