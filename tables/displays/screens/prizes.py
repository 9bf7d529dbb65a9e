"""What an event pays, and who has taken which prize."""

from dataclasses import dataclass
from itertools import groupby, zip_longest
from textwrap import wrap
from typing import NamedTuple

from rules_engine.prizes.bubble import Reward
from tables.bounties.screens import televisions as bounties
from tables.displays.screens import event_list, words
from tables.displays.screens.event_list import Figure, Frame, Message
from tables.displays.selectors import bubble, finishes, listing, lobby, winners
from tables.displays.selectors.finishes import Finish
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.lobby import Stakes
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.filters import ordinal
from tournaments.entries.selectors.field import Field
from tournaments.models import Event

AGREED = "Deal"  # in place of a share that the house does not make public
GIFT_BESIDE, GIFT_UNDER = 16, 22  # characters: a longer gift than the first is written on lines of its own


class Rung(NamedTuple):
    places: str
    prize: str
    gift: str = ""
    name: str = ""
    style: str = ""


@dataclass(frozen=True)
class Prizes:
    frame: Frame
    message: Message | None = None
    figures: tuple[Figure, ...] = ()
    rungs: tuple[Rung, ...] = ()
    places_room: int = 0  # in characters, as is the next
    row_room: int = 0


def project(read: Reader, event_id: int) -> Prizes:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    frame, stakes = event_list.frame(read, event, field), read(lobby.stakes, event_id)
    if event.status == Event.Status.CANCELLED or (event.is_bagged and not field.left):
        return Prizes(frame, event_list.ending(read, event))
    rungs = (*_to_win(read, event, field, stakes), *_envelopes(read, event), *_taken(read, event, field, stakes))
    if not rungs:
        return Prizes(frame, event_list.ending(read, event) or _no_prizes(read, event))
    rows = tuple(row for rung in rungs for row in _spelt_out(rung))
    places_room, names = max(len(row.places) for row in rows), [row.name for row in rows if row.name]
    beside = max(len(row.prize) + len(row.gift) for row in rows)
    named = event_list.room_for(names) + max(len(row.prize) for row in rows) if names else 0
    row_room = places_room + max(beside, named)
    return Prizes(frame, None, tuple(_figures(read, event, field, stakes)), rows, places_room, row_room)


def _spelt_out(rung: Rung) -> list[Rung]:
    """Rows are of one height, and a gift is never cut short."""
    if not rung.gift or (len(rung.gift) <= GIFT_BESIDE and not rung.name):
        return [rung]
    lines = wrap(rung.gift, GIFT_UNDER)
    beside = "" if rung.prize or rung.name else lines.pop(0)
    return [rung._replace(gift=beside), *(Rung("", "", line, style=f"{rung.style} continued") for line in lines)]


def _envelopes(read: Reader, event: Listing) -> list[Rung]:
    left = bounties.left(read, event)
    return [Rung(count, amount, "Mystery bounty") for count, amount in left.rows] if left else []


def _no_prizes(read: Reader, event: Listing) -> Message:
    if bounty := bounties.in_place_of_prizes(read, event):
        return Message(bounty)
    if event.price and not event.has_started:
        return Message("No prizes yet", "They are shown as players pay.")
    return Message("This event has no prize pool")


def _paid(field: Field, stakes: Stakes) -> int:
    return max(len(field.prizes), len(stakes.gifts))


def _to_win(read: Reader, event: Listing, field: Field, stakes: Stakes) -> list[Rung]:
    if event.is_over and not event.is_bagged:
        return []
    if stakes.left_to_play is not None:
        return _agreed(read, event, field, stakes)
    ladder = [
        (_amount(event.house, cents or 0, is_seat=place <= field.seats), gift or "")
        for place, (cents, gift) in enumerate(zip_longest(read(bubble.prizes, event.pk), stakes.gifts), 1)
    ]
    # Until somebody is out, the whole ladder is shown, though it may be longer than the field so far.
    has_places = event.has_started and field.left < field.entries and not event.is_flight
    return _banded(ladder[: field.left] if has_places else ladder)


