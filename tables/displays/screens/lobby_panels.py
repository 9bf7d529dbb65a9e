"""The panels beside the clock. Only those that the house chose are read. One with nothing to say is left out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from tables.bounties.screens import televisions as bounties
from tables.displays.screens import lobby_days, lobby_prizes, lobby_seats, money_words
from tables.displays.selectors import line, lobby, panels, stacks
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.lobby import Holding
from tables.live import states
from tables.live.store import Reader
from tables.models import Panel
from tournaments.entries.selectors.field import Field
from tournaments.money.filters import price

LEADERS = 3


class Shown(NamedTuple):
    name: str  # of the panel, and of its macro in `lobby/panels.html`
    says: object


@dataclass(frozen=True)
class Sides:
    left: tuple[Shown, ...]
    right: tuple[Shown, ...]


class Players(NamedTuple):
    left: int
    entries: int
    waiting: str


class TopStacks(NamedTuple):
    label: str
    top: tuple[Holding, ...]


class Purchase(NamedTuple):
    label: str
    sold: int
    terms: str


def project(read: Reader, event: Listing, field: Field) -> Sides:
    chosen = read(panels.arrangement, event.house.pk)
    left, right = (_side(read, event, field, side) for side in chosen)
    if chosen == panels.USUAL and all(one.name != Panel.PRIZES for one in right):
        right = (*_side(read, event, field, (Panel.CHIPS_IN_PLAY,)), *right)
    if envelopes := bounties.left(read, event):
        right = (Shown(bounties.PANEL, envelopes), *right)
    if day_end := lobby_days.end_of_day(read, event, field):
        right = (Shown("day_end", day_end), *right)
    return Sides(left, right)


def _side(read: Reader, event: Listing, field: Field, chosen: tuple[Panel, ...]) -> tuple[Shown, ...]:
    return tuple(Shown(panel.value, says) for panel in chosen if (says := _SAYS[panel](read, event, field)))


def _players(read: Reader, event: Listing, field: Field) -> Players:
    waiting = f"{field.waiting:,} {'waiting' if event.entry_open else 'still to be seated'}"
    return Players(field.left, field.entries, waiting if field.waiting and read(line.moves, event.pk) else "")


def _leaders(read: Reader, event: Listing, field: Field) -> TopStacks | None:
    """Equal stacks are named all together, or not at all."""
    found = read(stacks.largest, event.pk)
    left_out = max((one.chips for one in found.top[LEADERS:]), default=0)
    top = tuple(Holding(one.name, one.chips) for one in found.top if one.chips > left_out)
    if found.are_equal or not top:
        return None
    return TopStacks("Top known stacks" if found.known < field.left else f"Chip leader{pluralize(top)}", top)


def _purchases(read: Reader, event: Listing, field: Field) -> tuple[Purchase, ...]:
    on_sale, sold, shown = dict(read(states.on_sale, event.pk)), read(lobby.sold, event.pk), []
    for kind, label in (("rebuy", "Rebuys"), ("add_on", "Add-ons")):
        if offer := on_sale.get(kind):
            cost = price(offer, event.house) if offer.pool or offer.fee or offer.dealer_fee else "Free"
            shown.append(Purchase(label, sold.get(kind, 0), f"{cost} for {offer.chips:,}"))
        elif kind in sold:
            shown.append(Purchase(label, sold[kind], "Closed"))
    return tuple(shown)


def _scan(read: Reader, event: Listing, field: Field) -> str:
    if event.entry_open:
        return "Scan to play"
    return "Scan to find your seat" if lobby_seats.is_wanted(read, event.pk) else ""


def _from_the_clock(read: Reader, event: Listing, field: Field) -> bool:
    """The browser fills these in."""
    return True


_SAYS: dict[Panel, Callable[[Reader, Listing, Field], object]] = {
    Panel.PLAYERS: _players,
    Panel.AVERAGE: lambda read, event, field: field.average_stack,
    Panel.CHIPS_IN_PLAY: lambda read, event, field: field.chips,
    Panel.NEXT_BREAK: _from_the_clock,
    Panel.ENTRY: _from_the_clock,
    Panel.BUBBLE: lambda read, event, field: money_words.of_bubble(read, event.pk),
    Panel.JUMP: lambda read, event, field: money_words.of_jump(read, event),
    Panel.PRIZES: lobby_prizes.purse,
    Panel.LEADERS: _leaders,
    Panel.CHIP_COLOURS: lambda read, event, field: read(lobby.chips, event.pk),
    Panel.PURCHASES: _purchases,
    Panel.NEXT_LEVELS: _from_the_clock,
    Panel.TIME_OF_DAY: _from_the_clock,
    Panel.SEATS: lambda read, event, field: lobby_seats.asking(read, event.pk),
    Panel.SCAN: _scan,
}
