"""The desk: a queue at the door."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from tables.cage.services import purchases
from tables.core.inputs import OfEntry, Seen, Undo
from tables.core.services.act import act
from tables.core.views.common import event_page, event_tap
from tables.desk import inputs
from tables.desk.screens.found import Searched, searched
from tables.desk.selectors import search
from tables.desk.services import desk
from tables.floor.services import busts, comebacks
from tables.history.selectors import log
from tables.history.services import undo
from tables.live.pages import live
from tournaments.accounts.views.director import link_sheet
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Search
from tournaments.core.screens.may import May
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import ask, respond
from tournaments.entries.services import entries
from tournaments.models import Entry, Event, Payment, Power
from tournaments.money.services import payments, tabs
from tournaments.players.services import players
from tournaments.shifts.screens import at_the_desk

desk_tap = event_tap(Power.DESK, "desk")


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.DESK)
    context = {**_search(request, event, ""), **at_the_desk(event, staff), **live(request, "desk", code)}
    return event_page(request, event, "desk/page.html", context)


@reads(Search)
@require_GET
def find(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.DESK)
    return event_page(request, event, "desk/found.html", _search(request, event, Search.read(request.GET).q))


def _search(request: HttpRequest, event: Event, typed: str) -> Searched:
    may = May.of(access.powers(request, event.venue))
    found = search.find(event, typed, only_here=may.is_confined)
    return searched(event, typed, found, is_floor=may.floor, only_here=may.is_confined)


@desk_tap
def add(change: EventChange, sent: inputs.WalkIn) -> str:
    """A walk-in, a returning player or a re-entry."""
    if sent.player is not None:
        player = players.of_organisation(change, sent.player)
    else:
        player = players.create(change, sent.name)
    return desk.walk_in(change, player, paid=sent.paid, word=sent.word)


@desk_tap
def admit(change: EventChange, sent: inputs.Admission) -> str:
    entry, is_free = change.entry(sent.entry), sent.complimentary
    return desk.admit(change, entry, paid=is_free or sent.paid, word=sent.word, complimentary=is_free)


@desk_tap
def buy(change: EventChange, sent: inputs.Purchase) -> str:
    entry, kind = change.entry(sent.entry), sent.kind
    if entry.status == Entry.Status.BUSTED and kind is Payment.Kind.REBUY:
        return comebacks.rebuy(change, entry, paid=sent.paid)
    return purchases.buy(change, entry, kind, paid=sent.paid)


@desk_tap
def put_first(change: EventChange, sent: OfEntry) -> str:
    entry = change.entry(sent.entry)
    done = entries.put_first(change, entry)
    if not change.ask.overrule:
        change.double_check(f"{entry.name} will go ahead of everybody who is waiting. This cannot be undone.")
    return done


@desk_tap
def give_held_seat(change: EventChange, sent: OfEntry) -> str:
    entry = change.entry(sent.entry)
    done = entries.give_held_seat(change, entry)
    change.double_check(f"{entry.name} will get one of the seats that are held back. This cannot be undone.")
    return done


@desk_tap
def pay(change: EventChange, sent: inputs.Paying) -> str:
    entry = change.entry(sent.entry)
    if sent.tab:
        return tabs.put_on(change, entry)
    return desk.take_payment(change, entry, complimentary=sent.complimentary)


@desk_tap
def pay_all(change: EventChange, sent: Seen) -> str:
    return desk.mark_field_paid(change, sent.seen)


@desk_tap
def refund(change: EventChange, sent: OfEntry) -> str:
    done = payments.refund(change, change.entry(sent.entry))
    if not change.ask.overrule:
        change.double_check(f"This cannot be undone. {done}")
    return done


@desk_tap
def cancel(change: EventChange, sent: OfEntry) -> str:
    return desk.cancel(change, change.entry(sent.entry), Entry.Why.REMOVED)


@desk_tap
def lapse(change: EventChange, sent: inputs.Lapse) -> str:
    return desk.lapse(change, release=sent.release)


@desk_tap
def claim_bust(change: EventChange, sent: OfEntry) -> str:
    return busts.claim(change, change.entry(sent.entry), claimed=True)


@desk_tap
def rename(change: EventChange, sent: inputs.NewName) -> str:
    return desk.rename(change, change.entry(sent.entry), sent.name)


@event_tap(Power.DESK, "", spans_days=True)
def take_back(change: EventChange, sent: Undo) -> str:
    return undo.undo(change, sent.log, only=None if change.ask.is_floor else log.DESK_CHANGES)


@reads(OfEntry)
@require_POST
def new_phone(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.DESK)
    made: list[tuple[Entry, str]] = []

    def work(change: EventChange) -> str:
        entry = change.entry(OfEntry.read(request.POST).entry)
        made.append((entry, desk.phone_link(change, entry)))
        return "The link was made, and is shown only once. Make another if you did not see it."

    outcome = act(ask(request, staff, "desk"), event.pk, work)
    if not (made and outcome.ok):
        return respond(request, outcome)
    [(entry, token)] = made
    note = "It connects their phone, once, in the next 15 minutes. Their old phone is signed out when it is used."
    return respond(request, outcome, sheet=link_sheet(request, "connect-phone", token, entry.name, note))
