"""A ticket's way from the satellite to the desk, and back."""

import pytest

from tables.desk.services import desk
from tables.floor.services import ending
from tables.history.selectors import log
from tables.history.services import undo
from tables.models import PlayerReport
from tables.reports.services import answering
from tables.setup.services import calling_off
from tables.tickets.services import desk as ticket_desk
from tests.days import Days, alone, bag_up, open_day
from tests.factories import CHECKED, VenueFactory
from tests.tickets import PRICE, enter_with, main_event, state, using, win_tickets
from tournaments.entries.selectors import field
from tournaments.entries.services import entries
from tournaments.events.services import clock, events
from tournaments.models import Action, Entry
from tournaments.money.selectors import accounts, paid, settlement
from tournaments.money.services import payments
from tournaments.tickets.selectors import unused
from tournaments.tickets.selectors.tickets import State

pytestmark = pytest.mark.django_db


def with_a_ticket(**options):
    main = main_event(**options)
    return main, win_tickets(main, winners=["Ada"])[1][0]


def test_a_ticket_funds_the_pool_the_fees_and_the_bounty_and_is_no_cash():
    main = main_event()
    satellite, (ada, bruno) = win_tickets(main)
    assert [(one.number, one.holder.name, one.value) for one in (ada, bruno)] == [
        (1, "Ada", 110_00),
        (2, "Bruno", 110_00),
    ]
    entry = enter_with(main, ada)
    main.add("Cleo")
    books = accounts.accounts(main.event)
    assert (books.from_players, books.by_tickets) == (110_00, 110_00)
    assert (books.prizes, books.fees, books.dealer_fees, books.bounties) == (160_00, 16_00, 4_00, 40_00)
    assert books.money_in == books.money_out
    assert [one["taken"] for one in accounts.by_staff(main.event)] == [110_00]
    assert [one["out"] for one in accounts.by_staff(satellite.event)] == [0]
    assert (entry.paid, paid.of_entry(entry).own) == (True, 0)
    assert (state(ada), state(bruno)) == (State.USED, State.OWED)
    assert list(unused.owed_for(main.event)) == [bruno]
    assert log.words(main.logged(Action.PAID)[0]) == "Ada used ticket 0001"


def test_a_ticket_pays_once_for_its_holder_in_an_event_that_is_named():
    main = main_event()
    second, unnamed = (main_event(venue=main.venue, name=name) for name in ("Second", "Unnamed"))
    _, (ada, bruno) = win_tickets(main, second)
    unnamed.refuses(using(ada), "Ticket 0001 enters only Sample main event or Second.")
    main.refuses(lambda change: ticket_desk.walk_in(change, bruno.holder, ada.number), "Ticket 0001 is Ada's.")
    enter_with(second, ada)
    main.refuses(using(ada), "Ticket 0001 has been used, for Ada's entry to Second.")
    rival = main_event()
    rival.refuses(rival.on(rival.add(paid=False), ticket_desk.pay, bruno.number), "There is no ticket 0002.")


@pytest.mark.soak
def test_naming_one_flight_names_every_day_of_its_tournament():
    days = Days(flights=2, **PRICE)
    _, (ada, bruno) = win_tickets(days.flights[0])
    enter_with(days.flights[1], ada)
    assert field.summary(days.flights[0].event).pool == 80_00
    assert list(unused.owed_for(days.later[0].event)) == [bruno]


@pytest.mark.soak
def test_a_ticket_that_was_used_in_a_flight_is_in_the_books_of_day_2_and_can_be_voided_there():
    days = Days(flights=1, entry_levels=0, **PRICE)
    [flight], [later] = days.flights, days.later
    _, (ada, bruno) = win_tickets(flight)
    entry = enter_with(flight, ada)
    flight.add_many(2)
    flight.draw()
    enter_with(flight, bruno)
    flight.do(clock.start)
    bag_up(flight)
    open_day(later)
    books = accounts.accounts(later.event)
    assert (books.by_tickets, books.from_players, books.money_out) == (220_00, 220_00, 440_00)
    later.do(later.on(entry, payments.refund))
    assert (state(ada), state(bruno), field.summary(later.event).pool) == (State.OWED, State.USED, 240_00)


@pytest.mark.soak
def test_cancelling_a_whole_tournament_gives_back_the_tickets_of_every_flight():
    days = Days(flights=2, **PRICE)
    _, held = win_tickets(days.flights[0])
    for flight, ticket in zip(days.flights, held, strict=True):
        enter_with(flight, ticket)
    assert alone(days.later[0], calling_off.cancel_tournament).message == "The tournament is cancelled."
    assert [state(ticket) for ticket in held] == [State.OWED] * 2


@pytest.mark.soak
def test_a_ticket_is_good_at_another_venue_of_the_organisation():
    main = main_event()
    _, [ticket] = win_tickets(main, winners=["Ada"], venue=VenueFactory(organisation=main.venue.organisation))
    assert enter_with(main, ticket).paid