def _agreed(read: Reader, event: Listing, field: Field, stakes: Stakes) -> list[Rung]:
    house = event.house
    shares = [Rung(AGREED, house.money(cents), name=name) for name, cents in read(lobby.agreed, event.pk)]
    extra = [f"+ {house.money(stakes.left_to_play)}"] if stakes.left_to_play else []
    ladder = [(cash or "", gift or "") for cash, gift in zip_longest(extra, stakes.gifts[: field.left])]
    return _banded(ladder) + (shares or [Rung(_places(1, field.left), AGREED)])


def _banded(ladder: list[tuple[str, str]]) -> list[Rung]:
    """Neighbouring places that win the same are one row."""
    rungs, first = [], 1
    for (prize, gift), alike in groupby(ladder):
        last = first + len(list(alike)) - 1
        if prize or gift:
            rungs.append(Rung(_places(first, last), prize, gift, style="top" if first == 1 else ""))
        first = last + 1
    return rungs


def _places(first: int, last: int) -> str:
    return ordinal(first) if first == last else f"{ordinal(first)}\N{EN DASH}{ordinal(last)}"


def _amount(house: House, cents: int, *, is_seat: bool) -> str:
    if not cents:
        return ""
    return "A seat" if is_seat else house.money(cents)


def _taken(read: Reader, event: Listing, field: Field, stakes: Stakes) -> list[Rung]:
    has_deal = stakes.left_to_play is not None
    if event.is_flight:
        return []
    if not (event.is_over or has_deal or (event.has_started and field.left < _paid(field, stakes))):
        return []
    won = {pk: one for pk, one in read(finishes.finishes, event.pk).items() if one.prize or one.gift or one.is_hidden}
    names = read(winners.down_to, event.pk, max((one.place for one in won.values()), default=0))
    in_order = sorted(won.keys() & names.keys(), key=lambda pk: (won[pk].place, pk))
    return [_taken_by(names[pk], won[pk], event) for pk in in_order]


def _taken_by(name: str, finish: Finish, event: Listing) -> Rung:
    parts = ["A seat" if finish.seat else "", event.house.money(finish.cash) if finish.cash else ""]
    prize = AGREED if finish.is_hidden else " + ".join(filter(None, parts))
    style = ("top" if finish.place == 1 else "") if event.is_over and not event.is_bagged else "taken"
    return Rung("=" * finish.tied + ordinal(finish.place), prize, finish.gift, name, style)


def _figures(read: Reader, event: Listing, field: Field, stakes: Stakes) -> list[Figure]:
    money, figures = event.house.money, []
    if field.pool:
        guaranteed = f"{money(stakes.guarantee)} guaranteed" if stakes.guarantee else ""
        label = "Prize pool so far" if event.is_flight or (event.entry_open and not event.is_over) else "Prize pool"
        figures.append(Figure(label, money(field.pool), guaranteed))
    if event.is_over and read(lobby.ending, event.pk).by == Event.Ending.ABANDONED:
        figures.append(Figure("Prizes", "Shared", "Play was abandoned"))
    elif stakes.left_to_play is not None:
        left = f"{money(stakes.left_to_play)} to play for" if stakes.left_to_play and not event.is_over else ""
        figures.append(Figure("Deal", "Agreed", left))
    elif field.seats:
        figures.append(Figure("Seats", f"{field.seats:,}", _to_go(read, event)))
    else:
        figures.append(Figure("Places paid", f"{_paid(field, stakes):,}", _to_go(read, event)))
    if bounty := bounties.figure(read, event):
        figures.append(bounty)
    if jump := read(bubble.next_jump, event.pk):
        better = _amount(event.house, jump.better.cents, is_seat=jump.better.place <= field.seats)
        if jump.better.cents > jump.next_out.cents:
            figures.append(Figure("Next prize jump", better, f"at {ordinal(jump.better.place)} place"))
    return figures


def _to_go(read: Reader, event: Listing) -> str:
    if (near := read(bubble.bubble, event.pk)) is None or near.reward is Reward.QUALIFYING:
        return ""
    if near.has_burst:
        return "The bubble has burst"
    return "On the bubble" if near.to_go == 1 else f"{words.counted(near.to_go, 'player')} to go"
