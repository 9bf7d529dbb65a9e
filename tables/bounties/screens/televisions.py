"""Bounties beside the clock, and in a television's view of the prizes."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize

from tables.bounties.selectors import states
from tables.displays.screens.event_list import Figure
from tables.displays.selectors import lobby
from tables.displays.selectors.listing import Listing
from tables.live.store import Reader

PANEL = "envelopes"  # its macro in `lobby/panels.html`


class Left(NamedTuple):
    how_many: str
    rows: tuple[tuple[str, str], ...]  # a count, and the amount in each


def left(read: Reader, event: Listing) -> Left | None:
    drum = read(states.envelopes, event.pk)
    if not (drum and drum.left):
        return None
    rows = tuple((f"{count:,} \N{MULTIPLICATION SIGN}", event.house.money(cents)) for cents, count in drum.left)
    return Left(_how_many_left(drum), rows)


def beside_the_pool(read: Reader, event: Listing) -> str:
    if (terms := read(states.terms, event.pk)) is None:
        return ""
    if drum := read(states.envelopes, event.pk):
        return "" if drum.left else f"{event.house.money(drum.pool)} in mystery bounties"
    return f"{event.house.money(read(lobby.stakes, event.pk).bounty)} {'progressive ' * terms.is_progressive}bounties"


def in_place_of_prizes(read: Reader, event: Listing) -> str:
    terms = read(states.terms, event.pk)
    if terms and terms.kind == "flat":
        return f"{event.house.money(read(lobby.stakes, event.pk).bounty)} for every knockout"
    return beside_the_pool(read, event)


def figure(read: Reader, event: Listing) -> Figure | None:
    if (terms := read(states.terms, event.pk)) is None:
        return None
    money, bounty = event.house.money, read(lobby.stakes, event.pk).bounty
    if drum := read(states.envelopes, event.pk):
        note = _how_many_left(drum) if drum.left else f"They start {terms.start_words}"
        return Figure("Mystery bounties", money(drum.pool), note)
    if terms.kind == "flat":
        return Figure("Bounty", money(bounty), "for each knockout")
    if event.is_over:
        return None
    largest = max(bounty, read(states.largest_head, event.pk))
    return Figure("Largest bounty", money(largest), f"Progressive, from {money(bounty)}")


def _how_many_left(drum: states.Envelopes) -> str:
    return f"{drum.number:,} envelope{pluralize(drum.number)} left"
