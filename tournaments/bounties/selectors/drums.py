"""A mystery event's envelopes: those that are left, and those that have been drawn."""

from tournaments.days.selectors import days
from tournaments.models import Drum, Entry, Envelope, Event


def has_envelopes(event: Event) -> bool:
    """Whether it is a mystery event, even if they have yet to be cut."""
    return bool(event.bounty) and event.bounty_terms.is_mystery


def of(event: Event) -> Drum | None:
    """It may have been cut on an earlier day."""
    if event.tournament_id is None:
        return Drum.objects.filter(event=event).first()
    so_far = days.standing(event).filter(day__number__lte=event.day.number)
    return Drum.objects.filter(event__in=so_far.values("pk")).first()


def is_hunted(event: Event, entry: Entry) -> bool:
    """Whether its knockout wins anything."""
    if not has_envelopes(event):
        return bool(event.bounty)
    return (drum := of(event)) is not None and entry.pk in drum.hunted


def drawn(event: Event) -> dict[int, int]:
    """The cents in each, by the entry for whose knockout it was drawn, the earliest first."""
    envelopes = Envelope.objects.filter(entry__event=event, entry__entered_at__isnull=False)
    return dict(envelopes.order_by("pk").values_list("entry", "cents"))
