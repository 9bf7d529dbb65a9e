"""Who is in an event, or on a cash game's list."""

from typing import Literal

from django.db.models import Q
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field, StrictBool

from tables.api import access, problems, writing
from tables.api.answers.entry import Entry, of_entries, of_entry
from tables.api.at_the_desk import Name, Vouching, event_of_entry, require_at_most_one
from tables.api.bodies import Id, Write
from tables.api.paging import Page, Paging
from tables.api.running import NOTHING
from tables.cash.services import lists
from tables.core.services.act import act
from tables.desk.inputs import WalkIn
from tables.desk.services import from_a_program
from tables.desk.views import desk
from tables.tickets.views import taps as tickets
from tournaments import models
from tournaments.core.change import EventChange
from tournaments.core.kinds import Kind
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Power
from tournaments.players.selectors.merges import now_known_as
from tournaments.players.services import players

router = Router(auth=access.Token(), tags=["Entries"])
ENTRY = "/events/{slug:code}/entries/{int:entry_id}"


class EntryFilter(Paging):
    status: list[Literal["waiting", "active", "busted", "cashed_out", "cancelled"]] = Field(
        default_factory=list, description="Only those with this status. Repeat it for several."
    )
    player: int = Field(0, ge=0, le=MAX_ID, description="Only those of the player with this id. 0 is anybody.")


class Arrival(Vouching):
    paid: StrictBool = False
    """The player has handed over the price. Otherwise it stays owing, or goes on a tab where the house keeps them.
    If they have paid already, perhaps for an entry that they cancelled, the refusal is `already_paid`."""
    ticket: Id | None = None
    """The number of the player's ticket from a satellite, in place of `paid`."""


class NewEntry(Arrival):
    name: Name = ""
    """Of a new player. It always makes one, even if another has that name."""
    player: Id | None = None
    """The id of a known player, in place of a name. A re-entry needs it."""
    check_in: StrictBool | None = None
    """False only reserves a place. True checks the player in, or is refused until the door's check is vouched for.
    Left out, it checks them in unless the door has a question that this request does not answer."""
    dealer: StrictBool = False
    """The player is one of the house's dealers. It is the remedy `dealer`."""


class CheckIn(Arrival):
    complimentary: StrictBool = False
    """The house pays, in place of `paid`. It needs a `reason`."""


class EntryName(Write):
    name: Name


@router.get("/events/{slug:code}/entries", response=problems.of_read(Page[Entry]), operation_id="list_entries")
def list_entries(request: HttpRequest, code: str, asked: Query[EntryFilter]) -> Page[Entry]:
    """Of a tournament or a cash game, in the order of signing up. A flight's include those that have moved on."""
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    rows = models.Entry.objects.filter(Q(event=event) | Q(bought_in=event))
    if asked.status:
        rows = rows.filter(status__in=asked.status)
    if asked.player:
        rows = rows.filter(player=_id_now(event.venue, asked.player))
    return asked.of_rows(rows.select_related("player").order_by("number", "pk"), of_entries)


@router.post("/events/{slug:code}/entries", response=problems.of_write(Entry, 201), operation_id="add_entry")
def add_entry(request: HttpRequest, code: str, sent: NewEntry, key: writing.Key = None) -> Status[Entry]:
    """Registers a player, checks them in, and seats them if seats have been drawn. In a cash game they join the list.

    If the event is full they join the waitlist, and no money or ticket is taken: read `status` and `paid`.
    A repeated key gives the same entry, as it stands now.
    """
    event, staff = access.event_for(request, code, Power.DESK, Kind.EITHER)
    require_at_most_one(name=sent.name, player=sent.player)
    require_at_most_one(paid=sent.paid, ticket=sent.ticket)

    def work(change: EventChange) -> str:
        read = WalkIn.read(sent.model_dump())
        if read.player is None:
            player = players.create(change, read.name)
        else:
            player = players.of_organisation(change, _id_now(change.venue, read.player))
        tender = from_a_program.Tender(read.paid, sent.ticket)
        return from_a_program.enter(change, player, read.word, tender, check_in=sent.check_in)

    logged = writing.done(act(writing.ask(request, staff, key, sent), event.pk, work)).logged
    assert logged is not None
    return Status(201, of_entry(logged.entries.get().pk))


@router.get(ENTRY, response=problems.of_read(Entry), operation_id="get_entry")
def get_entry(request: HttpRequest, code: str, entry_id: int) -> Entry:
    """In a tournament of several days, the code of any of them finds the entry, here and wherever its id follows."""
    event_of_entry(request, code, entry_id, Power.WATCH, Kind.EITHER)
    return of_entry(entry_id)


_ONLY_THAT = CheckIn()


@router.post(f"{ENTRY}/check-in", response=problems.of_write(Entry), operation_id="check_in")
def check_in(
    request: HttpRequest, code: str, entry_id: int, sent: CheckIn = _ONLY_THAT, key: writing.Key = None
) -> Entry:
    """Does whatever is left to do for somebody at a tournament's door: the check, the payment and the seat."""
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    require_at_most_one(paid=sent.paid, ticket=sent.ticket, complimentary=sent.complimentary)
    writing.tap(request, tickets.use if sent.ticket else desk.admit, event.code, key, sent, entry=entry_id)
    return of_entry(entry_id)


@router.post(f"{ENTRY}/cancel", response=problems.of_write(Entry), operation_id="cancel_entry")
def cancel_entry(
    request: HttpRequest, code: str, entry_id: int, sent: Write = NOTHING, key: writing.Key = None
) -> Entry:
    """Gives up its place, or takes it off a cash game's list. Money goes back only with a refund."""
    event, staff = event_of_entry(request, code, entry_id, Power.DESK, Kind.EITHER)

    def off_the_list(change: EventChange) -> str:
        return lists.remove(change, change.entry(entry_id), models.Entry.Why.REMOVED)

    if event.is_cash:
        writing.done(act(writing.ask(request, staff, key, sent), event.pk, off_the_list))
    else:
        writing.tap(request, desk.cancel, event.code, key, sent, entry=entry_id)
    return of_entry(entry_id)


@router.post(f"{ENTRY}/rename", response=problems.of_write(Entry), operation_id="rename_entry")
def rename_entry(request: HttpRequest, code: str, entry_id: int, sent: EntryName, key: writing.Key = None) -> Entry:
    """Corrects the name of a tournament entry's player, in every event that they have played."""
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    writing.tap(request, desk.rename, event.code, key, sent, entry=entry_id)
    return of_entry(entry_id)


def _id_now(venue: models.Venue, player_id: int) -> int:
    player = now_known_as(venue.organisation_id, player_id)
    return player.pk if player else player_id
