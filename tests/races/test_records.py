"""A merge, an erasure or a league's deletion, sent as the pages send it, at the same moment as play."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection

from rules_engine.leagues.league import LeagueTerms
from tables.desk.services import desk
from tests.factories import Night, StaffFactory, VenueFactory
from tests.processes import PATIENCE
from tests.races.race import race
from tests.web import Visitor
from tournaments.core.change import change_venue
from tournaments.events.services import formats
from tournaments.leagues.services import leagues
from tournaments.models import Entry, League, Player

NEW_ENTRY = 'INSERT INTO "tournaments_entry"'
ERASING = 'UPDATE "tournaments_player"'
MERGING = 'DELETE FROM "tournaments_player"'
LOCKING_THE_VENUE = r'SELECT .* FROM "tournaments_venue" .* FOR NO KEY UPDATE'


def tap(staff, route, *args, **values):
    visitor = Visitor(staff)
    return lambda: visitor.tap(route, *args, **values)


def known(night, name):
    return Player.objects.create(
        organisation=night.venue.organisation, name=name, search_name=name.lower(), created_at=night.event.starts_at
    )


def erasing_and_entering():
    night = Night(now=None)
    ada = known(night, "Ada")
    erase = tap(night.director, "erase-player", night.venue.code, ada.pk)
    return Player.objects.filter(pk=ada.pk), erase, tap(night.director, "add", night.code, player=ada.pk)


def test_a_player_who_is_being_erased_gets_no_entry():
    ada, erase, enter = erasing_and_entering()
    erased, entered = race(erase, enter, held_before=f"{ERASING}|{NEW_ENTRY}")
    assert erased["ok"] and entered["message"] == "There is no such player."
    assert ada.get().erased and not ada.get().entries.exists()


def test_a_player_who_is_being_entered_is_not_erased():
    ada, erase, enter = erasing_and_entering()
    entered, erased = race(enter, erase, held_before=f"{ERASING}|{NEW_ENTRY}")
    assert entered["ok"] and "holds an entry" in erased["message"]
    assert not ada.get().erased


def test_without_the_lock_an_erased_player_holds_an_entry(no_organisation_lock):
    ada, erase, enter = erasing_and_entering()
    race(erase, enter, held_before=f"{ERASING}|{NEW_ENTRY}")
    assert ada.get().erased and ada.get().entries.get().status == Entry.Status.ACTIVE


def merging_and_entering_the_duplicate():
    night = Night(now=None)
    ada, duplicate = known(night, "Ada"), known(night, "Adah")
    merge = tap(night.director, "merge-player", night.venue.code, ada.pk, duplicate=duplicate.pk)
    return ada, merge, tap(night.director, "add", night.code, player=duplicate.pk)


def test_a_record_that_is_being_merged_away_gets_no_entry():
    _, merge, enter = merging_and_entering_the_duplicate()
    merged, entered = race(merge, enter, held_before=f"{MERGING}|{NEW_ENTRY}")
    assert merged["ok"] and entered["message"] == "There is no such player."


def test_an_entry_that_is_being_made_goes_with_the_merge():
    ada, merge, enter = merging_and_entering_the_duplicate()
    assert all(answer["ok"] for answer in race(enter, merge, held_before=f"{MERGING}|{NEW_ENTRY}"))
    assert ada.entries.count() == 1


def test_without_the_lock_the_entry_of_a_merged_record_is_a_server_error(no_organisation_lock):
    _, merge, enter = merging_and_entering_the_duplicate()
    with pytest.raises(IntegrityError, match="foreign key"):
        race(merge, enter, held_before=f"{MERGING}|{NEW_ENTRY}")


def a_late_player_opens_a_table_as_their_record_is_merged():
    """Play holds the entry and needs the venue. The merge holds the venue and needs the entry."""
    night = Night.at_tables({1: 9, 2: 9}, now=None, capacity=27)
    late, ada = night.sign_up("Adah"), known(night, "Ada")
    merge = tap(night.director, "merge-player", night.venue.code, ada.pk, duplicate=late.player_id)
    seated, merged = race(
        lambda: night.attempt(night.on(late, desk.admit, paid=True)),
        merge,
        held_before=LOCKING_THE_VENUE,
        second_held_before=MERGING,
    )
    return night, ada, seated, merged


def test_a_merge_waits_for_a_player_to_be_seated():
    night, ada, seated, merged = a_late_player_opens_a_table_as_their_record_is_merged()
    assert seated.ok and merged["ok"]
    assert night.spot(ada.entries.get()).table == 3


def test_without_the_lock_the_two_deadlock(no_organisation_lock, caplog):
    try:  # PostgreSQL chooses which of them fails
        a_late_player_opens_a_table_as_their_record_is_merged()
    except OperationalError as error:
        assert "deadlock" in str(error)
    else:
        assert "deadlock" in caplog.text


def two_venues_merge_a_pair_opposite_ways():
    night = Night(now=None)
    other = StaffFactory(venue=VenueFactory(organisation=night.venue.organisation))
    ada, adah = known(night, "Ada"), known(night, "Adah")
    return race(
        tap(night.director, "merge-player", night.venue.code, ada.pk, duplicate=adah.pk),
        tap(other, "merge-player", other.venue.code, adah.pk, duplicate=ada.pk),
        held_before=MERGING,
    )


def test_the_second_of_two_opposite_merges_is_refused():
    first, second = two_venues_merge_a_pair_opposite_ways()
    assert first["ok"] and second["message"] == "There is no such player."


def test_without_the_lock_opposite_merges_deadlock(no_organisation_lock, caplog):
    two_venues_merge_a_pair_opposite_ways()
    assert "deadlock" in caplog.text


def an_event_joins_a_league_that_is_being_deleted():
    night = Night(now=None)
    change_venue(night.ask(), night.venue.pk, lambda change: leagues.add(change, "Sample league", LeagueTerms()))
    league = night.venue.leagues.get().pk
    deleted, joined = race(
        tap(night.director, "delete-league", night.venue.code, league),
        lambda: night.attempt(lambda change: leagues.count_towards(change, league, later_weeks=False)),
        held_before='DELETE FROM "tournaments_league" |UPDATE "tournaments_event" SET "league_id" = %s WHERE .* = %s$',
    )
    return night, deleted, joined


def test_an_event_cannot_join_a_league_that_is_being_deleted():
    night, deleted, joined = an_event_joins_a_league_that_is_being_deleted()
    assert deleted["ok"] and "is not in that league" in joined.message
    assert night.event.league is None


def test_without_the_lock_joining_a_deleted_league_is_a_server_error(no_organisation_lock):
    with pytest.raises(League.DoesNotExist):
        an_event_joins_a_league_that_is_being_deleted()


@pytest.mark.parametrize("alone", [False, True])
def test_play_waits_for_neither_an_ordinary_change_nor_another_organisations_merge(alone):
    night = Night(now=None)
    busy = VenueFactory() if alone else night.venue

    def play():
        try:
            return night.do(lambda change: formats.announce(change, "Last hand")).message
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        assert change_venue(night.ask(), busy.pk, lambda _: pool.submit(play).result(PATIENCE), alone=alone).ok
