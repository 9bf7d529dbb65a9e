"""A small field by name, which is how a host finds a friend. A name stays through a move, a bust and a rebuy."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.displays.selectors import listing
from tables.floor.selectors import roster as people
from tables.floor.selectors.roster import Person
from tables.floor.selectors.terms import Terms
from tables.live import states
from tables.live.store import Reader

# A phone has room for seven rows, of three names or of four, and the last place is for the button that adds one.
ROOMY, MOST_NAMES = 20, 27


class Tile(NamedTuple):
    player_id: int
    entry_id: int
    name: str
    style: str
    mark: str  # beside the name
    said: str  # the same, in full


@dataclass(frozen=True)
class Roster:
    tiles: tuple[Tile, ...]
    stage: str
    some_may_return: bool


def roster(read: Reader, event: Terms) -> Roster | None:
    if (
        event.is_over
        or (event.awaits_bags and not event.entry_open)
        or read(states.summary, event.pk).holding > MOST_NAMES
    ):
        return None
    holding, out = read(people.holding, event.pk), read(people.out, event.pk) if event.has_started else ()
    has_one_table = len({one.spot.table for one in holding if one.spot}) == 1
    tiles = [_in(one, has_one_table=has_one_table) for one in holding]
    returning = [one for one in out if _may_return(read, event, one)][: MOST_NAMES - len(tiles)]
    tiles += [Tile(*one[:3], "is-out may-return", "Out", "out, and can buy back") for one in returning]
    gone = [one for one in out if one not in returning][: max(0, ROOMY - len(tiles))]
    tiles += [Tile(*one[:3], "is-out", "Out", "out") for one in gone]
    tiles.sort(key=lambda tile: tile.name.casefold())
    return Roster(tuple(tiles), "seated" if event.has_seats else "signing-up", bool(returning))


def _in(one: Person, *, has_one_table: bool) -> Tile:
    if one.spot is None:
        return Tile(*one[:3], "", "", "")
    mark = str(one.spot.seat) if has_one_table else f"{one.spot.table}·{one.spot.seat}"
    return Tile(*one[:3], "", mark, str(one.spot))


def _may_return(read: Reader, event: Terms, one: Person) -> bool:
    if one.disqualified or (event.flight and one.player_id in read(people.kept_out, event.pk)):
        return False
    most = read(listing.most_busts, event.pk)
    may_reenter = event.entry_open and (most is None or one.busts <= most)
    if may_reenter or (offer := dict(read(states.on_sale, event.pk)).get("rebuy")) is None:
        return may_reenter
    return not offer.is_used_up(read(people.rebuys, event.pk).count(one.entry_id))
