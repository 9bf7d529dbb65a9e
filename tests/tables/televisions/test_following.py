"""What "whatever is running" shows through an evening, and through everything that goes wrong in one."""

from datetime import timedelta

import pytest

from tables.floor.services import ending
from tables.live import fragments
from tables.live.store import Reader, Store
from tests.factories import EVENING, Night
from tests.televisions import Screen, slide
from tournaments.core import live, topics
from tournaments.events.services import clock
from tournaments.money.services import payouts

pytestmark = pytest.mark.django_db


class Room:
    """Its television is drawn as a hub would: again only when a source has risen or its own time has come."""

    def __init__(self, starts_in=timedelta(0)):
        self.nights, self.venue, self.now = [], None, EVENING
        self.first = self.plan("First", starts_in)
        self.venue, self.screen = self.first.venue, Screen(self.first)
        self.store, self.last = Store(live.versions), None

    def plan(self, name, starts_in=timedelta(0)):
        self.nights.append(Night(venue=self.venue, now=self.now, name=name, starts_at=self.now + starts_in))
        return self.nights[-1]

    def play(self, name):
        return start(self.plan(name))

    def wait(self, **time):
        self.now += timedelta(**time)
        for night in self.nights:
            night.now = self.now
        return self.shown()

    def shown(self):
        self.store.learn(live.versions(list(self.store.versions)))
        last = self.last
        if not (last and self.store.is_current(last.versions)) or (last.until and last.until < self.now):
            self.last = fragments.draw(self.screen.topic, Reader(self.store, self.now), last)
        assert self.last.html == self.screen.fragment().html, "it changed unannounced"
        names = {str(night.event_id): night.event.name for night in self.nights}
        parts = [topic.split(":") for topic in self.screen.shown()]
        return " ".join("board" if kind == "board" else names[pk] for kind, pk in parts)


def start(night):
    night.add_crowd(2)
    night.draw()
    night.do(clock.start)
    return night


def finish(night):
    """Returns the step that reopens it, if it is undone."""
    busted = night.bust(night.seated()[-1])
    return busted if night.event.is_over else night.do(ending.finish)


def test_a_pub_goes_from_the_board_to_sign_up_to_the_winner_and_back_each_week():
    room = Room(starts_in=timedelta(days=1))
    room.plan("Next", timedelta(days=8))
    assert room.shown() == "board"
    assert room.wait(hours=13) == "First"
    room.wait(hours=11)
    start(room.first)
    assert room.wait(hours=4) == "First"
    finish(room.first)
    assert room.wait(minutes=119) == "First"
    assert room.wait(minutes=2) == "board"
    assert room.wait(days=6, hours=12) == "Next"


def test_the_first_to_start_keeps_the_screen_until_its_winner_has_been_seen():
    room = Room()
    start(room.first)
    room.wait(minutes=30)
    second = room.plan("Second", -timedelta(hours=1))
    assert room.shown() == "First"
    start(second)
    room.first.do(clock.pause)
    assert room.wait(minutes=20) == "First"
    room.first.do(clock.resume)
    finish(room.first)
    assert room.wait(minutes=9) == "First"
    assert room.wait(minutes=2) == "Second"


def test_a_later_events_finish_does_not_take_the_screen():
    room = Room()
    start(room.first)
    room.wait(minutes=5)
    finish(room.play("Second"))
    assert room.shown() == "First"


def test_a_winner_gives_way_to_the_next_sign_up_and_a_draw_comes_before_that():
    room = Room()
    finish(start(room.first))
    room.plan("Second", timedelta(minutes=30))
    third = room.plan("Third", timedelta(minutes=45))
    assert (room.shown(), room.wait(minutes=11)) == ("First", "Second")
    third.add_crowd(2)
    third.draw()
    assert room.shown() == "Third"


def test_an_event_that_never_started_gives_way_and_a_cancelled_one_goes_at_once():
    room = Room()
    second = room.plan("Second", timedelta(hours=4))
    assert (room.wait(minutes=90), room.wait(minutes=31)) == ("First", "Second")
    second.do(ending.cancel_event)
    assert room.shown() == "First"
    assert room.wait(hours=10) == "board"


@pytest.mark.parametrize(("minutes", "keeps_it"), [(2, "First"), (30, "Second")])
def test_a_reopened_event_has_the_screen_only_if_it_had_not_given_it_up(minutes, keeps_it):
    room = Room()
    start(room.first)
    room.wait(minutes=5)
    room.play("Second")
    finished = finish(room.first)
    room.wait(minutes=minutes)
    assert room.first.undo(finished).ok and room.first.event.is_running
    assert (room.shown(), room.wait(minutes=20)) == (keeps_it, keeps_it)


