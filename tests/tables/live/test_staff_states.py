"""The staff's screens read again only what a change can have altered, and offer what the services would accept."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.floor.selectors import suggestion
from tables.live import fragments
from tables.live.store import Reader, Store, for_one_use
from tables.seating.selectors import room
from tests.dealer import Dealer
from tests.factories import Night
from tests.tables.random_night import RandomNight
from tournaments.core import live, topics
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


class Following:
    """The floor's two topics, kept as a hub keeps them."""

    def __init__(self, night):
        self.night, self.store, self.shown = night, Store(live.versions), {}
        self.redraw()

    def redraw(self):
        """Returns the queries that it took."""
        self.store.learn(live.versions(list(self.store.versions)))
        with CaptureQueriesContext(connection) as made:
            for topic in topics.whole_floor(self.night.event_id):
                self.shown[topic] = fragments.draw(topic, Reader(self.store, self.night.now), self.shown.get(topic))
        return [query["sql"] for query in made]


def test_a_bust_redraws_the_floor_and_its_map_within_a_budget(monkeypatch):
    monkeypatch.setattr("tables.floor.screens.room.MOST_TABLES_NAMED", 1)
    night = Night.at_tables({1: 9, 2: 8})
    following = Following(night)
    night.bust(night.at(2, 1))
    made = following.redraw()
    assert "Balance: table 1 to table 2" in following.shown[topics.floor(night.event_id)].html
    assert len(made) <= 20


def test_a_pause_reads_neither_the_room_nor_the_field():
    night = Night.at_tables({1: 9, 2: 7})
    following = Following(night)
    night.do(clock.pause)
    made = following.redraw()
    assert not [sql for sql in made if 'FROM "tables_eventtable"' in sql or 'FROM "tournaments_payment"' in sql]
    assert len(made) <= 10


def test_a_hand_leaves_a_large_room_alone(monkeypatch):
    monkeypatch.setattr("tables.floor.screens.room.MOST_TABLES_NAMED", 1)
    night = Night.at_tables({1: 8, 2: 8})
    dealer = Dealer(night).track()
    following = Following(night)
    dealer.deal()
    assert following.redraw() == []


class CheckedNight(RandomNight):
    offers = 0

    def check(self):
        super().check()
        event, now = self.night.event, self.night.now
        true, shown = room.view(event, now).suggestion(), Reader(for_one_use(), now)(suggestion.advice, event.pk)
        assert shown.is_dismissed == bool(true and true.dismissed)
        assert (shown.offer and shown.offer.plan) == (true.plan if true and not true.dismissed else None)
        self.offers += shown.offer is not None


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 6))])
def test_the_floor_is_offered_the_plan_that_the_services_would_carry_out(seed):
    night = CheckedNight(seed)
    night.play(40)
    night.play_out()
    assert night.offers
