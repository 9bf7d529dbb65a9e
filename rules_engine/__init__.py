"""Poker as pure functions on frozen values. No Django and no I/O: time and randomness are arguments."""

import sys

from rules_engine.moved import OldPaths

# First, or a module of a package that has moved would be found there, and run again under its old name.
sys.meta_path.insert(0, OldPaths())
