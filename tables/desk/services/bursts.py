"""Staff's answer to a burst of sign-ups: they are made up, or they are real."""

from collections.abc import Collection

from rules_engine.errors import Refusal
from tables.desk.services import desk
from tournaments.core.change import EventChange
from tournaments.entries.selectors import bursts
from tournaments.entries.services import entries
from tournaments.models import Action, Entry


def remove(change: EventChange, entry_ids: Collection[int]) -> str:
    """Anybody who has paid or checked in since the names were listed stays."""
    entries.require_not_over(change)
    if not entry_ids:
        raise Refusal("Tick the names to remove.")
    chosen = set(entry_ids)
    made_up = [entry for entry in bursts.removable(change.event) if entry.pk in chosen]
    if not made_up:
        raise Refusal("Those names have gone already, or have been seen at the desk. Nothing was changed.")
    change.log(Action.BURST_REMOVED, players=len(made_up))
    for entry in made_up:
        desk.cancel(change, entry, Entry.Why.MADE_UP)
    said = f"{len(made_up):,} sign-up{'s are' if len(made_up) > 1 else ' is'} removed."
    staying = change.event.entries.filter(pk__in=chosen, status__in=Entry.LIVE).count()
    return said + f" {staying:,} stayed, having been seen at the desk." * bool(staying)


def keep(change: EventChange, last_seen: int) -> str:
    """`last_seen` is the burst's newest entry as it was shown. Later ones have not been looked at."""
    real = [one.entry for one in bursts.burst(change.event) if one.entry <= last_seen]
    if not real:
        raise Refusal("That has already been decided.")
    change.double_check(f"These {len(real):,} names will count as real, and can then be cancelled only one by one.")
    change.event.entries.filter(pk__in=real).update(known_real=True)
    change.log(Action.BURST_KEPT, players=len(real))
    return "They all stay."
