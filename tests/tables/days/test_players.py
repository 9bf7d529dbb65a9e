from datetime import timedelta

import pytest

from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tests.days import Days, bag_up, draw_day, open_day
from tests.tables.bagging.evenings import Screens
from tests.tables.days.flights import CLOSED, chips_agree, drawn, entry, places, stacks, two_flights
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.models import Action, Ban, Player
from tournaments.players.services import records

pytestmark = pytest.mark.django_db


def player(name):
    return Player.objects.get(name=name)


def merge(days, keep, duplicate):
    return Visitor(days.director).tap(
        "merge-player", days.venue.code, player(keep).pk, duplicate=player(duplicate).pk, sure=1
    )


def erase(days, name):
    later = days.later[0]
    return change_venue(later.ask(), days.venue.pk, lambda change: records.erase(change, player(name)), alone=True)


@pytest.mark.parametrize("is_drawn", [False, True])
@pytest.mark.soak
def test_two_records_with_a_bag_each_become_one_player_with_one_seat(is_drawn):
    days = two_flights()
    [later] = days.later
    if is_drawn:
        draw_day(later)
    published = drawn()
    assert merge(days, "Hal", "Bo")["ok"]
    if is_drawn:
        assert drawn() == {"Ann": published["Ann"], "Ivy": published["Ivy"], "Hal": published["Bo"]}
    open_day(later)
    assert stacks(later) == {"Ann": 21_000, "Hal": 31_000, "Ivy": 15_000} and chips_agree(later)
    assert places(later)[:2] == [(4, "Hal"), (5, "Ann")]


@pytest.mark.soak
def test_after_the_opening_two_who_are_seated_stay_two_and_one_who_is_out_can_be_merged():
    days = two_flights()
    [later] = days.later
    opened = open_day(later)
    assert "undo the day's opening first" in merge(days, "Hal", "Bo")["message"]
    assert merge(days, "Hal", "Di")["ok"]
    assert later.undo(opened).ok
    assert entry(days.flights[0], "Hal").status == "busted"


def test_a_player_with_a_bag_is_not_erased_and_one_who_is_out_leaves_no_name_in_their_flight():
    days = two_flights()
    first, [later] = days.flights[0], days.later
    assert "has a bag from" in erase(days, "Bo").message
    Player.objects.filter(name="Di").update(name="Dinah Quill")
    first.event.log.filter(action=Action.BUSTED).update(reason="Dinah had left")
    open_day(later)
    assert erase(days, "Dinah Quill").ok
    assert "Dinah" not in Visitor(days.director).page("log", first.code).text


@pytest.mark.soak
def test_the_floor_is_told_of_a_player_who_has_been_barred_since_bagging():
    days = two_flights()
    screens = Screens(days.later[0])
    assert "Barred" not in screens.floor()
    answer = Visitor(days.director).do("ban", days.venue.code, player("Bo").pk, reason="Sample reason")
    assert "still hold an entry" in answer["message"]
    assert "Barred since they bagged: Bo." in screens.floor()
    ends_at = days.later[0].now + timedelta(days=30)
    Ban.objects.update(ends_at=ends_at)
    floor = topics.floor(days.later[0].event_id)
    assert fragments.draw(floor, Reader(for_one_use(), ends_at - timedelta(minutes=1))).until == ends_at
    assert "Barred" not in fragments.render(floor, ends_at)
    assert "Barred, and seated all the same: Bo." in open_day(days.later[0]).message


@pytest.mark.soak
def test_namesakes_from_two_flights_are_told_apart():
    days = Days(**CLOSED)
    for flight in days.flights:
        flight.add_many(2)
        flight.draw()
        flight.do(clock.start)
        bag_up(flight)
    [later] = days.later
    open_day(later)
    assert sorted(stacks(later)) == ["Player 1", "Player 1 (2)", "Player 2", "Player 2 (2)"]
