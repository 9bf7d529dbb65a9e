"""Making a tournament with its flights and later days."""

from collections.abc import Sequence
from typing import Any

from rules_engine.rules.rulebook import Preset
from tables.seating.services import floor_plan
from tournaments.core.change import Change
from tournaments.days.services import days
from tournaments.days.services.days import Planned
from tournaments.models import Event


def create(change: Change, preset: Preset, name: str, plan: Sequence[Planned], **terms: Any) -> list[Event]:
    """Returns an event for each of the `plan`, in its order. `terms` are any of the preset's that are to differ."""
    events = [floor_plan.create_event(change, preset, name=name, starts_at=one.starts_at, **terms) for one in plan]
    days.join(change, name, list(zip(events, plan, strict=True)))
    return events
