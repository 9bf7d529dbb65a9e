"""Finding a player in two or three letters."""

from dataclasses import dataclass

from django.db.models import Case, Max, Q, QuerySet, When

from tournaments.models import Entry, Event, Player
from tournaments.names import search_form
from tournaments.selectors import field

MOST_SHOWN = 60
MOST_OTHERS = 6


@dataclass(frozen=True)
class Found:
    entries: list[Entry]
    more: int
    others: QuerySet[Player]  # the organisation's players who are not in this event


def find(event: Event, typed: str) -> Found:
    """Each player's current entry. With nothing typed it lists everybody."""
    words = search_form(typed[:100]).split()[:5]
    ever = event.entries.values("player").annotate(
        played=Max("pk", filter=~Q(status=Entry.Status.CANCELLED)), latest=Max("pk")
    )
    current = [row["played"] or row["latest"] for row in ever.filter(_matching("player__", words))]
    rank = Case(When(status__in=Entry.LIVE, then=0), When(status=Entry.Status.BUSTED, then=1), default=2)
    first = Case(When(player__search_name__startswith=" ".join(words), then=0), default=1)
    entries = field.entries(event).filter(pk__in=current).select_related("seat__table").prefetch_related("payments")
    others = Player.objects.filter(_matching("", words), organisation=event.venue.organisation_id, erased=False)
    others = others.exclude(entries__event=event).annotate(last_played=Max("entries__event__starts_at"))
    return Found(
        entries=list(entries.order_by(first, rank, "player__search_name", "number")[:MOST_SHOWN]),
        more=max(0, len(current) - MOST_SHOWN),
        others=others.order_by("search_name")[: MOST_OTHERS if words else 0],
    )


def _matching(prefix: str, words: list[str]) -> Q:
    return Q(*((f"{prefix}search_name__contains", word) for word in words))
