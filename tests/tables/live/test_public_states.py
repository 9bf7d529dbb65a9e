"""A phone is read again only for what it shows, and many phones cost what one does."""

import pytest

from tables.live import fragments
from tables.live.store import Reader, Store
from tests.factories import Night
from tests.tables.live.test_queries import queries, renders
from tournaments.core import live, topics
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


class Screens:
    def __init__(self, night, names):
        self.night, self.store, self.names = night, Store(live.versions), names
        self.draw()

    def draw(self):
        fragments.prepare(self.names, self.store, self.night.now)
        self.shown = {name: fragments.draw(name, Reader(self.store, self.night.now)) for name in self.names}

    def stale(self):
        self.store.learn(live.versions(list(self.store.versions)))
        return {name for name, fragment in self.shown.items() if not self.store.is_current(fragment.versions)}


def phone(night, entry):
    return topics.player(night.event_id, entry.player_id)


def phones(night):
    return [phone(night, entry) for entry in night.event.entries.all()]


def test_a_bust_and_a_sign_up_leave_the_other_seated_phones_alone():
    night = Night.at_tables({1: 6, 2: 6})
    screens, out = Screens(night, phones(night)), night.at(1, 1)
    night.bust(out)
    night.sign_up("Sample Ada")
    assert screens.stale() == {phone(night, out)}


def test_the_clock_reaches_phones_and_the_lobby_by_its_own_topic():
    night = Night.at_tables({1: 6, 2: 6})
    night.bust(night.at(1, 1))
    shared = [topic(night.event_id) for topic in (topics.clock, topics.lobby, topics.field, topics.heading)]
    screens = Screens(night, [*shared, *phones(night)])
    night.do(clock.pause)
    assert screens.stale() == {topics.clock(night.event_id)}
    night.do(clock.resume)
    night.catch_up(minutes=night.event.stage.minutes)
    assert night.event.announced_stage == 1
    assert screens.stale() == {topics.clock(night.event_id)}


def test_many_phones_take_the_queries_of_few():
    costs = []
    for size in (4, 9):
        night = Night.at_tables({1: size, 2: size})
        for seat in range(1, size // 2 + 1):
            night.bust(night.at(1, seat))
        names = phones(night)
        costs.append(queries(lambda night=night, names=names: Screens(night, names)))
    assert costs[0] == costs[1]


def test_the_answer_to_a_sign_up_reads_the_event_and_the_entry_and_at_most_the_line():
    night = Night(capacity=2)
    entries = [night.add(paid=False) for _ in range(3)]
    assert [renders(night, phone(night, entry)) for entry in entries] == [2, 2, 3]
