"""Queries that are written out give what the ORM gives."""

import sqlite3
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import EventTable, FloorCall, Hand, Move, Seat, Tablet
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.core import live
from tournaments.models import Entry, Event, Penalty, Request, sql, watched

pytestmark = pytest.mark.django_db


def facts(row, *related):
    def typed(one):
        found = {field.attname: getattr(one, field.attname) for field in one._meta.concrete_fields}
        return {name: (type(value), value) for name, value in found.items()}

    found = {"": row}
    for path in related:
        through, _, name = path.rpartition("__")
        found[path] = getattr(found[through], name, None)
    return {path: one and typed(one) for path, one in found.items()}


@pytest.fixture
def night():
    night = Night.at_tables({1: 6, 2: 4})
    night.bust(night.at(2, 1))
    night.do(lambda change: "Done.", key="k" * 16)
    night.accept()
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.fold_round()
    dealer.deal()
    Seat.objects.filter(number=2).update(away_from=timedelta(seconds=61, microseconds=5), after_hand=[{"why": "é"}])
    Penalty.objects.create(entry=night.seated()[0], kind="hands", amount=2, offence="Sample", at=night.now)
    FloorCall.objects.create(table=dealer.table, reason="ruling", at=night.now)
    Tablet.objects.create(token_digest="one", table=dealer.table.table, dealer=night.director, paired_at=night.now)
    Tablet.objects.create(token_digest="other")
    return night


def test_rows_and_their_relations_are_those_of_the_orm(night):
    for model, *related in (
        (Event, "venue", "pulse"),
        (EventTable, "table", "table__venue"),
        (Seat, "entry", "entry__player"),
        (Entry, "seat"),
        (Hand, "table"),
        (Tablet, "dealer"),
        *[(model,) for model in (Move, Penalty, FloorCall, Request)],
    ):
        read = sorted(sql.Select(model, "1 = 1", *related).all(), key=lambda row: row.pk)
        assert read, model
        assert [facts(row, *related) for row in read] == [facts(row, *related) for row in model.objects.order_by("pk")]


def test_a_time_is_compared_as_the_orm_stores_it(night):
    later, tick = sql.Select(Penalty, "at > %s"), timedelta(microseconds=1)
    local = night.now.astimezone(night.venue.zone)
    assert (len(later.all(local - tick)), len(later.all(local))) == (1, 0)


def test_saving_stores_only_the_named_fields_and_is_noted(night):
    seats = list(Seat.objects.order_by("pk"))
    for seat in seats:
        seat.since, seat.after_hand, seat.locked = night.now + timedelta(seconds=seat.pk), [seat.pk], True
    with watched.noting() as written:
        sql.save(seats, "since", "after_hand")
    stored = Seat.objects.order_by("pk").values_list("since", "after_hand", "locked")
    assert list(stored) == [(seat.since, seat.after_hand, False) for seat in seats]
    assert written == [watched.Write(seat, frozenset({"since", "after_hand"})) for seat in seats]


def test_rows_with_the_same_values_are_saved_in_one_query(night):
    untouched, *seats = Seat.objects.order_by("pk")
    for seat in seats:
        seat.away_from, seat.after_hand = timedelta(seconds=9), ["same"]
    with CaptureQueriesContext(connection) as made:
        sql.save(seats, "away_from", "after_hand")
    assert [query["sql"].split()[0] for query in made] == ["UPDATE"]
    assert list(Seat.objects.exclude(away_from=timedelta(seconds=9), after_hand=["same"])) == [untouched]


def test_saving_a_field_that_the_row_lacks_is_an_error(night):
    with pytest.raises(ValueError, match="lockd"):
        sql.save([Seat.objects.first()], "since", "lockd")


def test_more_ids_than_fit_one_query_are_all_looked_for(night):
    ids = set(Entry.objects.values_list("pk", flat=True))
    assert {entry.pk for entry in sql.Select(Entry, "id IN ({})").among([*range(-1_200, 0), *ids])} == ids


@pytest.mark.parametrize("version", [(3, 31, 0), sqlite3.sqlite_version_info])
def test_raised_versions_are_announced_with_any_sqlite(version, monkeypatch, django_capture_on_commit_callbacks):
    announced = []
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    monkeypatch.setattr(live, "_announce", announced.append)
    with django_capture_on_commit_callbacks(execute=True):
        live.publish(["one"])
        live.publish(["one", "two"], unannounced=["three"])
    assert [one["versions"] for one in announced] == [{"one": 1}, {"one": 2, "two": 1}]
    assert live.versions(["three", "four"]) == {"three": 1, "four": 0}


def test_a_table_id_too_large_for_the_database_is_not_found():
    director = Visitor(Night(now=None).director)
    director.raise_request_exception = False
    assert director.post(f"/table/{10**20}/next-hand/").status_code == 404
