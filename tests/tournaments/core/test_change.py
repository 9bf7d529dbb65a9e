import pytest

from rules_engine.errors import Refusal
from tables.desk.services import desk
from tests import watching
from tests.factories import Night
from tournaments.core import topics
from tournaments.events.services import clock
from tournaments.models import Entry
from tournaments.players.services import players

pytestmark = pytest.mark.django_db


def walk_in(change):
    return desk.walk_in(change, players.create(change, "Sample Ann"), paid=True)


def test_a_repeated_key_acts_once_and_gets_the_first_outcome():
    night = Night()
    first = night.do(walk_in, key="one")
    before = night.state()
    assert night.do(walk_in, key="one") == first
    assert night.state() == before


def test_a_refused_key_stays_refused():
    night = Night.at_tables({1: 2})
    first = night.refused(clock.resume, key="one")
    night.do(clock.pause)
    assert night.refused(clock.resume, key="one") == first


def test_a_queued_tap_is_tried_only_if_the_one_before_it_went_through():
    night = Night()
    night.refused(clock.start, key="bad")
    night.do(walk_in, key="good")
    night.refuses(walk_in, "did not go through", after="bad")
    night.refuses(walk_in, "did not go through", after="lost")
    night.do(walk_in, after="good")


def test_a_refusal_takes_back_the_work_before_it_and_tells_no_screen():
    def half(change):
        walk_in(change)
        raise Refusal("Sample refusal.")

    night = Night()
    floor = [topics.floor(night.event_id)]
    before = watching.versions(floor)
    night.refuses(half, "Sample refusal")
    assert watching.versions(floor) == before


def test_a_constraint_stops_what_a_service_missed():
    night = Night()
    entry = night.add()

    def again(change):
        Entry.objects.create(
            event=change.event, player=entry.player, number=2, status="active", registered_at=night.now
        )

    night.refuses(again, "Nothing was done")


def test_the_log_says_who_where_when_and_why_but_holds_no_name():
    night = Night()
    logged = night.do(walk_in, device="desk", reason="Sample reason").logged
    assert (logged.staff, logged.device, logged.at, logged.reason) == (
        night.director,
        "desk",
        night.now,
        "Sample reason",
    )
    assert "Ann" not in str(night.state()["LogEntry"])


def test_a_bust_refreshes_the_screens_that_show_it_and_no_others():
    night = Night.at_tables({1: 6, 2: 5})
    out, other = night.at(1, 1), night.at(2, 1)
    event = night.event_id
    shown = {topics.floor(event), topics.lobby(event), topics.player(event, out.player_id)}
    shown.add(topics.table(night.table(1).table_id))
    unshown = {topics.clock(event), topics.player(event, other.player_id), topics.table(night.table(2).table_id)}
    before = watching.versions(shown | unshown)
    night.bust(out)
    assert {name for name, version in watching.versions(shown | unshown).items() if version > before[name]} == shown
