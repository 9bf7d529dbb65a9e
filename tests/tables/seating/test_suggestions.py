import pytest

from rules_engine.room.seating import Spot
from tables.dealer.services import seats_mode
from tables.history.services import undo
from tables.seating.services import floor_plan, seats, suggestions, tables
from tests.factories import Night
from tournaments.models import Action

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    """Seven and five. Seat 4 is due the big blind at table 1, and at table 2 the first open seat is 6."""
    uneven = Night.at_tables({1: 7, 2: 5})
    uneven.set_button(1, 1)
    uneven.set_button(2, 1)
    return uneven


def accept(key, choices=None):
    return lambda change: suggestions.accept(change, key, choices)


def automatic(change):
    return floor_plan.set_room(change, 1, True)


def moves(night):
    return [(move.origin, move.target) for move in night.suggestion().plan.moves]


def test_a_suggestion_names_the_player_and_the_seat_and_is_accepted_once(night):
    key = night.suggestion().key
    assert night.do(accept(key)).message == "Player 4 goes to table 2 seat 6."
    assert (night.at(2, 6).seat.presence, night.suggestion()) == ("expected", None)
    night.refuses(accept(key), "Nobody was moved")


def test_it_follows_the_button_and_the_old_one_is_refused(night):
    key = night.suggestion().key
    night.next_hand(1)
    assert moves(night) == [(Spot(1, 5), Spot(2, 6))]
    night.refuses(accept(key), "tables have changed")


def test_the_floor_can_choose_another_player_and_seat(night):
    key, other = night.suggestion().key, night.at(1, 7).pk
    night.refuses(accept(key, [(other, Spot(2, 1))]), "has table 2 seat 1")
    night.refuses(accept(key, [(other, Spot(1, 7))]), "already has table 1 seat 7")
    night.refuses(accept(key, []), "a different player for each move")
    night.do(accept(key, [(other, Spot(2, 9))]))
    assert night.at(2, 9).pk == other


def test_a_dismissal_lasts_until_a_count_changes(night):
    night.do(lambda change: suggestions.dismiss(change, night.suggestion().key))
    night.next_hand(1)
    assert night.suggestion().dismissed
    night.bust(night.at(2, 1))
    assert not night.suggestion().dismissed


def test_a_dismissed_suggestion_can_be_brought_back(night):
    night.refuses(suggestions.restore, "No suggestion is dismissed")
    night.do(lambda change: suggestions.dismiss(change, night.suggestion().key))
    night.do(suggestions.restore)
    assert not night.suggestion().dismissed


def test_tables_with_no_tablet_have_their_buttons_confirmed_before_anybody_is_named(night):
    night.catch_up(minutes=3)
    assert night.table(1).button_wanted and night.table(2).button_wanted
    assert night.refuses(accept(night.suggestion().key), "Confirm the button at table 1").rule
    night.set_button(1, 4)
    night.set_button(2, 1)
    assert night.accept().message == "Player 7 goes to table 2 seat 6."
    assert not night.table(1).button_wanted


def test_a_setting_accepts_suggestions_by_itself(night):
    night.do(automatic)
    assert night.counts() == {1: 6, 2: 6}
    assert night.logged(Action.BALANCED)[0].staff is None


def test_even_then_it_waits_for_a_stale_button(night):
    night.catch_up(minutes=3)
    night.do(automatic)
    night.set_button(1, 1)
    assert night.counts() == {1: 7, 2: 5}
    night.next_hand(2)
    assert night.counts() == {1: 6, 2: 6}


def test_an_automatic_move_that_is_undone_is_not_made_again(night):
    night.do(automatic)
    assert night.attempt(lambda change: undo.undo(change, night.logged(Action.BALANCED)[0].pk)).ok
    assert night.counts() == {1: 7, 2: 5}


def test_a_locked_player_is_not_named(night):
    night.do(night.on(night.at(1, 4), seats.lock_seat, locked=True))
    assert moves(night) == [(Spot(1, 5), Spot(2, 6))]


def test_a_blocked_seat_is_not_offered_and_a_taken_one_cannot_be_blocked(night):
    night.refuses(lambda change: tables.block_seat(change, 2, 5, blocked=True), "is taken")
    night.do(lambda change: tables.block_seat(change, 2, 6, blocked=True))
    assert moves(night) == [(Spot(1, 4), Spot(2, 7))]


@pytest.mark.parametrize("answer", [suggestions.accept, suggestions.dismiss])
def test_a_table_three_short_halts_at_an_open_seat_until_the_floor_answers(night, answer):
    night.bust(night.at(2, 5))
    assert night.next_hand(2).big_blind == 4
    assert night.refuses(night.tap(2, seats_mode.next_hand, night.table(2).hand_number), "halted").rule
    night.do(lambda change: answer(change, night.suggestion().key))
    assert night.next_hand(2).small_blind == 4