WAYS_BACK = {
    "an undo": lambda main, entry: main.on(
        entry, lambda change, _: undo.undo(change, main.logged(Action.REGISTERED)[-1].pk)
    ),
    "a void": lambda main, entry: main.on(entry, payments.refund),
    "a cancelled entry": lambda main, entry: main.on(entry, desk.cancel, Entry.Why.UNANSWERED),
    "a cancelled event": lambda main, entry: ending.cancel_event,
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_the_ticket_goes_back_and_no_money_does_after(way):
    main, ticket = with_a_ticket()
    entry = enter_with(main, ticket)
    outcome = main.do(WAYS_BACK[way](main, entry))
    assert "$" not in outcome.message and "refund" not in outcome.message
    assert state(ticket) == State.OWED
    assert not field.refunds_due(main.event).exists()
    books = accounts.accounts(main.event)
    assert (books.money_in, books.money_out, accounts.by_staff(main.event)) == (0, 0, [])


@pytest.mark.soak
def test_a_place_that_was_never_taken_up_gives_its_ticket_back_at_the_finish():
    main, ticket = with_a_ticket()
    _, loser = main.add_many(2)
    main.draw()
    main.do(clock.start)
    main.do(lambda change: entries.register(change, ticket.holder).name)
    entry = main.event.entries.get(player=ticket.holder)
    main.do(main.on(entry, ticket_desk.pay, ticket.number))
    main.bust(loser)
    finished = main.do(ending.finish)
    assert (state(ticket), finished.rule) == (State.OWED, "Ticket 0001 can be used again.")
    assert main.undo(finished).ok
    assert state(ticket) == State.USED


def test_undoing_a_cancellation_takes_the_ticket_again_and_its_use_can_still_be_undone():
    main, ticket = with_a_ticket()
    used = main.do(using(ticket))
    assert main.undo(main.cancel(main.event.entries.get())).ok
    assert (state(ticket), main.event.entries.get().paid_in) == (State.USED, 110_00)
    assert main.undo(used).ok
    assert (state(ticket), main.event.entries.get().paid_in) == (State.OWED, 0)


@pytest.mark.soak
def test_an_entry_that_comes_back_is_unpaid_if_its_ticket_has_been_used_elsewhere():
    main = main_event()
    second = main_event(venue=main.venue, name="Second")
    _, [ticket] = win_tickets(main, second, winners=["Ada"])
    cancelled = main.cancel(enter_with(main, ticket))
    enter_with(second, ticket)
    back = main.undo(cancelled)
    assert back.ok and "entry here is unpaid" in back.rule
    assert not main.event.entries.get().paid


def test_a_house_with_no_refunds_keeps_the_ticket_as_it_would_money():
    main, ticket = with_a_ticket(rules={"money.refunds": "never"})
    entry = enter_with(main, ticket)
    assert "There is no refund." in main.cancel(entry).message
    assert (state(ticket), field.summary(main.event).pool) == (State.USED, 80_00)
    given = main.do(main.on(entry, payments.refund), overrule=True, reason="Taken ill")
    assert (given.message, state(ticket)) == ("Ticket 0001 can be used again. No money goes back.", State.OWED)


def test_a_ticket_takes_an_entry_off_the_tab_and_is_left_out_of_settling_up():
    main, ticket = with_a_ticket(rules={"money.tabs": True})
    main.do(lambda change: desk.walk_in(change, ticket.holder, paid=False, word=CHECKED))
    entry = main.event.entries.get()
    assert entry.on_tab == 110_00
    main.do(main.on(entry, ticket_desk.admit, ticket.number))
    account = settlement.books(main.event).accounts[entry.pk]
    assert (account.spent, account.tab, account.left) == (0, 0, 0)


@pytest.mark.soak
def test_money_that_is_carried_over_comes_first_and_the_ticket_is_kept():
    main, ticket = with_a_ticket()
    main.do(lambda change: desk.walk_in(change, ticket.holder, paid=True, word=CHECKED))
    main.cancel(main.event.entries.get())
    assert main.do(using(ticket)).message.endswith("They keep ticket 0001.")
    assert state(ticket) == State.OWED


@pytest.mark.soak
def test_somebody_who_has_to_wait_keeps_the_ticket():
    main, ticket = with_a_ticket(capacity=2)
    main.add_many(2)
    entry = enter_with(main, ticket)
    assert (entry.status, state(ticket)) == (Entry.Status.WAITING, State.OWED)
    main.refuses(main.on(entry, ticket_desk.admit, ticket.number), "keeps the ticket until they have a place")


@pytest.mark.parametrize("asked_by_phone", [False, True])
@pytest.mark.soak
def test_a_ticket_pays_for_a_re_entry_and_seats_its_holder(asked_by_phone):
    main, ticket = with_a_ticket(reentries=1, rules={"floor.player_reports": True})
    main.do(lambda change: desk.walk_in(change, ticket.holder, paid=True, word=CHECKED))
    main.add_many(2)
    main.draw()
    main.do(clock.start)
    main.bust(first := main.event.entries.get(player=ticket.holder))
    if asked_by_phone:
        report = PlayerReport.objects.create(entry=first, kind="reentry", at=main.now)
        main.do(lambda change: answering.approve(change, report.pk))
    else:
        main.do(using(ticket))
    entry = main.event.entries.latest("number")
    assert (*entry.payments.values_list("kind", "method").get(), entry.in_play) == ("reentry", "ticket", True)


def test_a_ticket_pays_a_new_price_whole_once_the_director_has_been_told():
    main, ticket = with_a_ticket()

    def dearer(change):
        events.edit(change, {"buy_in": 90_00})
        return ""

    asked = main.refuses(dearer, "Tickets to this event (1) were won at another price.", sure=False, can_confirm=True)
    assert asked.rule == "Each still pays the whole price, so the house makes up $10."
    main.do(dearer)
    assert enter_with(main, ticket).paid_in == 120_00
