"""An event and its clock, as a program with no token reads them."""

from datetime import datetime, timedelta
from math import ceil

import pytest

from rules_engine.structure.blinds import Break, Level, Structure
from rules_engine.structure.rotation import Rotation
from tables.api.answers import event as answer
from tables.cash.services import games
from tables.floor.services import ending
from tables.live import polled
from tests.api.anybody import picked, read
from tests.cash.game import HI_LO, CashGame
from tests.days import Days, bag_up, open_day
from tests.dealer import Dealer
from tests.factories import Night
from tests.leagues.club import Club
from tests.tables.days.flights import start
from tournaments.events.selectors.timeline import timeline
from tournaments.events.services import clock, formats

pytestmark = pytest.mark.django_db

STAGES = (
    Level(small_blind=25, big_blind=50, minutes=20),
    Break(minutes=10, colour_up="25s"),
    Level(small_blind=100, big_blind=200, ante=200, minutes=15),
)
BLINDS = ("level", "is_break", "small_blind", "big_blind", "ante", "seconds_left")


def playing(structure=None, **options):
    night = Night(**options)
    night.do(lambda change: clock.edit_structure(change, structure or Structure(stages=STAGES)))
    night.add_crowd(3)
    night.draw()
    night.do(clock.start)
    return night


def clock_of(night):
    """It is first compared with what `static/js/clock.js` makes of the lobby's timeline."""
    said, line = read(night)["clock"], timeline(night.event, night.now)
    elapsed = 0 if line["since"] is None else max(0, night.now.timestamp() * 1000 - line["since"])
    stage = next((one for one in line["stages"] if one["ends"] > elapsed), line["stages"][-1])
    assert said["seconds_left"] == max(0, ceil((stage["ends"] - elapsed) / 1000))
    assert ("Break" if said["is_break"] else f"Level {said['level']}") == stage["name"]
    assert f"{said['small_blind']:,} / {said['big_blind']:,}" == stage["blinds"]
    return said


def test_the_clock_rolls_through_a_break_and_past_the_last_level():
    night = playing(entry_levels=1, entry_through_break=True, rules={"timing.past_last_level": "double"})
    began = night.now
    night.wait(minutes=5)
    first = clock_of(night)
    assert picked(first, "state", "running", *BLINDS) == ("running", True, 1, False, 25, 50, 0, 900)
    assert picked(first, "seconds_to_break", "seconds_to_entry_close") == (900, 1_500)
    assert datetime.fromisoformat(first["entry_closes_at"]) == began + timedelta(minutes=30)
    assert first["next_break"] == {"after_level": 1, "minutes": 10, "colour_up": "25s", "is_optional": False}
    assert picked(first["next_level"], "number", "big_blind", "minutes") == (2, 200, 15)
    night.wait(minutes=16)
    assert picked(clock_of(night), *BLINDS, "colour_up", "next_break") == (2, True, 100, 200, 200, 540, "25s", None)
    night.catch_up(minutes=41)
    assert picked(clock_of(night), *BLINDS, "entry_closes_at") == (4, False, 400, 800, 800, 780, None)


def test_a_standing_clock_keeps_its_seconds_and_has_no_times():
    night = Night()
    assert picked(clock_of(night), "state", "running", "level", "ends_at") == ("ready", False, 1, None)
    night = playing()
    night.wait(minutes=5)
    night.do(clock.pause)
    night.wait(hours=1)
    names = ("state", "pause_note", "seconds_left", "seconds_to_break", "ends_at", "next_break_at")
    assert picked(clock_of(night), *names) == ("paused", "Paused", 900, 900, None, None)
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    assert picked(clock_of(night), "state", "running", "pause_note") == ("hand_for_hand", False, None)


def test_a_server_that_is_set_back_adds_no_time_and_returns_to_no_level():
    night = playing()
    night.wait(minutes=-30)
    assert picked(clock_of(night), "level", "seconds_left", "seconds_to_break") == (1, 1_200, 1_200)
    night.catch_up(minutes=62)
    night.wait(minutes=-20)
    assert picked(clock_of(night), "level", "is_break") == (2, False)


@pytest.mark.parametrize("status", ["finished", "cancelled"])
def test_the_clock_of_an_event_that_is_over_stands(status):
    night = playing()
    night.wait(minutes=5)
    if status == "finished":
        for entry in night.seated()[1:]:
            night.bust(entry)
    if night.event.is_running:
        night.do(ending.finish if status == "finished" else ending.cancel_event, reason="Sample", overrule=True)
    night.wait(hours=2)
    names = ("state", "running", "seconds_left", "next_level", "next_break", "seconds_to_entry_close")
    assert picked(clock_of(night), *names) == ("over", False, 900, None, None, None)
    assert picked(read(night), "status", "entry_open", "places_free", "average_stack") == (status, False, 0, None)


