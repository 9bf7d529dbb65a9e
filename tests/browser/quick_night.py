"""The product's settings, with a clock that a test sets, and screens that follow another process's changes at once."""

from tests.faults.settable_clock import *  # noqa: F403

LIVE_SWEEP_SECONDS = 0.1
