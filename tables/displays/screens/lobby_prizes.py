"""The panel of prizes."""

from dataclasses import dataclass
from itertools import zip_longest

from tables.bounties.screens.televisions import beside_the_pool
from tables.displays.screens import money_words, words
from tables.displays.selectors import bubble, days, finishes, lobby
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.lobby import Holding
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field


@dataclass(frozen=True)
class Rung:
    place: int
    prize: str
    gift: str
    is_taken: bool


@dataclass(frozen=True)
class Deal:
    left_to_play: int
    shares: tuple[Holding, ...]


@dataclass(frozen=True)
class Purse:
    pool: int
    bounty: str
    deal: Deal | None = None  # shown in place of the ladder
    ladder: tuple[Rung, ...] = ()
    of_all_flights: str = ""  # the entries that make the pool. A flight shows no ladder


def purse(read: Reader, event: Listing, field: Field) -> Purse | None:
    stakes, bounty = read(lobby.stakes, event.pk), beside_the_pool(read, event)
    if event.is_flight:
        entries = words.counted(read(days.tally, event.pk).entries, "entry", "entries")
        return Purse(field.pool, bounty, of_all_flights=f"{entries} in all flights")
    if not (field.prizes or stakes.gifts):
        return None
    if stakes.left_to_play is not None:
        return Purse(field.pool, bounty, deal=Deal(stakes.left_to_play, read(lobby.agreed, event.pk)))
    out = read(finishes.finishes, event.pk).values() if field.left < len(field.prizes) else ()
    taken = {finish.place for finish in out if not finish.tied}
    ladder = tuple(
        Rung(place, money_words.prize(event, place, prize or 0, field.seats), gift or "", place in taken)
        for place, (prize, gift) in enumerate(zip_longest(read(bubble.prizes, event.pk), stakes.gifts), 1)
    )
    return Purse(field.pool, bounty, ladder=ladder)
