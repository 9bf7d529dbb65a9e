"""Whose entry a phone holds, before it is connected to another."""

from tournaments.core import access
from tournaments.models import Entry
from tournaments.players.selectors import players


def others_entry(token: str, entry: Entry) -> Entry | None:
    """A live entry that this phone holds for somebody other than the entry's player."""
    holder = access.phone_player(token, entry.event.venue)
    return players.unfinished_entries(holder).first() if holder and holder.pk != entry.player_id else None
