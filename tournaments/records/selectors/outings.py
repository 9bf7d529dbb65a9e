"""Finished events and imported nights as one history, read in a fixed number of queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.db.models.functions import Coalesce

from rules_engine.records import Finish
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, PastResult, Payment, Venue
from tournaments.publicity.selectors import in_deal
from tournaments.records.selectors.scope import Scope

Key = tuple[bool, int]  # whether a night was run here, and the id of its event or else of its imported night


@dataclass(frozen=True)
class Night:
    key: Key
    day: date
    title: str
    venue: Venue
    entries: int
    event_code: str = ""  # an imported night has none

    @property
    def pk(self) -> int:
        return self.key[1]


class Outing(NamedTuple):
    night: Night
    player: int
    finish: Finish
    is_hidden_share: bool = False  # of a deal, so what they won is left out


def nights(scope: Scope) -> list[Night]:
    """Oldest first."""
    past = scope.past_nights().order_by("pk").values_list("pk", "day", "title", "venue", "entries")
    found = [Night((False, pk), day, title, scope.venues[venue], size) for pk, day, title, venue, size in past]
    title = Coalesce("tournament__name", "name")
    events = scope.events().values_list("pk", "starts_at", title, "venue", "code").order_by("starts_at", "pk")
    for pk, starts_at, name, venue_id, code, size in events.annotate(size=Count("entries__place")):
        venue = scope.venues[venue_id]
        found.append(Night((True, pk), starts_at.astimezone(venue.zone).date(), name, venue, size, code))
    return sorted(found, key=lambda night: night.day)


def outings(scope: Scope, player_id: int | None = None) -> list[Outing]:
    """One for each night of each player, or of the one player, oldest first."""
    theirs = Q() if player_id is None else Q(player=player_id)
    by_night: dict[Key, dict[int, Finish]] = {}
    for key, player, finish in (*_in_events(scope, theirs), *_imported(scope, theirs)):
        there = by_night.setdefault(key, {})
        there[player] = there[player].together_with(finish) if player in there else finish
    hidden = _hidden_shares(scope)

    def outing(night: Night, player: int, finish: Finish) -> Outing:
        if night.venue.pk not in scope.with_money:
            return Outing(night, player, finish.without_money())
        if (night.key, player) in hidden:
            return Outing(night, player, finish._replace(won=None), is_hidden_share=True)
        return Outing(night, player, finish)

    return [
        outing(night, player, finish)
        for night in nights(scope)
        for player, finish in by_night.get(night.key, {}).items()
        if finish.played or night.venue.pk in scope.with_money
    ]


def winners(scope: Scope) -> dict[Key, list[str]]:
    played_out = scope.events().exclude(ended_by=Event.Ending.ABANDONED)
    firsts = {
        True: Entry.objects.filter(event__in=played_out, place=1).values_list("event", "player", "player__name"),
        False: PastResult.objects.filter(night__in=scope.past_nights(), place=1).values_list(
            "night", "player", "player__name"
        ),
    }
    found: dict[Key, list[str]] = {}
    for is_event, rows in firsts.items():
        for night, _, name in sorted(set(rows)):
            found.setdefault((is_event, night), []).append(name)
    return found


def _hidden_shares(scope: Scope) -> set[tuple[Key, int]]:
    """Each night that ended in a deal, with each of its parties."""
    if scope.choices.shares or not scope.with_money:
        return set()
    dealt = scope.events().filter(deal__isnull=False)
    parties = {pk for event in dealt.only("deal") for pk in in_deal(event)}
    entries = Entry.objects.filter(event__in=dealt).values_list("pk", "event", "player")
    return {((True, event), player) for pk, event, player in entries if pk in parties}


def _in_events(scope: Scope, theirs: Q) -> Iterator[tuple[Key, int, Finish]]:
    """The entries whose money an event's own pages count: those that played, and those whose money was kept."""
    entries = Entry.objects.filter(theirs, Q(entered_at__isnull=False) | Q(money_kept=True), event__in=scope.events())
    payments = Payment.objects.filter(entry__in=entries, complimentary=False)
    payments = payments.exclude(method=Payment.Method.TAB, entry__entered_at=None)  # which is not owed
    paid = dict(payments.values_list("entry").annotate(cents=Sum(field.TOTAL)))
    # A corrected winner was not knocked out after all.
    credits = Entry.knocked_out_by.through.objects.filter(to_entry__in=entries, from_entry__place__gt=1)
    hits = dict(credits.values_list("to_entry").annotate(Count("pk")))
    columns = ("pk", "event", "player", "place", "prize", "bounties", "disqualified", "event__ended_by")
    for pk, event, player, place, prize, bounties, disqualified, ending in entries.values_list(*columns):
        abandoned = ending == Event.Ending.ABANDONED
        finish = Finish(
            place=None if disqualified else place,
            played=place is not None,
            cashed=bool(prize) and not abandoned,
            disqualified=disqualified,
            abandoned=abandoned,
            knockouts=hits.get(pk, 0),
            spent=int(paid.get(pk, 0)),
            won=(prize or 0) + (bounties or 0),
        )
        if finish.played or finish.spent:
            yield (True, event), player, finish


def _imported(scope: Scope, theirs: Q) -> Iterator[tuple[Key, int, Finish]]:
    results = PastResult.objects.filter(theirs, night__in=scope.past_nights())
    columns = ("night", "player", "place", "prize", "spent", "bounties_won", "bounties_paid", "knockouts")
    for night, player, place, prize, spent, bounties_won, bounties_paid, knockouts in results.values_list(*columns):
        finish = Finish(
            place=place,
            cashed=bool(prize),
            knockouts=knockouts,
            spent=None if spent is None else spent + bounties_paid,
            won=None if prize is None else prize + bounties_won,
        )
        yield (False, night), player, finish
