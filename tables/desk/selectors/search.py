"""Finding a player in two or three letters."""

import re
import unicodedata
from dataclasses import dataclass

from django.db.models import Case, Max, Q, QuerySet, When

from tournaments.core.names import search_form
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Player
from tournaments.players.selectors import players as known

MOST_SHOWN = 60
MOST_OTHERS = 6


@dataclass(frozen=True)
class Meaning:
    """Whom a typed name plainly means: one player, somebody new, or nobody until a person has chosen."""

    player_id: int | None = None
    is_new: bool = False
    doubt: str = ""


@dataclass(frozen=True)
class Found:
    entries: list[Entry]
    more: int
    others: QuerySet[Player]  # the organisation's players who are not in this event
    meaning: Meaning
    to_open: Entry | None  # opening a sheet does no harm, so the only match is enough


def meaning(organisation_id: int, typed: str) -> Meaning:
    words = _words(typed)
    if not words:
        return Meaning(doubt="Type a name that can be seen.")
    players = known.listed(organisation_id).filter(_matching("", words))
    same = list(players.filter(search_name=search_form(typed)).values_list("pk", flat=True)[:2])
    if len(same) == 1:
        return Meaning(player_id=same[0])
    if same:
        return Meaning(doubt="More than one player has that name.")
    names = players.values_list("search_name", flat=True).iterator()
    if any(all(_begins_a_word(word, name) for word in words) for name in names):
        return Meaning(doubt="That could be a new player, or short for one who is known.")
    return Meaning(is_new=True)


def find(event: Event, typed: str, *, only_here: bool = False) -> Found:
    """Each player's current entry. With nothing typed it lists everybody.

    With `only_here`, the others' last nights are those at this venue.
    """
    namesake = _namesake(event, typed)
    typed = namesake.player.name if namesake else typed
    meant = Meaning(player_id=namesake.player_id) if namesake else meaning(event.venue.organisation_id, typed)
    words = _words(typed)
    real = event.entries.exclude(why_cancelled=Entry.Why.MADE_UP)
    ever = real.values("player").annotate(played=Max("pk", filter=~Q(status=Entry.Status.CANCELLED)), latest=Max("pk"))
    current = [row["played"] or row["latest"] for row in ever.filter(_matching("player__", words))]
    rank = Case(When(status__in=Entry.LIVE, then=0), When(status=Entry.Status.BUSTED, then=1), default=2)
    entries = field.entries(event).filter(pk__in=current).select_related("seat__table").prefetch_related("payments")
    listed = list(entries.order_by(closeness("player__", typed), rank, "player__search_name", "number")[:MOST_SHOWN])
    others = known.listed(event.venue.organisation_id).filter(_matching("", words))
    last_played = Max("entries__event__starts_at", filter=Q(entries__event__venue=event.venue) if only_here else None)
    others = others.exclude(pk__in=real.values("player")).annotate(last_played=last_played)
    chosen = [entry for entry in listed if entry.player_id == meant.player_id or len(listed) == 1]
    return Found(
        entries=listed,
        more=max(0, len(current) - MOST_SHOWN),
        others=others.order_by(closeness("", typed), "search_name")[: MOST_OTHERS if words else 0],
        meaning=meant,
        to_open=chosen[0] if chosen else None,
    )


def closest(organisation_id: int, typed: str) -> QuerySet[Player]:
    """As many as the desk is offered. Nothing typed finds nobody."""
    found = known.named(organisation_id, typed).order_by(closeness("", typed), "search_name", "pk")
    return found[: MOST_OTHERS if _words(typed) else 0]


def closeness(prefix: str, typed: str) -> Case:
    """Orders players so that a short list never leaves out the whole name."""
    name, whole = f"{prefix}search_name", search_form(typed[:100])
    return Case(When(Q((name, whole)), then=0), When(Q((f"{name}__startswith", whole)), then=1), default=2)


def _words(typed: str) -> list[str]:
    return search_form(typed[:100]).split()[:5]


def _matching(prefix: str, words: list[str]) -> Q:
    return Q(*((f"{prefix}search_name__contains", word) for word in words))


def _begins_a_word(word: str, name: str) -> bool:
    """Nobody shortens Jordan to "dan". Chinese and Japanese names have no spaces to go by."""
    return unicodedata.east_asian_width(word[0]) == "W" or bool(re.search(rf"(?<!\w){re.escape(word)}", name))


def _namesake(event: Event, typed: str) -> Entry | None:
    """The entry that the screens call "Name (2)"."""
    numbered = re.fullmatch(r"(.+) \(([0-9]{1,4})\)", search_form(typed[:100]))
    if numbered is None:
        return None
    return field.entries(event).filter(player__search_name=numbered[1], namesake=int(numbered[2])).first()
