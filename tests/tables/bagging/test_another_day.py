"""A one-day event, or a tournament's last day, that is bagged and resumed."""

from datetime import timedelta

import pytest

from tables.bagging.services import another_day, last_hands
from tables.floor.services import ending
from tables.history.services import undo
from tables.leagues.services import league_finals
from tests.days import Days, bag_up, open_day
from tests.factories import Night
from tests.leagues.club import Club, league_around
from tests.tables.bagging.evenings import Screens, bagging, close_entry, flight, sealed
from tests.tickets import main_event, satellite_to
from tests.web import Visitor
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.leagues.screens.standings_table import final_of
from tournaments.leagues.selectors.league_finals import places
from tournaments.models import Action, Day, Event, Score, Tournament
from tournaments.results.selectors import finishers
from tournaments.tickets.selectors import satellites

pytestmark = pytest.mark.django_db


def adding(night, hands=0):
    return lambda change: another_day.add(change, night.now + timedelta(days=1), hands)


def tomorrow(night):
    return Days.night_of(night, days.next_day(night.event))


def is_one_day(night):
    event = night.event
    alone = Event.objects.count() == 1 and not (Tournament.objects.exists() or Day.objects.exists())
    return alone and (event.name, event.tournament_id) == ("Sample night", None)


@pytest.mark.soak
def test_a_weekly_night_is_resumed_for_the_same_prizes_and_scored_once():
    night = Night.at_tables({1: 5})
    league = league_around(night)
    close_entry(night)
    prizes, screens = field.summary(night.event).prizes, Screens(night, all_screens=True)
    assert "Bag" not in screens.floor()
    night.wait(minutes=5)
    night.do(adding(night))
    assert "Bagging: 0 of 5" in screens.floor()
    later = tomorrow(night)
    assert (night.event.name, later.event.name) == ("Sample night, day 1", "Sample night, day 2")
    assert (later.event.entry_open, later.event.league, later.event.price) == (False, league, night.event.price)
    bag_up(night, [30_000, 20_000])
    stopped = night.event.clock
    open_day(later)
    assert later.event.clock == stopped
    later.bust(later.seated()[0])
    assert later.event.status == Event.Status.FINISHED
    results = finishers.results(later.event, field.summary(later.event))
    assert [one.place for one in results] == [1, 2, 3, 4, 5]
    assert [one.prize for one in results if one.prize] == prizes
    assert Score.objects.filter(entry__event=later.event_id).count() == 5


def test_undoing_it_leaves_the_event_as_it_was_whatever_has_happened_to_the_clock():
    night = Night.at_tables({1: 3})
    screens = Screens(night)
    added = night.do(adding(night, 3))
    night.do(last_hands.play_on)
    night.do(lambda change: last_hands.call(change, 0))
    night.do(bagging({night.at(1, 1): 10_000}))
    screens.floor()
    night.refuses(lambda change: undo.undo(change, added.logged.pk), "voids the bag", sure=False)
    assert night.undo(added).ok
    assert is_one_day(night)
    assert (sealed(night), night.event.clock.running) == ([], True)
    assert "Bag" not in screens.floor() + screens.tablet()
    night.do(adding(night, None))
    assert "Bagging" not in screens.floor()


def test_it_can_stop_when_the_level_ends_and_that_is_undone_too():
    night = Night.at_tables({1: 3})
    added = night.do(adding(night, None))
    night.catch_up(hours=1)
    night.refuses(clock.resume, "last level is over")
    assert night.undo(added).ok
    night.catch_up(seconds=1)
    assert (night.event.announced_stage, night.event.clock.running) == (1, True)


@pytest.mark.soak
def test_a_winner_in_the_last_hands_takes_the_later_day_away():
    night = Night.at_tables({1: 2})
    close_entry(night)
    added, screens = night.do(adding(night, 3)), Screens(night, all_screens=True)
    screens.floor()
    bust = night.bust(night.at(1, 1))
    assert is_one_day(night)
    assert "Player 2 has won" in screens.floor()
    assert night.undo(bust).ok
    assert "Last hands" not in screens.floor()
    assert not night.undo(added).ok


