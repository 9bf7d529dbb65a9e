import pytest

from rules_engine.room.seating import Spot
from tables.dealer.services import seats_mode
from tables.seating.services import floor_plan, seats, suggestions
from tests.factories import Night
from tournaments.models import Action

pytestmark = pytest.mark.django_db


def test_7_7_4_breaks_to_9_9_as_the_screen_showed():
    night = Night.at_tables({1: 7, 2: 7, 3: 4})
    shown = night.suggestion().plan.moves
    assert night.accept().message == "Table 3 is broken."
    assert night.counts() == {1: 9, 2: 9}
    assert all(night.at(*move.target).pk == move.entry for move in shown)


def test_the_floor_sets_the_break_order():
    night = Night.at_tables({1: 4, 2: 4, 3: 4})
    night.do(lambda change: floor_plan.set_break_order(change, 1, 1))
    night.accept()
    assert night.counts() == {2: 6, 3: 6}


def test_the_floor_says_where_a_locked_player_goes_even_when_suggestions_are_automatic():
    night = Night.at_tables({1: 4, 2: 4, 3: 4})
    locked = night.at(3, 1)
    night.do(night.on(locked, seats.lock_seat, locked=True))
    night.do(lambda change: floor_plan.set_room(change, 1, True))
    suggestion = night.suggestion()

    def accept(spot):
        choices = [(move.entry, spot if move.locked else move.target) for move in suggestion.plan.moves]
        return lambda change: suggestions.accept(change, suggestion.key, choices if spot else None)

    night.refuses(accept(None), "Say where Player 9 goes")
    night.refuses(accept(Spot(3, 9)), "Table 3 will not be in play")
    night.do(accept(Spot(1, 9)))
    assert (night.at(1, 9), night.at(1, 9).seat.locked) == (locked, True)


def test_the_final_table_is_redrawn_with_a_new_high_card_and_gains_a_seat():
    night = Night.at_tables({1: 4, 2: 3}, table_size=6)
    seen = night.table(1).hand_number
    night.accept()
    assert (night.counts(), night.table(1).size) == ({1: 7}, 7)
    assert [logged.data["table"] for logged in night.logged(Action.HIGH_CARD)] == [2, 1, 1]
    night.refuses(night.tap(1, seats_mode.next_hand, seen), "already been moved")


def test_undoing_the_final_table_restores_seats_buttons_and_size():
    night = Night.at_tables({1: 4, 2: 3}, table_size=6)

    def room():
        return [(night.table(number).size, night.table(number).positions, night.seated(number)) for number in (1, 2)]

    before = room()
    assert night.undo(night.accept()).ok
    assert room() == before
