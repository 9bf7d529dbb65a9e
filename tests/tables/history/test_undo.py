import pytest

from rules_engine.room.seating import Spot
from tables.desk.services import desk
from tables.floor.services import stacks
from tables.history.selectors import log
from tables.history.services import undo
from tables.seating.services import floor_plan, seats
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.money.services import payments
from tournaments.players.services import players

pytestmark = pytest.mark.django_db


def undoing(outcome, **options):
    return lambda change: undo.undo(change, outcome.logged.pk, **options)


def test_of_five_a_is_out_then_b_and_undoing_a_makes_b_fifth():
    night = Night.at_tables({1: 5})
    a, b, *_ = night.seated()
    first = night.bust(a)
    night.bust(b)
    assert night.do(undoing(first)).message == "Undone: Player 1 busted at table 1."
    assert (night.places(), night.spot(a)) == ({b.name: 5}, Spot(1, 1))
    night.refuses(undoing(first), "already been undone")


@pytest.mark.parametrize("remove", [Night.bust, Night.cancel])
def test_a_player_comes_back_with_their_seat_stack_and_lock(remove):
    night = Night.at_tables({1: 3})
    entry = night.at(1, 2)
    night.do(night.tap(1, stacks.count, {entry.pk: 4_200}))
    night.do(night.on(entry, seats.lock_seat, locked=True))
    night.do(undoing(remove(night, entry)))
    back = night.at(1, 2)
    assert (back, back.chips, back.seat.locked, field.summary(night.event).chips) == (entry, 4_200, True, 30_000)


def test_undoing_the_last_bust_reopens_the_event():
    night = Night.at_tables({1: 3}, entry_levels=0)
    first, last = night.bust(night.at(1, 1)), night.bust(night.at(1, 2))
    night.refuses(undoing(first), "Reopen it first")
    night.do(undoing(last))
    assert (night.event.clock.running, night.counts(), night.places()) == (True, {1: 2}, {"Player 1": 3})
    assert not night.event.entries.exclude(prize=None).exists()


def test_undoing_a_bust_takes_back_the_automatic_moves_that_it_caused():
    night = Night.at_tables({1: 3, 2: 2}, table_size=4)
    night.do(lambda change: floor_plan.set_room(change, 1, True))
    before = night.seated()
    busted = night.bust(night.at(2, 1))
    assert night.counts() == {1: 4}
    night.do(undoing(busted))
    assert (night.counts(), night.seated()) == ({1: 3, 2: 2}, before)


def test_a_bust_is_not_undone_after_a_re_entry():
    night = Night.at_tables({1: 3})
    out = night.at(1, 1)
    busted = night.bust(out)
    again = night.do(lambda change: desk.walk_in(change, out.player, paid=True))
    night.refuses(undoing(busted), "has entered again")
    night.do(undoing(again))
    night.do(undoing(busted))


def test_a_bust_is_not_undone_into_a_seat_that_has_been_taken():
    night = Night.at_tables({1: 3})
    busted = night.bust(night.at(1, 1))
    night.do(night.on(night.at(1, 2), seats.move_one, Spot(1, 2), Spot(1, 1)))
    night.refuses(undoing(busted), "Put back in play")


@pytest.mark.parametrize("seating", [{1: 3, 2: 2}, {1: 3, 2: 3, 3: 3}])
def test_nobody_is_put_back_at_a_table_that_has_since_been_broken(seating):
    night = Night.at_tables(seating, table_size=4)
    busted = night.bust(night.at(len(seating), 1))
    broken = night.accept()
    night.refuses(undoing(busted), "Undo this first")
    night.do(undoing(broken))
    night.do(undoing(busted))
    assert night.counts() == seating


def test_a_move_is_not_undone_after_its_player_is_out():
    night = Night.at_tables({1: 3})
    entry = night.at(1, 1)
    moved = night.do(night.on(entry, seats.move_one, Spot(1, 1), Spot(1, 9)))
    night.bust(entry)
    night.refuses(undoing(moved), "Undo this first: Player 1 busted")


def test_undoing_a_walk_in_takes_back_the_seat_the_chips_and_the_money():
    night = Night.at_tables({1: 2})
    before = field.summary(night.event)
    night.do(undoing(night.do(lambda change: desk.walk_in(change, players.create(change, "Sample Ann"), paid=True))))
    assert (field.summary(night.event), night.counts()) == (before, {1: 2})
    assert not field.refunds_due(night.event).exists()


def test_undoing_a_check_in_expects_the_player_again():
    night = Night()
    ann, _ = night.sign_up("Sample Ann"), night.sign_up("Sample Bo")
    night.draw()
    night.do(undoing(night.do(night.on(ann, desk.admit, paid=True))))
    ann.refresh_from_db()
    assert (ann.checked_in_at, ann.paid, ann.seat.presence) == (None, False, "expected")


def test_a_payment_that_was_refunded_is_not_reversed_again():
    night = Night()
    ann = night.sign_up("Sample Ann")
    paid = night.do(night.on(ann, desk.take_payment))
    refunded = night.do(night.on(ann, payments.refund))
    night.refuses(undoing(paid), "too late, because of this: Sample Ann's payment was voided")
    night.refuses(undoing(refunded), "cannot be undone")


def test_a_place_is_taken_back_from_whoever_was_called_last():
    night = Night(capacity=2)
    a, b, *_ = (night.sign_up(f"Sample {letter}") for letter in "ABCD")
    first = night.cancel(a)
    night.cancel(b)
    assert "Sample D was called" in night.do(undoing(first)).message
    assert (night.names("active"), night.names("waiting")) == (["Sample A", "Sample C"], ["Sample D"])


def test_a_place_is_not_taken_from_somebody_who_has_since_paid_for_it():
    night = Night(capacity=2)
    a, _, c = (night.sign_up(f"Sample {letter}") for letter in "ABC")
    cancelled = night.cancel(a)
    night.do(night.on(c, desk.take_payment))
    night.refuses(undoing(cancelled), "full again")


def test_a_seated_alternate_does_not_stop_an_undo_once_there_is_room_for_both():
    night = Night.at_tables({1: 3}, capacity=3)
    alternate = night.add()
    busted = night.bust(night.at(1, 1))
    night.do(night.on(alternate, seats.seat_late, Spot(1, 9)))
    night.refuses(undoing(busted), "full again")
    night.bust(night.at(1, 2))
    night.do(undoing(busted))
    assert night.names("active") == ["Player 1", "Player 3", "Player 4"]


def test_the_desk_cannot_undo_the_floors_changes_nor_anybody_another_events():
    night = Night.at_tables({1: 2})
    paused = night.do(clock.pause)
    night.refuses(undoing(paused, only=log.DESK_CHANGES), "Only the floor")
    Night().refuses(undoing(paused), "cannot be undone")
