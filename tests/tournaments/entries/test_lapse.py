from datetime import timedelta

import pytest

from tables.desk.services import desk
from tests.factories import EVENING, Night
from tournaments.events.services import events
from tournaments.models import Action

pytestmark = pytest.mark.django_db


DEADLINE = EVENING + timedelta(minutes=30)
EVERYBODY = ["Sample unpaid", "Sample paid", "Sample present"]


def reserved(**terms):
    night = Night(capacity=3, lapse_at=DEADLINE, **terms)
    _, paid, present = map(night.sign_up, EVERYBODY)
    night.sign_up("Sample waiting")
    night.do(night.on(paid, desk.take_payment))
    night.do(night.on(present, desk.admit, paid=False))
    return night


def decide(*, release):
    return lambda change: desk.lapse(change, release=release)


def test_the_floor_is_asked_and_only_those_who_neither_paid_nor_came_lapse():
    night = reserved()
    night.refused(decide(release=True))
    night.catch_up(minutes=30)
    assert (night.event.lapse, night.names("active")) == ("asking", EVERYBODY)
    night.do(decide(release=True))
    assert night.names("active") == ["Sample paid", "Sample present", "Sample waiting"]
    night.refuses(decide(release=True), "already been decided")


def test_the_floor_can_keep_them():
    night = reserved()
    night.catch_up(minutes=30)
    night.do(decide(release=False))
    assert (night.event.lapse, night.names("active")) == ("done", EVERYBODY)


def test_a_setting_makes_it_automatic_and_whoever_is_called_does_not_lapse():
    night = reserved(lapse_automatically=True)
    night.catch_up(minutes=30)
    night.catch_up(minutes=30)
    assert night.names("cancelled") == ["Sample unpaid"]
    assert night.logged(Action.LAPSED)[0].staff is None


def test_after_an_outage_it_asks_even_so():
    night = reserved(lapse_automatically=True)
    night.catch_up(minutes=45)
    assert (night.event.lapse, night.names("active")) == ("asking", EVERYBODY)
    assert night.logged(Action.LAPSE_DUE)[0].at == DEADLINE


def test_the_question_goes_away_once_nobody_is_left_to_lapse():
    night = reserved()
    night.catch_up(minutes=30)
    night.do(night.on(night.event.entries.get(number=1), desk.take_payment))
    assert night.event.lapse == "done"


def test_nothing_lapses_in_a_free_event():
    night = Night(buy_in=0, lapse_at=DEADLINE, lapse_automatically=True)
    night.sign_up("Sample Ann")
    night.catch_up(minutes=30)
    assert night.names("active") == ["Sample Ann"]


def test_a_lapse_can_be_undone():
    night = reserved()
    night.catch_up(minutes=30)
    assert night.undo(night.do(decide(release=True))).ok
    assert (night.names("active"), night.names("waiting")) == (EVERYBODY, ["Sample waiting"])


def test_the_deadline_cannot_be_set_in_the_past():
    Night().refuses(lambda change: events.edit(change, {"lapse_at": EVENING}), "already passed")
