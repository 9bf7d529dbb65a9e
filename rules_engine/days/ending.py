"""When a day's play stops."""

from datetime import timedelta
from decimal import Decimal
from math import ceil

from rules_engine.structure.blinds import Break, length
from rules_engine.structure.clock import Clock

_INSTANT = timedelta(microseconds=1)


def bags_due(entries: int, percent: Decimal) -> int:
    """How many are left when a day that is played to this percentage of its entries ends."""
    return ceil(entries * percent / 100)


def stopped_at_end(clock: Clock, stage: int) -> Clock:
    """Standing on a stage's last instant, so that the last hands are dealt at its blinds."""
    return Clock(clock.structure, stage, _INSTANT)


def has_run_out(clock: Clock) -> bool:
    return not clock.running and clock.remaining <= _INSTANT


def overnight(clock: Clock) -> Clock:
    """Where a stopped clock waits for the next day. The night takes the place of a break that is on or due."""
    stage = clock.stage + has_run_out(clock)
    while isinstance(clock.structure.stage(stage, "repeat"), Break):
        stage += 1
    return (
        clock if stage == clock.stage else Clock(clock.structure, stage, length(clock.structure.stage(stage, "repeat")))
    )
