import pytest

from tables.desk.services import desk
from tests.factories import Night
from tournaments.events.services import schedule
from tournaments.models import Player

pytestmark = pytest.mark.django_db


def sign_up(token, name):
    return lambda change: desk.sign_up(change, token, name)


def test_a_phone_registers_with_only_a_name():
    entry = Night().sign_up("  Sample   Ann ")
    assert (entry.name, entry.status) == ("Sample Ann", "active")
    assert (entry.paid, entry.checked_in_at, entry.entered_at) == (False, None, None)


def test_two_people_may_share_a_name():
    night = Night()
    night.do(sign_up("one phone", "Sample José"))
    night.do(sign_up("another", "sample jose"))
    assert night.names("active") == ["Sample José", "sample jose (2)"]


def test_one_player_cannot_hold_two_live_entries_even_under_another_name():
    night = Night(capacity=2)
    for name in ("Sample A", "Sample B", "Sample C"):
        night.sign_up(name)
    assert night.refuses(sign_up("Sample A", "Sample D"), "Sample A is already in this event").rule
    night.refuses(sign_up("Sample C", ""), "Sample C is already on the waitlist")


@pytest.mark.parametrize(("name", "words"), [(" \u200b ", "Enter a name"), ("x" * 61, "at most 60")])
def test_a_bad_name_is_refused(name, words):
    Night().refuses(sign_up("phone", name), words)


def test_a_refused_sign_up_leaves_no_player_behind():
    night = Night()
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    night.refuses(sign_up("phone", "Sample Ann"), "Entry has closed")
    assert not Player.objects.exists()


def test_a_phone_is_recognised_next_week_but_not_by_another_organisation():
    first = Night()
    ann = first.sign_up("Sample Ann")
    assert Night(venue=first.venue).sign_up("Sample Ann").player == ann.player
    assert Night().sign_up("Sample Ann").player != ann.player