def test_a_days_clock_stops_at_its_last_level_and_its_figures_outlast_the_next_days_opening():
    days = Days(flights=2, last_level=1, starting_stack=10_000, entry_levels=0)
    for flight, names in zip(days.flights, ("ABC", "DE"), strict=True):
        start(flight, *names)
    first, later = days.flights[0], days.later[0]
    assert picked(clock_of(first), "next_level", "next_break") == (None, None)
    first.wait(hours=3)
    assert picked(clock_of(first), "level", "seconds_left") == (1, 0)
    first.catch_up()
    assert picked(clock_of(first), "state", "level", "seconds_left") == ("paused", 1, 0)
    bag_up(first, [20_000, 10_000])
    days.flights[1].now = first.now
    bag_up(days.flights[1])
    open_day(later)
    said = read(first)
    assert picked(said, "status", "entries", "players_left") == ("bagged", 3, 2)
    assert picked(said["day"], "label", "is_flight", "entries_in_all", "next_day") == ("1A", True, 5, later.code)
    assert picked(read(later), "entries", "players_left", "prize_pool") == (5, 4, said["prize_pool"])
    assert picked(clock_of(later), "level", "pause_note") == (2, "About to start")


def test_each_game_of_a_rotation_has_its_own_amounts():
    level = Level(small_blind=50, big_blind=100, stud_ante=20, bring_in=25, ante=100, minutes=20)
    rotation = Rotation(games=("Limit Hold'em", "Razz", "No-limit Hold'em"))
    said = clock_of(playing(Structure(stages=(level,), rotation=rotation)))
    assert picked(said, "small_blind", "big_blind", "ante") == (50, 100, 0)
    assert [tuple(game.values()) for game in said["games"]] == [
        ("Fixed-limit Hold'em", 50, 100, 0, 0, 100, 200),
        ("Razz", 0, 0, 20, 25, 100, 200),
        ("No-limit Hold'em", 50, 100, 100, 0, 0, 0),
    ]


def test_an_event_has_the_lobbys_figures():
    club = Club()
    night = Night(venue=club.venue, league=club.league, capacity=3, buy_in=20_00, fee=2_00, starting_stack=9_000)
    night.add_many(3)
    night.sign_up("Sample waiter")
    said = read(night)
    assert picked(said, "registered", "waiting", "places_free", "entries", "average_stack") == (3, 1, 0, 0, None)
    assert picked(said, "price", "prize_pool", "currency", "time_zone") == (22_00, 60_00, "USD", "America/Los_Angeles")
    assert said["league"] == {"code": club.league.code, "name": "Sample league"}
    night.draw()
    night.do(clock.start)
    night.bust(night.seated()[0])
    assert picked(read(night), "entries", "players_left", "average_stack", "chips_in_play") == (3, 2, 13_500, 27_000)


def test_an_announcement_comes_down_when_the_lobbys_does():
    night = playing()
    night.do(clock.pause)
    night.do(lambda change: formats.announce(change, "Sample words"))
    assert read(night)["announcement"] == "Sample words"
    night.wait(minutes=10)
    assert read(night)["announcement"] is None


def test_a_cash_game_answers_with_its_blinds_and_those_who_are_playing():
    game = CashGame.playing(2, stake=HI_LO, tracked=False)
    said = read(game)
    assert picked(said, "kind", "entries", "players_left", "price", "chips_in_play") == ("cash", 2, 2, None, None)
    assert picked(said["clock"], "state", "running", *BLINDS) == ("untimed", False, 1, False, 2, 4, 0, 0)
    assert picked(said["clock"]["games"][0], "small_bet", "big_bet") == (4, 8)
    empty = CashGame(table=None)
    empty.do(games.end_game)
    assert picked(read(empty)["clock"], "state", "running") == ("over", False)


def test_bets_and_hands_leave_the_kept_answer_alone():
    night = Night.at_tables({1: 3}, now=None)
    dealer = Dealer(night).track()
    kept = polled.current(answer.project, night.event_id)
    for _ in range(2):
        dealer.deal()
        dealer.fold_round()
    assert polled.current(answer.project, night.event_id) is kept
