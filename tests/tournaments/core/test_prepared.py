from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tables.models import EventTable
from tests.factories import Night
from tournaments.core.prepared import Prepared
from tournaments.models import Entry

pytestmark = pytest.mark.django_db


def entries(event_id, name, before):
    chosen = Entry.objects.filter(event=event_id, registered_at__lt=before, paid=True).exclude(player__name=name)
    return chosen.select_related("player", "event").select_for_update(of=("self",)).order_by("-number")[:2]


def loaded(entry):
    return [
        {key: value for key, value in vars(row).items() if key != "_state"}
        for row in (entry, entry.player, entry.event)
    ]


def test_it_sends_the_same_sql_and_gives_the_same_rows_as_the_plain_query(django_assert_num_queries):
    prepared, nights = Prepared(entries), [Night.playing(3), Night.playing(4)]
    later = nights[0].now + timedelta(seconds=1)
    cases = [
        (nights[0].event_id, "Player 3", later),
        (nights[1].event_id, "100%'", later),
        (nights[1].event_id, "", nights[0].now),
    ]
    for values, count in zip(cases, (2, 2, 0), strict=True):
        with transaction.atomic(), CaptureQueriesContext(connection) as sent:
            ours, plain = ([loaded(row) for row in rows] for rows in (prepared.all(*values), entries(*values)))
        assert (ours, len(ours)) == (plain, count)
        assert [query["sql"] for query in sent] == [sent[0]["sql"]] * 2
    assert prepared.first(10**30, "", later) is None


@pytest.mark.parametrize("flat", [False, True])
def test_it_reads_lists_of_values_too(flat):
    def times(event_id):
        columns = ["registered_at"] if flat else ["registered_at", "paid", "player__name"]
        return Entry.objects.filter(event=event_id).order_by("number").values_list(*columns, flat=flat)

    prepared = Prepared(times)
    for night in (Night.playing(2), Night.playing(3)):
        assert prepared.all(night.event_id) == list(times(night.event_id)) != []


def test_an_argument_that_the_function_alters_is_an_error():
    with pytest.raises(TypeError, match="does not reach the database"):
        Prepared(lambda number: Entry.objects.filter(number=number + 100)).all(1)


def test_a_number_can_be_compared_with_a_small_column():
    night = Night.playing(3)
    numbered = Prepared(lambda event_id, number: EventTable.objects.filter(event=event_id, number=number))
    assert [table.number for table in numbered.all(night.event_id, 1)] == [1]
    assert numbered.all(night.event_id, 10**12) == []
