"""A kept answer is never out of date, and costs one query."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random
from unittest.mock import patch

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules_engine.leagues.league import LeagueTerms
from tables.bagging.services import another_day
from tables.desk.services import desk
from tables.festivals import services as festivals
from tables.floor.services import stacks
from tables.live import polled
from tests.api.anybody import public_paths
from tests.api.program import Program
from tests.cash.test_random_games import RandomGame
from tests.days import Days
from tests.factories import Night, VenueFactory
from tests.festivals.test_random_tournaments import STEPS, Festival
from tests.leagues.club import Club, new_league
from tests.publicity.house import STRICTEST, House, choose
from tests.tables.random_night import RandomNight
from tournaments.core import throttle
from tournaments.core.change import change_venue
from tournaments.events.services import formats
from tournaments.leagues.services import adjustments, joining, league_corrections, leagues
from tournaments.players.services import records
from tournaments.publicity.selectors import Choices, Names

pytestmark = pytest.mark.django_db


def soaked(*seeds):
    return [pytest.param(seed, marks=pytest.mark.soak) for seed in seeds]


@pytest.fixture(autouse=True)
def _no_rate(monkeypatch):
    monkeypatch.setattr(throttle.API_FROM, "burst", 10**9)


class Poller:
    """Compares what the server has kept with what it would say if it had kept nothing."""

    def __init__(self, *paths):
        self.program, self.paths, self.last, self.changed = Program(), paths, {}, Counter()

    def check(self, now):
        """Returns the paths whose answers have changed."""
        with time_machine.travel(now, tick=False):
            kept = {path: self._ask(path) for path in self.paths}
            with patch.object(polled, "_kept", polled._Kept()):
                for path in self.paths:
                    assert kept[path] == self._ask(path), f"{path} changed unannounced"
        changed = {path for path in self.last if self.last[path] != kept[path]}
        self.last = kept
        self.changed.update(path.rpartition("/")[2] for path in changed)
        return changed

    def _ask(self, path):
        response = self.program.client.get(f"/api/v1{path}")
        assert response.status_code in (200, 404), response.content
        return response.json() | {"etag": response.get("ETag")}


def at_venue(night, work, **ask):
    outcome = change_venue(night.ask(**ask), night.venue.pk, work, alone=True)
    assert outcome.ok, outcome.message


class PolledNight(RandomNight):
    """A league's night in a festival. Between its steps, something else that is public may change."""

    def __init__(self, seed):
        self.poller, self.meddling = None, Random(seed)
        super().__init__(seed)
        night = self.night
        self.league = new_league(night.venue, LeagueTerms())
        night.do(lambda change: leagues.count_towards(change, self.league.pk, later_weeks=False))
        festival = night.venue.festivals.create(name="Sample festival")
        festival.events.add(night.event_id)
        self.poller = Poller(*public_paths(night, self.league, festival).values())

    def check(self):
        super().check()
        if self.poller:
            self.poller.check(self.night.now)
            if self.meddling.random() < 0.4:
                self.meddling.choice([self.choose, self.rename, self.announce, self.adjust, self.count, self.wait])()
                self.poller.check(self.night.now)

    def anybody(self):
        return self.meddling.choice(list(self.night.event.entries.filter(player__erased=False).order_by("pk")))

    def choose(self):
        rng = self.meddling
        choose(self.night, Choices(rng.choice(list(Names)), rng.random() < 0.7, rng.random() < 0.5))

    def rename(self):
        self.night.attempt(self.night.on(self.anybody(), desk.rename, f"Sample {self.meddling.choice('ABC')}name"))

    def announce(self):
        self.night.attempt(lambda change: formats.announce(change, "Sample words"))

    def adjust(self):
        name, day = self.anybody().player.name, self.night.now.date()
        change_venue(
            self.night.ask(),
            self.night.venue.pk,
            lambda change: adjustments.add(change, self.league, name, 1.5, "Sample", day, at="", is_public=False),
        )

    def count(self):
        """The stack is put back, since the night's own checks take every stack to be a starting one."""
        night = self.night
        if (entry := self.anybody()) and (spot := night.spot(entry)):
            night.attempt(night.tap(spot.table, stacks.count, {entry.pk: entry.chips + 500}))
            self.poller.check(night.now)
            night.attempt(night.tap(spot.table, stacks.count, {entry.pk: entry.chips}))

    def wait(self):
        self.night.wait(minutes=self.meddling.randint(1, 25))


