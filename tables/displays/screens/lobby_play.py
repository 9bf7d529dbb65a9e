"""What the lobby shows round the clock while the event is being played."""

from dataclasses import dataclass
from itertools import zip_longest

from rules_engine.structure.chip_set import Chip
from tables.displays.selectors import finishes, line, lobby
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
    bounty: int
    has_deal: bool
    deal: Deal | None  # shown in place of the ladder
    ladder: tuple[Rung, ...]


@dataclass(frozen=True)
class Play:
    left: int
    entries: int
    waiting: str
    average_stack: int
    chips_in_play: int
    paused: str
    entry_open: bool
    has_league: bool
    purse: Purse | None
    chips: tuple[Chip, ...]
    leaders_label: str
    leaders: tuple[Holding, ...]


def project(read: Reader, event: Listing, field: Field) -> Play:
    leaders = read(lobby.leaders, event.pk)
    waiting = f"{field.waiting:,} {'waiting' if event.entry_open else 'still to be seated'}"
    return Play(
        left=field.left,
        entries=field.entries,
        waiting=waiting if field.waiting and read(line.moves, event.pk) else "",
        average_stack=field.average_stack,
        chips_in_play=field.chips,
        paused="Paused for a move" if read(lobby.tables, event.pk).clock_stands else "Paused",
        entry_open=event.entry_open,
        has_league=read(lobby.has_league, event.pk),
        purse=_purse(read, event, field),
        chips=read(lobby.chips, event.pk),
        leaders_label="Chip leaders" if leaders.counted == field.left else "Top known stacks",
        leaders=leaders.top,
    )


def _purse(read: Reader, event: Listing, field: Field) -> Purse | None:
    stakes = read(lobby.stakes, event.pk)
    if not (field.prizes or stakes.gifts):
        return None
    if stakes.left_to_play is not None:
        shares = read(lobby.agreed, event.pk)
        return Purse(field.pool, stakes.bounty, has_deal=True, deal=Deal(stakes.left_to_play, shares), ladder=())
    out = read(finishes.finishes, event.pk).values() if field.left < len(field.prizes) else ()
    taken = {finish.place for finish in out if not finish.tied}
    ladder = tuple(
        Rung(place, _prize(event, field, place, prize or 0), gift or "", place in taken)
        for place, (prize, gift) in enumerate(zip_longest(field.prizes, stakes.gifts), 1)
    )
    return Purse(field.pool, stakes.bounty, has_deal=False, deal=None, ladder=ladder)


def _prize(event: Listing, field: Field, place: int, cents: int) -> str:
    if not cents:
        return ""
    return "A seat" if place <= field.seats else event.house.money(cents)
