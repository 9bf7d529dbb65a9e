import pytest

from tables.desk.services import desk
from tables.floor.services import ending
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.models import Entry

pytestmark = pytest.mark.django_db


def test_a_player_cancels_their_own_entry_and_nobody_elses():
    night = Night()
    ann, _ = night.sign_up("Sample Ann"), night.sign_up("Sample Bo")
    night.refuses(lambda change: desk.withdraw(change, "Sample Bo", ann.pk), "not yours")
    night.do(lambda change: desk.withdraw(change, "Sample Ann", ann.pk))
    assert night.names("cancelled") == ["Sample Ann"]
    night.refuses(lambda change: desk.withdraw(change, "Sample Ann", ann.pk), "no live entry")


def test_a_player_in_play_is_sent_to_the_desk():
    night = Night.at_tables({1: 2})
    ann = night.sign_up("Sample Ann")
    night.do(night.on(ann, desk.admit, paid=True))
    night.refuses(lambda change: desk.withdraw(change, "Sample Ann", ann.pk), "speak to the desk")


def test_cancelling_a_seated_entry_takes_its_seat_chips_and_money_out_of_play():
    night = Night.at_tables({1: 3})
    entry = night.at(1, 2)
    assert "owed $20" in night.cancel(entry).message
    summary = field.summary(night.event)
    assert (summary.entries, summary.chips, summary.pool, night.counts()) == (2, 20_000, 4_000, {1: 2})
    assert list(field.refunds_due(night.event)) == [entry]


def test_the_last_player_in_cannot_be_cancelled():
    night = Night.at_tables({1: 2})
    night.bust(night.at(1, 1))
    night.refuses(night.on(night.at(1, 2), desk.cancel, Entry.Why.REMOVED), "Finish the event")


def test_calling_off_an_event_in_play_needs_a_reason_and_frees_its_tables():
    night = Night.at_tables({1: 3})
    night.refuses(ending.cancel_event, "give a reason")
    assert "3 refunds" in night.do(ending.cancel_event, reason="Power cut").message
    assert (night.counts(), night.event.next_due_at) == ({}, None)
    night.refuses(lambda change: desk.sign_up(change, "phone", "Sample Ann"), "This event is cancelled")