@pytest.mark.parametrize("seed", [1, *soaked(2, 3, 4, 5, 6)])
def test_no_answer_changes_unannounced_through_a_random_night(seed):
    night = PolledNight(seed)
    night.play(8 if seed == 1 else 40)
    if seed > 1:
        night.play_out(deal_at=3)
        night.correct_afterwards(6)
        assert night.poller.changed.keys() >= {"results", "prizes", "standings", "schedule"}
    night.night.wait(hours=13)
    night.check()
    assert night.poller.changed.keys() >= {"seats", "clock"}


@pytest.mark.parametrize("seed", soaked(0, 2))
def test_no_answer_changes_unannounced_across_days(seed):
    festival = Festival(seed, watched=False)
    poller = Poller(*{path for night in festival.days for path in public_paths(night).values()})
    steps = festival.rng.choices(list(STEPS), list(STEPS.values()), k=40)
    for number, name in enumerate([*steps, *["go_on"] * 60]):
        if festival.today:
            festival.step(name)
            if number % 15 == 14:
                choose(festival.days[0], STRICTEST if number % 2 else Choices())
            poller.check(festival.now)
    assert poller.changed.keys() >= {"bags", "through", "days", "results"}


@pytest.mark.parametrize("seed", soaked(1, 2))
def test_no_answer_changes_unannounced_through_a_cash_game(seed):
    night = RandomGame(seed)
    poller = Poller(*public_paths(night.game).values())
    for _ in range(60):
        night.step()
        poller.check(night.game.now)
    assert poller.changed["cash-lists"]


def test_a_venue_follows_its_leagues_and_festivals():
    night = Night()
    other, path = Night(venue=VenueFactory(organisation=night.venue.organisation)), f"/venues/{night.venue.code}"
    poller = Poller(path)
    poller.check(night.now)
    at_venue(other, lambda change: leagues.add(change, "Sample league", LeagueTerms()))
    league = other.venue.leagues.get()
    steps = (
        lambda change: joining.join(change, night.venue, [league.pk]),
        lambda change: festivals.save(change, None, "Sample festival", "", [night.event_id]),
        lambda change: leagues.save(change, league, "Renamed", [night.venue.pk], "2027", LeagueTerms()),
        lambda change: festivals.delete(change, night.venue.festivals.get().pk),
        lambda change: leagues.delete(change, league),
    )
    for step in steps:
        at_venue(night, step)
        assert poller.check(night.now) == {path}


def test_standings_follow_what_happens_to_players_and_points_long_after_their_night():
    club = Club()
    night = club.play("2027-01-15", "Ace Sample", "Bea Sample", "Cy Sample")
    club.play("2027-01-22", "Di Sample", "Ace Sample", venue=club.second)
    path, day = f"/leagues/{club.league.code}/standings", date(2027, 1, 20)
    poller = Poller(*public_paths(night, club.league).values(), f"{path}?period=2027&venue={club.second.code}")
    poller.paths = [one for one in poller.paths if "leagues" in one or "results" in one]
    poller.check(night.now)
    batch = club.league.imports.create(kind="results", at=night.now)
    past = {"imported": batch, "night": "past", "points": 9, "place": 1, "entries": 5, "day": day}
    score = club.league.scores.create(player=club.player("Ace Sample"), **past)
    edits = [league_corrections.Edit(score.pk, name="Ace Sample", place=2, points=4)]
    steps = (
        lambda change: league_corrections.correct_night(
            change, club.league, "past", edits, day=day, title="", entries=5
        ),
        lambda change: league_corrections.remove_import(change, club.league, batch.pk),
        lambda change: adjustments.add(change, club.league, "Cy Sample", 2, "Sample", day, at="", is_public=False),
        lambda change: adjustments.withdraw(change, club.league, club.league.adjustments.get().pk),
        lambda change: records.merge(change, club.player("Di Sample"), club.player("Bea Sample")),
        lambda change: records.erase(change, club.player("Cy Sample")),
    )
    night.wait(days=30)
    for step in steps:
        at_venue(night, step, reason="Sample")
        assert path in poller.check(night.now)
    elsewhere = Night(venue=club.second)
    club.enter(elsewhere, "Ace Sample")
    poller.check(night.now)
    elsewhere.do(elsewhere.on(elsewhere.event.entries.get(), desk.rename, "Ace Renamed"))
    assert path in poller.check(night.now)
    choose(elsewhere, STRICTEST)
    assert path in poller.check(night.now)


