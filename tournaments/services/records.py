"""Bringing players in from a list, merging two records of one person, and erasing one."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import cast

from django.db.models import Model, Q, QuerySet, Value
from django.db.models.functions import Replace

from rules_engine.errors import Refusal
from tournaments import topics
from tournaments.change import Change
from tournaments.imports.players import PlayerRow
from tournaments.models import Action, Entry, Event, Incident, LogEntry, Penalty, Player, Request, Statement
from tournaments.selectors.players import everybody
from tournaments.services import players

ERASED = "Erased player"
_FREE_TEXT = (
    Action.OVERRULED,
    Action.WARNED,
    Action.ANNOUNCED,
    Action.CALL_ANSWERED,
    Action.INCIDENT_OPENED,
    Action.INCIDENT_REPORTED,
)


def bring_in(change: Change, rows: Sequence[PlayerRow], same: Mapping[int, bool]) -> list[Player]:
    """The people in a list, made where they are new. `same` has, by row, whether a likely duplicate is one."""
    known, listed = everybody(change.venue.organisation_id), list[Player]()
    for row in rows:
        match = row.known or row.repeats
        if match and same.get(row.row, match.why == "same name"):
            player = known[row.known.index] if row.known else listed[match.index]
        else:
            player = players.create(change, row.name)
        if row.email and not player.email:
            with suppress(Refusal):  # the preview has warned of it, and the player matters more
                players.set_email(player, row.email)
        listed.append(player)
    return list(dict.fromkeys(listed))


def merge(change: Change, keep: Player, duplicate: Player) -> str:
    if keep == duplicate:
        raise Refusal("Choose two different players.")
    live = Entry.objects.filter(status__in=Entry.LIVE)
    if both := live.filter(player=keep, event__in=live.filter(player=duplicate).values("event")).first():
        raise Refusal(f"Both were still in {both.event.name}, so they are two people, or one entry must be cancelled.")
    played = Entry.objects.filter(entered_at__isnull=False)
    event = played.filter(player=keep, event__in=played.filter(player=duplicate).values("event")).first()
    night = keep.scores.filter(night__in=duplicate.scores.exclude(place=None).values("night")).first()
    if shared := (event.event.name if event else night.title if night else None):
        change.warn(f"Both played in {shared}, so they may be two people. A merge cannot be undone.")
    _touch(change, duplicate)
    for relation in Player._meta.related_objects:
        model, column = cast(type[Model], relation.related_model), relation.field.name
        model._default_manager.filter(**{column: duplicate}).update(**{column: keep})
    keep.entries.filter(namesake__gt=1).exclude(event__entries__player__in=_namesakes(keep)).update(namesake=1)
    for flag in ("member", "employee", "dealer"):
        setattr(keep, flag, getattr(keep, flag) or getattr(duplicate, flag))
    keep.email, keep.age_confirmed = keep.email or duplicate.email, max(keep.age_confirmed, duplicate.age_confirmed)
    keep.save()
    _touch(change, keep)
    change.log(Action.PLAYER_CHANGED, player=keep.pk, merged=duplicate.pk)
    duplicate.delete()
    return f"{duplicate.name} is now part of {keep.name}'s record."


def erase(change: Change, player: Player) -> str:
    """Results stay, under no name."""
    if live := player.entries.filter(status__in=Entry.LIVE).exclude(event__status__in=Event.OVER).first():
        raise Refusal(f"{player.name} holds an entry in {live.event.name}. Cancel it, or wait until that is over.")
    _scrub(player)
    players.revoke_phones(change, player)
    player.bans.all().delete()
    Player(
        pk=player.pk, organisation=player.organisation, name=ERASED, created_at=player.created_at, erased=True
    ).save()
    player.entries.update(namesake=1, host=None)
    _touch(change, player)
    change.log(Action.PLAYER_CHANGED, player=player.pk, erased=True)
    return "The player is erased. Their results stay, with no name."


def _namesakes(player: Player) -> QuerySet[Player]:
    return player.organisation.players.filter(search_name=player.search_name).exclude(pk=player.pk)


def _scrub(player: Player) -> None:
    """The name may also stand in answers to taps and in what staff typed, at the events that the player entered."""
    events, name = player.entries.values("event"), player.name
    typed: Iterable[tuple[type[Model], str, Q]] = [
        (Request, "message", Q(venue__organisation=player.organisation_id)),
        (LogEntry, "reason", Q(event__in=events)),
        (Penalty, "note", Q(entry__event__in=events)),
        (Incident, "subject", Q(event__in=events)),
        (Statement, "text", Q(incident__event__in=events)),
        (Event, "announcement", Q(pk__in=events)),
    ]
    for model, column, where in typed:
        # A mark that is shorter than any name, so that the text still fits its column.
        rows = model._default_manager.filter(where, **{f"{column}__contains": name})
        rows.update(**{column: Replace(column, Value(name), Value("…"))})
    for logged in LogEntry.objects.filter(event__in=events, action__in=_FREE_TEXT):
        logged.data = {key: str(text).replace(name, "…") for key, text in logged.data.items()}
        logged.save()


def _touch(change: Change, player: Player) -> None:
    change.touch(topics.phone_access(player.pk))
    for event in Event.objects.filter(entries__player=player).exclude(status=Event.Status.CANCELLED).distinct():
        change.touch(*(topic(event.pk) for topic in (topics.floor, topics.room, topics.desk, topics.lobby)))