def test_a_night_that_nobody_finished_gives_way_and_tidying_it_up_does_not_bring_it_back():
    room = Room()
    start(room.first)
    room.first.catch_up(hours=2)  # its clock goes on logging levels
    assert room.wait(hours=4) == "First"
    assert room.wait(hours=9) == "board"
    room.wait(days=6)
    room.plan("Tonight", timedelta(hours=1))
    room.first.do(clock.pause)
    assert room.shown() == "Tonight"
    finish(room.first)
    assert room.shown() == "Tonight"


def test_an_afternoon_game_that_was_left_running_gives_way_to_the_evenings():
    room = Room()
    start(room.first)
    room.plan("Evening", timedelta(hours=4))
    assert (room.wait(minutes=170), room.wait(minutes=11)) == ("First", "Evening")


def test_an_events_second_day_has_the_screen_from_when_its_clock_is_resumed():
    room = Room()
    start(room.first).do(clock.pause)
    assert room.wait(hours=20) == "board"
    room.first.do(clock.resume)
    assert room.wait(hours=2) == "First"


def test_several_clocks_are_all_that_are_running_in_the_order_that_they_started():
    room = Room()
    room.screen.show("clocks")
    start(room.first)
    room.plan("Tomorrow", timedelta(days=1))
    assert room.screen.shown() == [topics.lobby(room.first.event_id)]
    for name in "BCDE":
        room.wait(minutes=1)
        room.play(name)
    assert room.shown() == "First B C D E"
    assert [len(one.tiles) for one in room.last.view.slides] == [2, 3]
    finish(room.first)
    assert room.wait(minutes=11) == "B C D E"
    assert [len(one.tiles) for one in room.last.view.slides] == [4]


def test_a_chosen_event_is_shown_until_it_is_over_and_then_whatever_is_running():
    room = Room()
    chosen, cancelled = room.plan("Chosen", timedelta(days=2)), room.plan("Cancelled", timedelta(days=3))
    start(room.first)
    room.screen.show(slide("clocks", chosen, cancelled))
    assert room.shown() == "Chosen Cancelled"
    cancelled.do(ending.cancel_event)
    finish(start(chosen))
    assert room.wait(hours=1) == "Chosen"
    assert room.wait(minutes=61) == "First"
    assert "Your choice is over" in fragments.render(topics.televisions(room.venue.pk), room.now)


def test_correcting_yesterdays_chosen_event_does_not_take_the_screen_from_tonights():
    room = Room()
    yesterday = start(room.first)
    room.screen.show(slide("clock", yesterday))
    finished = finish(yesterday)
    room.wait(days=1)
    room.plan("Tonight")
    assert yesterday.undo(finished).ok
    assert room.shown() == "Tonight"
    finished = yesterday.do(ending.finish)
    assert room.wait(minutes=1) == "Tonight"

    assert yesterday.undo(finished).ok
    room.screen.show(slide("clock", yesterday))
    assert room.shown() == "First"


def test_a_chosen_event_that_nobody_finished_gives_way_until_its_clock_is_resumed():
    room = Room()
    room.screen.show(slide("clock", start(room.first)))
    room.first.do(clock.pause)
    assert room.wait(days=2) == "First"
    room.wait(days=5)
    room.plan("Next week")
    assert room.shown() == "Next week"
    room.first.do(clock.resume)
    assert room.shown() == "First"


def test_a_chosen_event_stays_when_its_finish_is_undone_on_the_night():
    room = Room()
    room.play("Other")
    room.screen.show(slide("clock", start(room.first)))
    finished = finish(room.first)
    room.wait(minutes=30)
    assert room.first.undo(finished).ok
    assert room.wait(hours=2) == "First"


def test_undoing_a_payment_is_not_taken_for_the_reopening():
    room = Room()
    start(room.first)
    room.wait(minutes=5)
    room.play("Second")
    finished = finish(room.first)
    winner = room.first.event.entries.get(place=1)
    paid = room.first.do(room.first.on(winner, payouts.pay_out, winner.prize))
    assert room.first.undo(paid).ok
    room.wait(minutes=30)
    assert room.first.undo(finished).ok
    assert room.shown() == "Second"
