"""Whether somebody who has played may enter again."""

from tournaments.days.selectors import across
from tournaments.entries.selectors import line
from tournaments.models import Entry, Event


def reentry_refusal(event: Event, player_id: int) -> str:
    """Why a player's busts bar another entry, or nothing."""
    return reentry_refusal_after(event, line.of_player(event.pk, player_id) + across.elsewhere(event, player_id))


def reentry_has_closed(event: Event) -> bool:
    if not event.reentry_levels:
        return False
    closes = event.structure.stage_after_level(event.reentry_levels, after_break=event.entry_through_break)
    return event.announced_stage >= closes


def reentry_refusal_after(event: Event, earlier: list[Entry]) -> str:
    """`earlier` has the player's entries on every day of a tournament."""
    is_disqualified = any(entry.disqualified for entry in earlier)
    if not is_disqualified and across.played(event, earlier) and reentry_has_closed(event):
        return f"Re-entry closed after level {event.reentry_levels}."
    return across.limit_reached(event, earlier)
