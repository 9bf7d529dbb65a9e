"""The bubble and the next prize jump. Neither is known until the field is final, and a deal ends both."""

from rules_engine.prizes import bubble as rules
from rules_engine.prizes.bubble import Bubble, Jump
from tables.displays.selectors import line
from tables.live import rows, states
from tables.live.store import Reader
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers


def bubble(read: Reader, event_id: int) -> Bubble | None:
    if not _is_decided_by_places(read, event_id):
        return None
    summary = read(states.summary, event_id)
    return rules.bubble(summary.left, summary.entries, *field.rewards(rows.terms(read, event_id), summary))


def next_jump(read: Reader, event_id: int) -> Jump | None:
    if not _is_decided_by_places(read, event_id):
        return None
    event, summary = rows.terms(read, event_id), read(states.summary, event_id)
    return rules.next_jump(summary.left, read(prizes, event_id), event.prize_plan.gifts)


def prizes(read: Reader, event_id: int) -> tuple[int, ...]:
    """By place. Those still to be won include their shares of what a disqualified player has forfeited."""
    event, summary = rows.terms(read, event_id), read(states.summary, event_id)
    if not days.holds_whole_field(event):
        return tuple(summary.prizes)
    if not 0 < summary.left < len(summary.prizes) or not event.entries.filter(disqualified=True).exists():
        return tuple(summary.prizes)
    left = list(field.in_play(event).values_list("pk", flat=True))
    return (*finishers.still_to_win(event, summary, left), *summary.prizes[summary.left :])


def _is_decided_by_places(read: Reader, event_id: int) -> bool:
    event = rows.terms(read, event_id)
    if days.is_flight(event):
        return False
    if not event.is_running or event.entry_open or event.deal or read(line.has_alternates, event_id):
        return False
    return "rebuy" not in dict(read(states.on_sale, event_id))
