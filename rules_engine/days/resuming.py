"""Where a later day's clock starts."""

from datetime import timedelta

from rules_engine.structure.clock import Clock


def progress(clock: Clock) -> tuple[int, timedelta]:
    """Of two stopped clocks, the one that had got less far has less."""
    return clock.stage, -clock.remaining
