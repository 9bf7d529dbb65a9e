"""The bags against the ledger, the end of the day, and the night that follows."""

import pytest

from tables.bagging.services import day_end
from tables.desk.services import desk
from tables.history.selectors import log
from tables.seating.services import seats
from tests.days import bag_up, draw_day
from tests.factories import Night
from tests.tables.bagging.evenings import Screens, bagging, call, flight, sealed
from tests.web import Visitor
from tournaments.core import topics
from tournaments.entries.selectors import field
from tournaments.models import ChipChange, Entry, Event

pytestmark = pytest.mark.django_db


@pytest.mark.soak
def test_the_floor_sees_which_table_is_not_bagged_and_where_the_chips_are_out():
    night = flight({1: 3, 2: 3}, table_size=3, capacity=6)
    screens = Screens(night, all_screens=True)
    call(night, 0)
    night.do(bagging(dict(zip(night.seated(1), [5_000, 5_000, 20_000], strict=True))))
    night.do(bagging({night.at(2, 1): 9_500}))
    assert all(words in screens.floor() for words in ("Bagging: 4 of 6", "Agrees", "1 of 3 bags"))
    night.refuses(day_end.end_day, "Player 5 and Player 6 have not bagged")
    night.do(bagging(dict.fromkeys(night.seated(2)[1:], 10_000)))
    assert all(words in screens.floor() for words in ("−500", "500 fewer than the ledger"))
    night.refuses(day_end.end_day, "The difference will be logged", sure=False, can_confirm=True)
    ended = night.do(day_end.end_day)
    assert log.words(ended.logged) == "The day ended with 6 bags and 59,500 chips, 500 fewer than in the ledger"
    assert list(ChipChange.objects.filter(why=ChipChange.Why.BAGGING).values_list("amount", flat=True)) == [-500]
    assert "Day 1A is over" in screens.floor()
    assert "Play is over for today" in screens.tablet()


def test_ending_the_day_gives_back_the_room_and_its_undo_gives_back_the_seats():
    night = flight()
    night.do(night.on(night.at(1, 2), seats.lock_seat, locked=True))
    bag_up(night, [1_000, 2_000, 3_500], end=False)
    kept = ("number", "entry", "entry__chips", "locked", "presence", "away_from")
    before = list(night.table(1).seats.order_by("number").values_list(*kept))
    ended = night.do(day_end.end_day)
    assert (night.event.status, night.seated(), night.counts()) == (Event.Status.BAGGED, [], {})
    assert [entry.chips for entry in field.in_play(night.event)] == [1_000, 2_000, 3_500]
    assert field.summary(night.event).chips == 6_500
    assert night.undo(ended).ok
    assert list(night.table(1).seats.order_by("number").values_list(*kept)) == before
    assert (field.summary(night.event).chips, len(sealed(night))) == (40_000, 3)
    again = night.do(day_end.end_day)
    assert night.undo(again).ok
    assert field.summary(night.event).chips == 40_000


def test_a_day_cannot_be_reopened_once_the_next_is_drawn_or_while_its_table_is_in_use():
    night = flight()
    ended = bag_up(night)
    other = Night.at_tables({1: 2}, venue=night.venue, name="Sample side event")
    assert night.undo(ended).message == "Table 1 is in use by Sample side event."
    assert other.counts() == {1: 2}
    draw_day(night.later)
    assert "Undo that draw first" in night.undo(ended).message
    assert "Reopen the day" not in Screens(night).floor()


def test_whoever_never_got_a_seat_is_cancelled_and_comes_back_with_the_undo():
    night = flight({1: 2}, capacity=2)
    waiting = night.add("Sample alternate", paid=False)
    bag_up(night, end=False)
    night.refuses(day_end.end_day, "1 who never got a seat", sure=False, can_confirm=True)
    ended = night.do(day_end.end_day)
    assert Entry.objects.get(pk=waiting.pk).why_cancelled == Entry.Why.NEVER_SEATED
    assert night.undo(ended).ok
    assert night.names(Entry.Status.WAITING) == ["Sample alternate"]


def test_a_bagged_player_can_still_pay():
    night = flight({1: 2}, now=None)
    owing = night.add("Sample debtor", paid=False)
    bag_up(night)
    sheet = Visitor(night.director).page("entry-sheet", night.code, owing.pk).text
    assert "Bagged 10,000" in sheet and "owed" in sheet
    pool = field.summary(night.event).pool
    paid = night.do(night.on(owing, desk.take_payment))
    assert field.summary(night.event).pool == pool + night.event.buy_in
    assert night.undo(paid).ok
    assert field.summary(night.event).pool == pool


def test_nobody_settles_up_overnight():
    night = flight(rulebook="friendly")
    bag_up(night)
    page = Screens(night).look(topics.settle_up(night.event_id))
    assert "<h1>Tabs</h1>" in page and 'id="transfers"' not in page
