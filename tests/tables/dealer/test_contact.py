"""Tablets that go silent and come back, on a virtual clock."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.core.services.roll_call import RollCall
from tables.dealer.selectors.contact import ROUND
from tables.dealer.services import contact
from tables.live import fragments
from tables.models import Pulse, Tablet
from tables.operations.services import outages
from tables.seating.services import floor_plan
from tests.cash.game import CashGame
from tests.factories import Night
from tests.floor_screen import floor_screen
from tests.tablets import pair, unpair
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import topics
from tournaments.models import Topic

pytestmark = pytest.mark.django_db


class Process:
    """A web process, with a hub that has to agree with a fresh read after every round."""

    def __init__(self, night):
        self.night, self.watcher = night, Watcher()
        contact.ROLL.heard.clear()
        outages.beat(Pulse.Part.SERVER, night.now)
        self.roll_call = RollCall(contact.ROLL, night.now)

    def run(self, seconds, hearing=()):
        for _ in range(timedelta(seconds=seconds) // ROUND):
            self.watcher.check(self.night.event, self.night.now)
            self.night.wait(seconds=ROUND.seconds)
            outages.beat(Pulse.Part.SERVER, self.night.now)
            for tablet_id in hearing:
                contact.hear(tablet_id)
            self.roll_call(self.night.now)
            self.night.catch_up()
        self.watcher.check(self.night.event, self.night.now)


@pytest.fixture
def night():
    """One bust at table 2 calls for a move from table 1."""
    made = Night.at_tables({1: 8, 2: 7, 3: 7})
    for number in (1, 2, 3):
        made.set_button(number, 1)
    return made


def notice(night):
    found = floor_screen(night).tables.out_of_touch
    return found and (found.title, *found.since)


def marked(night, topic=None):
    """The numbers of the tables whose cards say so."""
    html = fragments.render(topic or topics.room(night.event_id), night.now)
    return [int(card.partition('"')[0]) for card in html.split('id="table-')[1:] if "Out of touch" in card]


def test_half_a_minute_of_silence_is_shown_until_the_tablet_is_back(night):
    first, second, process = pair(night, 1), pair(night, 2), Process(night)
    process.run(60, [first, second])
    process.run(25, [first])
    assert (notice(night), marked(night)) == (None, [])
    process.run(5, [first])
    assert (notice(night), marked(night)) == (("The tablet at table 2 is out of touch", "not heard since 19:01"), [2])
    process.run(30)
    assert notice(night)[0] == "The tablets at tables 1 and 2 are out of touch"
    process.run(10, [first, second])
    assert (notice(night), marked(night)) == (None, [])


@pytest.mark.soak
def test_tables_that_went_silent_at_different_times_each_have_theirs(night):
    _, second, _, process = pair(night, 1), pair(night, 2), pair(night, 3), Process(night)
    process.run(60, [second])
    process.run(30)
    assert notice(night)[1:] == ("tables 1 and 3: not heard since 19:00", "table 2: not heard since 19:01")


@pytest.mark.soak
def test_a_table_is_in_touch_while_either_of_its_tablets_is(night):
    _, spare, process = pair(night, 1), pair(night, 1), Process(night)
    process.run(60, [spare])
    assert notice(night) is None
    process.run(30)
    assert notice(night)[1] == "not heard since 19:01"


def test_a_table_that_is_not_in_play_is_not_mentioned(night):
    tablet = pair(night, 4)
    Process(night).run(30)
    assert Tablet.objects.get(pk=tablet).out_of_touch
    assert (notice(night), marked(night)) == (None, [])


def test_a_hundred_healthy_tablets_cost_one_write_a_round_and_redraw_nothing(night, django_assert_num_queries):
    tablets, process = [pair(night, 1 + index % 3) for index in range(100)], Process(night)
    process.run(30, tablets)
    versions = list(Topic.objects.values_list())
    with django_assert_num_queries(0):
        for tablet_id in tablets:
            contact.hear(tablet_id)
    night.wait(seconds=5)
    with CaptureQueriesContext(connection) as queries:
        process.roll_call(night.now)
    assert sum(bool(re.match("UPDATE|INSERT|DELETE", query["sql"])) for query in queries) == 1
    assert set(Tablet.objects.values_list("heard_at", flat=True)) == {night.now}
    assert list(Topic.objects.values_list()) == versions


@pytest.mark.parametrize("how", ["restarted quickly", "restarted", "slept"])
@pytest.mark.soak
def test_the_servers_own_silence_is_not_held_against_a_tablet(night, how):
    alive, dead, process = pair(night, 1), pair(night, 2), Process(night)
    process.run(30, [alive, dead])
    process.run(10)
    night.wait(seconds=3 if how == "restarted quickly" else 600)
    process = process if how == "slept" else Process(night)
    process.run(25)
    assert marked(night) == []
    process.run(15, [alive])
    assert marked(night) == [2]


@pytest.mark.soak
def test_a_clock_that_is_set_back_neither_hides_a_dead_tablet_nor_accuses_a_live_one(night):
    alive, dead, process = pair(night, 1), pair(night, 2), Process(night)
    process.run(30, [alive, dead])
    night.wait(hours=-1)
    process.run(10)
    assert marked(night) == []
    process.run(30, [alive])
    assert marked(night) == [2]


def test_tablets_from_an_earlier_version_or_night_get_time_to_connect(night):
    alive, unknown, old = (pair(night, number) for number in (1, 2, 3))
    Tablet.objects.filter(pk__in=[alive, unknown]).update(heard_at=None)
    Tablet.objects.filter(pk=old).update(heard_at=night.now - timedelta(days=7))
    process = Process(night)
    process.run(20)
    assert notice(night) is None
    process.run(20, [alive])
    assert notice(night)[1:] == ("table 2: never heard", "table 3: not heard since Fri 26 Feb, 19:00")


@pytest.mark.parametrize(("silent", "is_concerned"), [(1, True), (2, True), (3, False)])
@pytest.mark.soak
def test_a_suggestion_says_when_it_rests_on_a_silent_tablet(night, silent, is_concerned):
    pair(night, silent)
    Process(night).run(30)
    night.bust(night.at(2, 7))
    html = fragments.render(topics.floor(night.event_id), night.now)
    assert "Balance: table 1 to table 2" in html
    assert (f"The tablet at table {silent} is out of touch. Its count and button" in html) == is_concerned
    assert "automatically" not in html
    night.accept()


def test_so_does_the_breaking_of_its_table():
    night = Night.at_tables({1: 6, 2: 6, 3: 6})
    [closing] = night.suggestion().plan.closes
    pair(night, closing)
    Process(night).run(30)
    assert f"table {closing} is out of touch" in floor_screen(night).tables.suggestion.caution


@pytest.mark.parametrize("remedy", ["comes back", "is unpaired", "is replaced"])
@pytest.mark.soak
def test_automatic_accepting_waits_for_the_tablet(night, remedy):
    night.do(lambda change: floor_plan.set_room(change, 1, True))
    tablet, process = pair(night, 1), Process(night)
    process.run(30)
    night.bust(night.at(2, 7))
    assert "not accepted automatically" in floor_screen(night).tables.suggestion.caution
    if remedy == "comes back":
        process.run(5, [tablet])  # the taps that it kept are on their way
    elif remedy == "is unpaired":
        unpair(night, tablet)
    else:
        pair(night, 1)
    assert night.counts() == {1: 8, 2: 6, 3: 7}
    process.run(5)
    assert (night.counts(), notice(night)) == ({1: 7, 2: 7, 3: 7}, None)


def test_automatic_accepting_goes_on_between_other_tables(night):
    night.do(lambda change: floor_plan.set_room(change, 1, True))
    pair(night, 3)
    Process(night).run(30)
    night.bust(night.at(2, 7))
    assert night.counts() == {1: 7, 2: 7, 3: 7}


def test_the_cash_floor_is_told_too():
    game = CashGame.playing(3)
    tablet, process, topic = pair(game, 1), Process(game), topics.cash_floor(game.venue.pk)
    process.run(30)
    assert marked(game, topic) == [1]
    assert "The tablet at table 1 is out of touch" in fragments.render(topic, game.now)
    process.run(10, [tablet])
    assert "ut of touch" not in fragments.render(topic, game.now)


def test_the_list_says_of_each_tablet_whether_it_is_heard():
    night = Night(now=None)
    _, old, unknown = (pair(night, number) for number in (1, 2, 3))
    Tablet.objects.filter(pk=old).update(heard_at=timezone.now() - timedelta(minutes=1))
    Tablet.objects.filter(pk=unknown).update(heard_at=None)
    page = Visitor(night.director).page("tablets", night.venue.code).text
    assert re.findall("In touch|Not heard since|Never heard", page) == ["In touch", "Not heard since", "Never heard"]
