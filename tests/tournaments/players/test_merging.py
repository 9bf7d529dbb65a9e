"""Merging two records leaves every event as correctable as it was."""

import pytest

from tables.floor.services import ending
from tests.cash.game import CashGame
from tests.factories import Night
from tests.tournaments.records import entering, merge, reopening, screens_follow, started
from tests.web import Visitor
from tournaments.core import live, sources
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Entry, Event, Player
from tournaments.money.services import payments
from tournaments.players.services import players

pytestmark = pytest.mark.django_db


def finished_with_two_waiting():
    night = Night(now=None, entry_levels=0, capacity=2)
    entries = [night.add(name) for name in ("Ada Quill", "Bruno Tarn")]
    entries += [night.sign_up(name) for name in ("Ada Quil", "Adah Quill")]
    night.draw()
    night.do(clock.start)
    last_bust = night.bust(entries[1])
    assert night.event.status == Event.Status.FINISHED
    return night, entries, last_bust


@pytest.mark.parametrize(("keep", "duplicate"), [(0, 2), (2, 0), (1, 2), (2, 1), (2, 3), (3, 2)])
def test_the_finish_can_be_undone_after_a_merge_with_somebody_who_never_played(keep, duplicate):
    night, entries, last_bust = finished_with_two_waiting()
    assert merge(night, entries[keep], entries[duplicate])["ok"]
    undone = night.undo(last_bust)
    assert undone.ok, undone.message
    assert list(field.in_play(night.event)) == entries[:2]
    assert field.waitlist(night.event).count() == 1


def test_an_event_reopens_after_a_merge_that_left_both_sign_ups_standing():
    night, (winner, _, waiting, _), _ = finished_with_two_waiting()
    Entry.objects.filter(pk=waiting.pk).update(player=winner.player)  # as release 0.1.0 merged
    night.do(reopening(night))
    assert night.names("waiting") == ["Adah Quill"]


@pytest.mark.parametrize("drawn", [False, True])
def test_duplicates_in_a_cancelled_event_are_merged_and_both_refunds_stay_due(drawn):
    night = Night(now=None, buy_in=2_000, fee=0)
    ada, again = night.add("Ada Quill"), night.add("Ada Quill")
    if drawn:
        night.draw()
    night.do(ending.cancel_event)
    assert merge(night, again, ada, sure=0)["ok"]
    assert [(entry.name, entry.refund) for entry in field.refunds_due(night.event)] == [("Ada Quill", 2_000)] * 2
    for entry in (ada, again):
        night.do(night.on(entry, payments.refund))
    assert not field.refunds_due(night.event).exists()


def test_a_merge_never_leaves_two_players_of_an_event_with_one_name():
    night, john, jon, _ = started("John Tarn", "Jon Tarn", "Cleo Marl")
    other_john = Night(venue=night.venue, now=None).add("John Tarn")
    assert merge(night, other_john, jon)["ok"]
    assert night.names("active") == ["John Tarn", "John Tarn (2)", "Cleo Marl"]
    assert Entry.objects.get(pk=john.pk).namesake == 1


def test_a_ban_that_comes_with_the_duplicate_sends_the_entry_back_through_the_door():
    night = Night(now=None)
    ada, barred = night.add("Ada Quill"), night.add("Adah Quill")
    night.cancel(barred)
    night.do(lambda change: players.ban(change, barred.player, None), reason="Cheating")
    assert merge(night, ada, barred)["ok"]
    assert not Entry.objects.get(pk=ada.pk).vetted
    assert "barred" in Night(venue=night.venue, now=None).refused(entering(ada.player_id)).message


def test_a_page_is_asked_first_and_a_program_is_not():
    night = Night(now=None)
    ada, again = night.add("Ada Quill"), Night(venue=night.venue, now=None).add("Adah Quill")
    page = Visitor(night.director, can_confirm=True)
    assert "cannot be undone" in page.refused(
        "merge-player", night.venue.code, ada.player_id, duplicate=again.player_id
    )
    assert merge(night, ada, again, sure=0)["ok"]
    assert Player.objects.count() == 1


def test_open_screens_show_the_name_that_is_kept():
    night, duplicate, _ = started("Ada Quil", "Bruno Tarn")
    keep = Night(venue=night.venue, now=None).add("Adeline Quill")
    with screens_follow(night, keep.player_id) as changed:
        assert merge(night, keep, duplicate)["ok"]
    assert changed >= {"room", "table", "player"}
    assert all(live.versions([sources.phone_access(duplicate.player_id)]).values())


def test_the_cash_room_shows_the_name_that_is_kept():
    game = CashGame.playing(2, now=None)
    called, keep = game.add("Ada Quil"), Night(venue=game.venue, now=None).add("Adeline Quill")
    with screens_follow(game, keep.player_id) as changed:
        assert merge(game, keep, called)["ok"]
    assert changed >= {"table", "board", "cash_floor", "cash_places"}