def test_a_later_day_that_somebody_has_entered_stays():
    night = Night.at_tables({1: 2})
    added = night.do(adding(night))
    later = tomorrow(night)
    later.add("Sample newcomer")
    assert "Day 2 has entries or money of its own" in night.undo(added).message
    assert later.event.tables.exists() and later.logged(Action.REGISTERED)


@pytest.mark.soak
def test_a_tournaments_last_day_can_run_on_into_another():
    night = flight()
    night.refuses(adding(night), "Day 2 already follows")
    bag_up(night)
    open_day(last := night.later)
    last.refuses(lambda change: another_day.add(change, last.now, 0), "still to come")
    assert last.undo(last.do(adding(last))).ok
    assert [event.day.label for event in days.standing(last.event)] == ["1A", "2"]
    last.do(adding(last))
    bag_up(last)
    open_day(third := tomorrow(last))
    assert (third.event.name, len(third.seated())) == ("Sample main event, day 3", 4)


def test_the_floors_menu_asks_when_play_resumes():
    night = Night.at_tables({1: 2}, now=None)
    floor = Visitor(night.director)
    assert "Bag and resume another day" in floor.page("clock-sheet", night.code).text.split("Not used tonight")[1]
    offered = floor.page("day-end-sheet", night.code).context["form"]["resumes_at"].value()
    assert "Enter a date and a time" in floor.refused("another-day", night.code, resumes_at="soon", stop=3)
    for _ in ("first", "again"):
        floor.do("another-day", night.code, key="sample-request-key-1", resumes_at=offered, stop=3)
    assert Event.objects.count() == 2
    assert "Play to a winner today" in floor.page("day-end-sheet", night.code).text


def test_a_satellites_new_day_names_the_same_events_and_can_still_be_undone():
    night = satellite_to(main_event())
    added = night.do(adding(night))
    assert satellites.named_ids(tomorrow(night).event) == satellites.named_ids(night.event) != []
    assert night.undo(added).ok
    assert night.event.tournament_id is None


def test_a_night_whose_time_is_up_can_play_its_last_hands_and_resumes_with_no_limit():
    night = Night.at_tables({1: 3}, time_limit_minutes=30)
    night.set_button(1, 1)
    night.catch_up(minutes=31)
    assert night.undo(night.do(adding(night, 1))).ok
    assert night.event.time_up
    night.do(adding(night, 1))
    night.next_hand(1)
    assert "Time is up" not in Screens(night).floor()
    bag_up(night)
    open_day(later := tomorrow(night))
    assert later.event.time_limit_minutes == 0


def test_the_days_page_offers_to_cancel_the_added_day_only_until_the_first_is_bagged():
    night = Night.at_tables({1: 2})
    night.do(adding(night))
    director = Visitor(night.director)
    assert "Cancel day 2" in director.page("days", night.code).text
    bag_up(night)
    page = director.page("days", night.code).text
    assert "Cancel day 2" not in page and "Open for entry, with 0 so far" in page
    assert "change its set-up from" in director.page("details", night.code).text


@pytest.mark.soak
def test_a_league_final_that_is_resumed_keeps_its_guests_and_has_its_winner():
    club = Club()
    club.play("2027-01-05", "Ann", "Bo", "Cy")
    club.final("2027-q1", "2027-04-10T19:00", sure=1)
    night = club.floor_of("2027-q1")
    night.draw()
    night.do(clock.start)
    night.do(adding(night))
    later = tomorrow(night)
    later.refuses(lambda change: league_finals.invite(change, None), "nobody is invited")
    bag_up(night)
    assert places(club.table("2027-q1")).event == night.event
    open_day(later)
    club.knock_out(later, "Ann", "Cy")
    table = club.table("2027-q1")
    assert (len(places(table).holders), final_of(table, places(table)).winners) == (3, ["Bo"])


@pytest.mark.soak
def test_a_league_night_that_is_resumed_in_the_next_quarter_scores_in_its_own():
    club = Club()
    night = club.start("2027-03-31", ["Ann", "Bo", "Cy"])
    night.do(adding(night))
    bag_up(night)
    open_day(later := tomorrow(night))
    club.knock_out(later, "Bo", "Cy")
    later.do(ending.finish)
    assert (list(club.points("2027-q1")), club.points("2027-q2")) == (["Ann", "Bo", "Cy"], {})
