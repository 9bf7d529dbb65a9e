"""Storing a finished event's places, prizes and bounties."""

from collections.abc import Mapping

from tournaments.core.change import EventChange
from tournaments.leagues.services import league_scores
from tournaments.models import Entry, Event
from tournaments.results.selectors import finishers, outcome


def store(change: EventChange, placed: Mapping[int, int], typed: Mapping[int, int]) -> None:
    """`typed` are the prizes that the floor has set by hand."""
    won, hunted = outcome.prizes(change.event, placed, typed), finishers.bounties(change.event, placed)
    rows = [Entry(pk=pk, place=place, prize=won[pk], bounties=hunted[pk]) for pk, place in placed.items()]
    Entry.objects.bulk_update(rows, ["place", "prize", "bounties"], batch_size=200)


def share_again(change: EventChange) -> None:
    """After a finish, when the money or a knockout has been corrected. The places stay."""
    if change.event.status == Event.Status.FINISHED:
        store(change, outcome.stored_places(change.event), outcome.typed_prizes(change.event))
        league_scores.follow_money(change, change.event)
