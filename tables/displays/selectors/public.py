"""What the lobby, the venue's board and a player's own phone show. No more than display names is public."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from tables.models import Move
from tables.seating.selectors import room
from tournaments.core import access
from tournaments.entries import door_codes
from tournaments.entries.selectors import field
from tournaments.entries.selectors.door import offer_key
from tournaments.events.selectors import events, timeline, windows
from tournaments.models import Action, Entry, Event, Penalty, Player, Venue
from tournaments.players.selectors import players

BOARD_AHEAD = timedelta(hours=18)
_GIVE_A_PLACE = (Action.REGISTERED, Action.INVITED, Action.CALLED, Action.HELD_SEAT_GIVEN)


def _line_moves(event: Event) -> bool:
    """Whether there is any point in waiting."""
    return windows.calls_waitlist(event) or event.opens_later is not None


def board(venue: Venue, now: datetime) -> dict[str, Any]:
    listed = events.current(venue, now)
    today = list(listed.filter(starts_at__lt=now + BOARD_AHEAD)) or list(listed[:3])
    return {"rows": [(event, field.summary(event), timeline.timeline(event, now)) for event in today]}


def others_entry(token: str, entry: Entry) -> Entry | None:
    """A live entry that this phone holds for somebody other than the entry's player."""
    holder = access.phone_player(token, entry.event.venue)
    return players.unfinished_entries(holder).first() if holder and holder.pk != entry.player_id else None


def sign_up_form(event: Event, player: Player | None, now: datetime) -> dict[str, Any]:
    """What the house needs to ask. A demo's visitor is not in any room, so is given the code."""
    is_sample = event.rulebook.entries.shows_code and event.venue.organisation.is_sample
    return {
        "declarations": list(players.declarations(event, player)),
        "offer": offer_key(event),
        "asks_email": settings.MAIL_CONFIGURED,
        "sample_code": door_codes.current(event, now) if is_sample else "",
    }


def _last_moves(entry_id: int) -> QuerySet[Move]:
    return Move.objects.filter(entry=entry_id).order_by("-pk")[:10]


def _penalty(entry_id: int, now: datetime) -> QuerySet[Penalty]:
    return Penalty.objects.filter(Penalty.serving(now), entry=entry_id).order_by("-pk")[:1]


def own_page(event: Event, player_id: int, now: datetime) -> dict[str, Any]:
    """The player's live entry or, failing that, their latest."""
    theirs = list(field.of_player(event.pk, player_id))
    player = theirs[0].player if theirs else Player.objects.get(pk=player_id)
    played = [entry for entry in theirs if entry.status != Entry.Status.CANCELLED]
    entry = (played or theirs)[-1] if theirs else None
    seen: dict[str, Any] = {"player": player, "entry": entry, **sign_up_form(event, player, now)}
    if entry is None:
        return seen
    entry.event = event
    if entry.status == Entry.Status.WAITING:
        seen |= {"place_in_line": field.place_in_line(entry), "line_moves": _line_moves(event)}
    elif entry.status == Entry.Status.BUSTED or entry.place:
        seen["result"] = field.result_of(entry)
        seen["alternates_to_come"] = windows.alternates_to_come(event).exists()
        seen["cash_games"] = list(events.cash_games(event.venue))
        seen["may_reenter"] = not field.reentry_refusal(event, player.pk)
    elif entry.in_play:
        seen |= {"seat": room.seat_of(entry), "moves": list(_last_moves(entry.pk))}
        seen["penalty"] = _penalty(entry.pk, now).first()
    elif entry.status == Entry.Status.ACTIVE:
        seen["too_late"] = event.is_running and windows.is_too_late(event, entry)
    elif entry.why_cancelled == Entry.Why.NEVER_SEATED:
        steps = set(entry.log.filter(undone=False).values_list("action", flat=True))
        seen |= {"held_a_place": not steps.isdisjoint(_GIVE_A_PLACE), "waited": Action.WAITLISTED in steps}
    seen |= field.knockouts(entry)
    if event.is_over or len(played) < len(theirs):
        seen["refund_due"] = sum(one.refund for one in field.refunds_due(event).filter(player=player))
    return seen