def test_a_day_that_is_taken_away_again_is_no_longer_found():
    night = Night.playing(3, entry_levels=0)
    added = night.do(lambda change: another_day.add(change, night.now + timedelta(days=1), 1))
    later = Days.night_of(night, night.venue.events.latest("pk"))
    its_own = [path for path in public_paths(later).values() if later.code in path]
    poller = Poller(*public_paths(night).values(), *its_own)
    poller.check(night.now)
    assert night.undo(added).ok
    assert poller.check(night.now) > set(its_own)
    assert {poller.last[path]["code"] for path in its_own} == {"not_found"}


def test_a_league_with_no_results_turns_to_the_next_period_at_its_own_midnight():
    venue = VenueFactory(time_zone="Asia/Tokyo")
    path, midnight = f"/leagues/{new_league(venue, LeagueTerms()).code}", datetime(2027, 3, 31, 15, tzinfo=UTC)
    poller = Poller(path)
    for now, key in ((midnight - timedelta(seconds=1), "2027-q1"), (midnight, "2027-q2")):
        poller.check(now)
        assert poller.last[path]["period"]["key"] == key


def test_an_unchanged_poll_of_anything_public_makes_one_query_and_an_unknown_code_is_not_found():
    house, program = House(), Program()
    house.start()
    house.play()
    festival = house.venue.festivals.create(name="Sample festival")
    festival.events.add(house.night.event_id)
    for path in public_paths(house.night, house.league, festival).values():
        etag = program.get(path)["ETag"]
        with CaptureQueriesContext(connection) as queries:
            assert program.get(path, {"If-None-Match": etag}).status_code == 304
        assert len(queries) == 1, path
        assert program.get(path.replace(path.split("/")[2], "nothing")).json()["code"] == "not_found"


def test_unknown_codes_and_a_crawl_through_periods_push_out_nothing_that_is_polled(
    monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(polled, "SHELF_BYTES", 20_000)
    club, program = Club(), Program()
    club.play("2027-01-15", "Ace Sample", "Bea Sample")
    path = f"/leagues/{club.league.code}/standings"
    program.read(path)
    for number in range(300):
        assert program.get(f"/events/nothing{number}").status_code == 404
    with django_assert_num_queries(1):
        program.read(path)
    for number in range(20):
        assert program.read(path, period=f"2027-p{number}")["count"] == 2
    with django_assert_num_queries(1):
        program.read(path)


def test_what_is_kept_is_limited_by_its_size_but_for_the_latest():
    made = []

    def project(read, name, size):
        made.append(name)
        return ("x" * size, "y" * size)

    for name in "abcabc":
        polled.current(project, name, polled.SHELF_BYTES // 8)
    assert made == [*"abc"]
    for name in "ddbca":
        polled.current(project, name, polled.SHELF_BYTES // 8)
    assert made == [*"abcda"]
    for _ in range(3):
        polled.current(project, "e", polled.SHELF_BYTES)
    assert made == [*"abcdae"]
