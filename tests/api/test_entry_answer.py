"""An entry, as the API and webhooks give it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.api.answers.entry import of_entries, of_entry
from tests.factories import Night
from tournaments.entries.selectors import field

pytestmark = pytest.mark.django_db


def test_an_entry_has_its_seat_its_place_in_line_or_its_finish():
    night = Night.playing(3, capacity=3)
    out, playing = night.seated()[:2]
    called, waiting = night.add_many(2)
    assert [of_entry(one.pk).place_in_line for one in (playing, called, waiting)] == [None, 1, 2]
    night.bust(out)
    said = {one.id: one for one in of_entries(list(field.entries(night.event)))}
    spot, event = night.spot(playing), night.event
    assert (said[playing.pk].table, said[playing.pk].seat, said[playing.pk].chips) == (*spot, event.stack)
    assert (said[playing.pk].paid_in, said[playing.pk].place, said[playing.pk].event) == (event.price, None, night.code)
    assert (said[out.pk].place, said[out.pk].busted_at, said[out.pk].table) == (3, night.now, None)
    assert (said[called.pk].called_at, said[called.pk].chips, said[waiting.pk].place_in_line) == (night.now, None, 1)


def test_a_page_takes_as_many_queries_however_long_it_is():
    counts = []
    for size in (3, 9):
        night = Night.playing(size, capacity=size)
        night.add_many(size)
        for entry in night.seated()[: size // 3]:
            night.bust(entry)
        entries = list(field.entries(night.event))
        with CaptureQueriesContext(connection) as queries:
            of_entries(entries)
        counts.append(len(queries))
    assert counts[0] == counts[1]
