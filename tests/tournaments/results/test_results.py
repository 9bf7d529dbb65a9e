import pytest

from rules_engine.prizes.places import Shift
from tables.desk.services import desk
from tables.floor.services import ending
from tables.history.services import undo
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.models import Action
from tournaments.results.selectors import finishers
from tournaments.results.services import results

pytestmark = pytest.mark.django_db


def table(night):
    event = night.event
    return [(row.entry.name, row.place, row.prize, row.tied) for row in finishers.results(event, field.summary(event))]


def test_the_last_bust_finishes_the_event_with_ties_and_prizes_that_add_up():
    night = Night.at_tables({1: 7}, entry_levels=0, buy_in=1_001, prize_unit=1)
    *out, _ = night.seated()
    night.bust(*out, stacks=[100, 200, 200, 300, 900, 900])
    assert table(night) == [
        ("Player 7", 1, 4_555, False),
        ("Player 5", 2, 1_226, True),
        ("Player 6", 2, 1_226, True),
        ("Player 4", 4, 0, False),
        ("Player 2", 5, 0, True),
        ("Player 3", 5, 0, True),
        ("Player 1", 7, 0, False),
    ]
    assert (night.event.status, night.counts(), night.event.clock.running) == ("finished", {}, False)


def test_a_players_own_result_agrees_with_the_list():
    night = Night.at_tables({1: 6}, buy_in=1_001, prize_unit=1)
    night.bust(*night.seated()[:5], stacks=[1, 5, 5, 5, 5])
    rows = finishers.results(night.event, field.summary(night.event))
    assert [row.prize for row in rows] == [526, 526, 525, 525, 0]
    assert [finishers.result_of(row.entry) for row in rows] == rows


def test_a_late_entry_renumbers_those_who_are_out():
    night = Night.at_tables({1: 3})
    night.bust(night.at(1, 1))
    night.add()
    assert night.places() == {"Player 1": 4}


def test_while_entry_is_open_the_floor_decides_when_it_is_over():
    night = Night.at_tables({1: 2})
    night.refuses(ending.finish, "2 players are still in")
    night.bust(night.at(1, 1))
    night.sign_up("Sample never came")
    assert night.do(ending.finish).message.startswith("Player 2 wins")
    assert night.names("cancelled") == ["Sample never came"]


def test_it_does_not_finish_by_itself_while_money_is_missing_from_the_pool():
    night = Night.at_tables({1: 2})
    owing = night.add(paid=False)
    night.catch_up(minutes=70)
    night.bust(owing, night.at(1, 1), stacks=[1, 2])
    night.do(night.on(owing, desk.take_payment))
    night.do(ending.finish)
    assert table(night)[0] == ("Player 2", 1, 6_000, False)


def test_a_bust_that_was_reported_late_can_be_moved_or_tied():
    night = Night.at_tables({1: 5})
    first, late, *_ = night.seated()
    night.bust(first)
    night.bust(late)
    night.do(night.on(late, results.reorder, Shift.EARLIER, 4))
    assert night.places() == {"Player 1": 4, "Player 2": 5}
    night.refuses(night.on(late, results.reorder, Shift.EARLIER, 4), "place has just changed")
    night.refuses(night.on(late, results.reorder, Shift.EARLIER, 5), "Nobody went out before")
    night.do(night.on(first, results.reorder, Shift.TIE, 4))
    assert night.places() == {"Player 1": 4, "Player 2": 4}


def test_a_finished_event_is_reopened_to_correct_its_places():
    night = Night.at_tables({1: 3}, entry_levels=0)
    first, second, _ = night.seated()
    night.bust(first)
    night.bust(second)
    night.do(lambda change: undo.undo(change, night.logged(Action.FINISHED)[0].pk))
    night.do(night.on(second, results.reorder, Shift.EARLIER, 2))
    night.do(ending.finish)
    assert night.places() == {"Player 3": 1, "Player 1": 2, "Player 2": 3}
