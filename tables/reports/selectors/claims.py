"""The listed players whom a phone can ask to be, and the phones that have asked."""

import re
from datetime import datetime, timedelta

from django.db.models import QuerySet

from tables.models import PhoneClaim
from tables.reports.selectors.reports import Status
from tournaments.core.names import name_key, search_form, visible
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Player
from tournaments.publicity import selectors as publicity
from tournaments.tokens import digest

# A player may first want their phone when it is time to settle up.
AFTER_THE_END = timedelta(hours=12)


def are_taken(event: Event, now: datetime) -> bool:
    is_long_over = event.is_over and event.ended_at is not None and event.ended_at + AFTER_THE_END < now
    return event.rulebook.floor.player_reports and event.status != Event.Status.CANCELLED and not is_long_over


def without_phones(event: Event, now: datetime) -> QuerySet[Entry]:
    if not are_taken(event, now):
        return Entry.objects.none()
    return _listed(event).filter(player__phones=None, player__erased=False)


def choices(event: Event, now: datetime) -> list[Entry]:
    """The latest entry of each player who has no phone, by name."""
    latest = {entry.player_id: entry for entry in without_phones(event, now).order_by("number")}
    return sorted(latest.values(), key=lambda entry: (entry.player.search_name, entry.namesake))


def alike(event: Event, typed: str, now: datetime) -> list[Entry]:
    """Those whom the typed name may mean. A host lists a friend as "Ada" or "Ada Q", who then types "Ada Quill"."""
    listed = choices(event, now) if visible(typed) else []
    return [entry for entry in listed if _may_mean(event, entry.player.name, typed)]


def is_on_another_phone(event: Event, typed: str) -> bool:
    """Whether somebody whom the typed name may mean is in the event, and has a phone."""
    names = _listed(event).filter(player__phones__isnull=False).values_list("player__name", flat=True)
    return any(_may_mean(event, name, typed) for name in names)


def is_listed(event: Event, player: Player) -> bool:
    return _listed(event).filter(player=player).exists()


def _listed(event: Event) -> QuerySet[Entry]:
    return field.entries(event.pk).exclude(status=Entry.Status.CANCELLED)


def _may_mean(event: Event, name: str, typed: str) -> bool:
    """Where names are shortened the start of a word finds nobody, or a name could be spelled out letter by letter."""
    if not _may_be_one(name, typed):
        return False
    words = _words(name)
    is_whole = name_key(name) == name_key(typed) or all(
        len(one) == 1 or one in words or one.startswith(word) for one, word in zip(_words(typed), words, strict=False)
    )
    return is_whole or set(words) <= set(_words(typed)) or not publicity.of_venue(event.venue_id).shortens


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", search_form(name))


def _may_be_one(name: str, other: str) -> bool:
    ours, theirs = _words(name), _words(other)
    if name_key(name) == name_key(other):
        return True
    if not (ours and theirs):
        return False
    shorter, longer = sorted((set(ours), set(theirs)), key=len)
    return shorter <= longer or all(a.startswith(b) or b.startswith(a) for a, b in zip(ours, theirs, strict=False))


def waiting(event_id: int) -> QuerySet[PhoneClaim]:
    found = PhoneClaim.objects.filter(entry__event=event_id, status=Status.WAITING)
    return found.select_related("entry__player").order_by("pk")


def to_answer(event_id: int) -> QuerySet[PhoneClaim]:
    """An erasure, a merge or another event can overtake a request, which waits on until its own event next changes."""
    return waiting(event_id).filter(entry__player__phones=None, entry__player__erased=False)


def is_to_answer(claim: PhoneClaim) -> bool:
    return claim.status == Status.WAITING and to_answer(claim.entry.event_id).filter(pk=claim.pk).exists()


def latest(event: Event, token: str) -> PhoneClaim | None:
    """What a phone that is nobody's last asked in this event."""
    if not (token and event.rulebook.floor.player_reports):
        return None
    asked = PhoneClaim.objects.filter(entry__event=event, token_digest=digest(token))
    return asked.select_related("entry__player").order_by("pk").last()
