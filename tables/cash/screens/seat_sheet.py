"""The sheet that opens on a cash table's seat. A tablet's come with its table, and the floor's are fetched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.cash.stakes import Stake
from rules_engine.room.seating import Spot
from rules_engine.rules.sections.cash import Cash
from tables.cash.selectors.cash_table import Listed, Seated
from tables.dealer.screens.parts import Button, opens
from tables.live.states import House
from tournaments.core.controls import sheet, tap

MOST_NOT_CALLED = 10


@dataclass(frozen=True)
class AtTable:
    """What the sheets of one table share."""

    loan_id: int
    number: int
    house: House
    stake: Stake
    rules: Cash
    is_tracked: bool
    keypad: bool = True
    is_floor: bool = False

    @property
    def least(self) -> int:
        return self.rules.buy_in_range(self.stake)[0]

    @property
    def most(self) -> int:
        return self.rules.buy_in_range(self.stake)[1]


class Candidate(NamedTuple):
    entry: Listed
    is_called: bool
    is_chosen: bool = False


@dataclass(frozen=True)
class OpenSeat:
    table: AtTable
    number: int
    candidates: tuple[Candidate, ...]
    takes_walk_up: bool  # on a tablet, since the floor's page has its own way to add a name


@dataclass(frozen=True)
class TakenSeat:
    table: AtTable
    player: Seated
    choices: tuple[Button, ...]
    posting_rule: str
    spots: tuple[tuple[Spot, str], ...]  # each in words


def open_seat(
    table: AtTable, number: int, called: Sequence[Listed], waiting: Sequence[Listed] = (), *, has_place: bool
) -> OpenSeat:
    candidates = [Candidate(entry, is_called=True, is_chosen=len(called) == 1) for entry in called]
    candidates += [Candidate(entry, is_called=False) for entry in waiting]
    return OpenSeat(table, number, tuple(candidates), takes_walk_up=table.keypad and has_place)


def taken_seat(table: AtTable, player: Seated, spots: Sequence[Spot] | None = None) -> TakenSeat:
    """Without the game's open `spots`, a move has to fetch them."""
    choices = [*_sitting(table, player), Button("Top up", opens("top-up"))]
    if spots is None:
        choices.append(Button("Change seat or table", sheet("cash-move-sheet", table.loan_id, player.number)))
    elif spots:
        choices.append(Button("Change seat or table", opens("change-seat")))
    if not table.is_tracked or table.is_floor or not player.chips:
        choices.append(Button("Count chips", opens("count")))
    choices.append(Button("Cash out", opens("cash-out"), style="danger"))
    return TakenSeat(
        table=table,
        player=player,
        choices=tuple(choices),
        posting_rule=table.rules.cite("posting") if player.owes_blind else "",
        spots=tuple((spot, _in_words(spot, table)) for spot in spots or ()),
    )


def _sitting(table: AtTable, player: Seated) -> Iterator[Button]:
    if player.may_post:
        does = tap("cash-post", table.loan_id, entry=player.entry_id, posts=int(not player.posts))
        posts = f"Posts {table.house.worth(table.stake.big_blind)} to come in"
        yield Button("Waits for the big blind", does) if player.posts else Button(posts, does, style="primary")
    back = "Back, and waits for the big blind" if player.may_post else "Back"
    does = tap("cash-sit-out", table.loan_id, entry=player.entry_id, out=int(player.is_present))
    yield Button("Sit out" if player.is_present else back, does)


def _in_words(spot: Spot, table: AtTable) -> str:
    return f"Seat {spot.seat} here" if spot.table == table.number else f"Table {spot.table}, seat {spot.seat}"
