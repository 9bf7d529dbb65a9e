"""An event's tabs and transfers, as states. The page and every phone are drawn from the same one."""

from collections.abc import Mapping
from dataclasses import dataclass

from tables.floor.selectors import entrants
from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Action, Event
from tournaments.money.selectors import accounts, by_method, settlement, tabs
from tournaments.money.selectors.settlement import Books, Plan


@dataclass(frozen=True)
class Settling:
    books: Books
    plan: Plan
    parties: Mapping[int, int]  # by player


@dataclass(frozen=True)
class Beside:
    """What the page says of the kitty, and of money that is no part of the transfers."""

    taken: tuple[tuple[str, int], ...]  # by each method, less what was given back
    fees: int
    added: int  # by the house: a guarantee, added money and guests' entries
    seats: int
    unpaid: tuple[str, ...]  # who played with no payment and no tab


def settling(read: Reader, event_id: int) -> Settling | None:
    event = entrants.following(read, event_id)
    if not tabs.are_in_use(event):
        return None
    books = settlement.books(event)
    return Settling(books, settlement.plan(books), {one.player_id: one.party for one in books.accounts.values()})


def has_tabs(read: Reader, event_id: int) -> bool:
    return tabs.are_in_use(entrants.following(read, event_id))


def beside(read: Reader, event_id: int) -> Beside:
    event = entrants.following(read, event_id)
    sums = accounts.accounts(event)
    return Beside(
        taken=by_method.held(event),
        fees=sums.fees + sums.dealer_fees,
        added=sums.made_up + sums.complimentary - sums.back_to_house,
        seats=sums.seats,
        unpaid=() if event.status == Event.Status.CANCELLED else tuple(entry.name for entry in field.owing(event)),
    )


def logged(read: Reader, event_id: int) -> Mapping[int, int]:
    """For each transfer, the log entry whose undo takes it back."""
    read.watch(sources.field(event_id))
    made = carried.log_so_far(rows.terms(read, event_id)).filter(action=Action.TRANSFERRED)
    return {data["transfer"]: pk for pk, data in made.values_list("pk", "data")}
