"""Choosing what a venue shows to those who are not its staff."""

from dataclasses import asdict

from tournaments.core.change import Change
from tournaments.models import Action, Publicity
from tournaments.publicity.selectors import Choices, of_venue


def choose(change: Change, chosen: Choices) -> str:
    if chosen != of_venue(change.venue.pk):
        Publicity.objects.update_or_create(venue=change.venue, defaults=asdict(chosen))
        change.log(Action.PUBLICITY_CHANGED, names=chosen.names, stacks=chosen.stacks, shares=chosen.shares)
    return "Saved. The televisions and the players' phones follow at once."
