import pytest

from tables.history.services import undo
from tests.races.race import race
from tests.tickets import hand_over, main_event, play_out, satellite_to, using, win_tickets
from tournaments.models import Action, Payment
from tournaments.tickets.services import issuing, redeeming


@pytest.fixture
def no_ticket_lock(monkeypatch):
    """The control: a ticket, and its organisation's run of numbers, are read without a lock."""
    monkeypatch.setattr(redeeming, "locking", lambda rows: rows)
    monkeypatch.setattr(issuing, "lock", lambda rows, pk: rows.get(pk=pk))


def two_desks_take_one_ticket():
    main = main_event()
    other = main_event(venue=main.venue, name="Other")
    _, [ticket] = win_tickets(main, other, winners=["Ada"])
    first, second = race(
        lambda: main.attempt(using(ticket)),
        lambda: other.attempt(using(ticket)),
        held_before='INSERT INTO "tournaments_redemption"',
    )
    assert (first.ok, second.ok) == (True, False)
    assert Payment.objects.filter(event__in=[main.event_id, other.event_id]).count() == 1
    assert not other.event.entries.exists()
    return second.message


def test_a_ticket_offered_in_two_events_at_once_pays_for_one():
    assert two_desks_take_one_ticket() == "Ticket 0001 has been used, for Ada's entry to Sample main event."


def test_without_the_lock_only_the_database_keeps_it_from_paying_twice(no_ticket_lock, caplog):
    assert two_desks_take_one_ticket().startswith("Somebody else changed this at the same moment.")
    assert "a_ticket_pays_once" in caplog.text


def the_slip_is_voided_as_the_ticket_is_used():
    main = main_event()
    satellite, [ticket] = win_tickets(main, winners=["Ada"])
    [slip] = satellite.logged(Action.PAID_OUT)
    outcomes = race(
        lambda: main.attempt(using(ticket)),
        lambda: satellite.attempt(lambda change: undo.undo(change, slip.pk)),
        held_before='INSERT INTO "tournaments_redemption"|UPDATE "tournaments_ticket"',
    )
    return [outcome.ok for outcome in outcomes]


def test_a_ticket_that_is_being_used_cannot_be_withdrawn():
    assert the_slip_is_voided_as_the_ticket_is_used() == [True, False]


def test_without_the_lock_it_is_both_used_and_withdrawn(no_ticket_lock):
    assert the_slip_is_voided_as_the_ticket_is_used() == [True, True]


def two_satellites_give_a_ticket():
    main = main_event()
    taps = []
    for name in ("Ada", "Bruno"):
        play_out(satellite := satellite_to(main, winners=[name]))
        work = hand_over(satellite, satellite.event.entries.get(place=1))
        taps.append(lambda satellite=satellite, work=work: satellite.attempt(work))
    race(*taps, held_before='INSERT INTO "tournaments_ticket"')
    return list(main.venue.organisation.tickets.order_by("number").values_list("number", "holder__name"))


def test_tickets_from_two_satellites_at_once_are_numbered_in_one_run():
    assert two_satellites_give_a_ticket() == [(1, "Ada"), (2, "Bruno")]


def test_without_the_lock_the_second_is_turned_back(no_ticket_lock):
    assert two_satellites_give_a_ticket() == [(1, "Ada")]
