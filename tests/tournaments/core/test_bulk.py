from datetime import timedelta

import pytest

from tables.models import EventTable, Seat
from tests.factories import Night
from tournaments.core import bulk

pytestmark = pytest.mark.django_db


def test_inserted_rows_are_those_that_django_would_save():
    night = Night.playing(4)
    first, second, *_ = seats = list(Seat.objects.order_by("entry"))
    first.after_hand, first.away_from, first.locked = [{"why": "left"}], timedelta(seconds=90.5), True
    second.since = night.now + timedelta(microseconds=7)
    for seat in seats:
        seat.save()
    columns = [field.attname for field in Seat._meta.concrete_fields if not field.primary_key]
    saved = list(Seat.objects.order_by("entry").values(*columns))
    Seat.objects.all().delete()
    bulk.insert(Seat, ({name: value for name, value in row.items() if value} for row in saved))
    assert list(Seat.objects.order_by("entry").values(*columns)) == saved
    assert Seat.objects.filter(after_hand__isnull=True).count() == 3


def test_an_update_writes_only_the_fields_named():
    night = Night.at_tables({1: 3, 2: 3})
    one, two = rows = list(EventTable.objects.filter(is_open=True).order_by("number"))
    one.positions_data, one.button_at, one.held = None, night.now + timedelta(hours=1), True
    two.positions_data, two.button_at = {"button": 2}, None
    bulk.update(rows, "positions_data", "button_at")
    stored = (
        EventTable.objects.filter(is_open=True).order_by("number").values_list("positions_data", "button_at", "held")
    )
    assert list(stored) == [(None, one.button_at, False), ({"button": 2}, None, False)]
