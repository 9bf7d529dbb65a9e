from datetime import timedelta

import pytest

from rules_engine.rules.rulebook import preset
from tables.models import EventTable, Hand
from tables.simulation import demo
from tests.factories import EVENING

pytestmark = pytest.mark.django_db


def run(start, seconds):
    for second in range(0, seconds, 3):
        demo.play_due(start + timedelta(seconds=second))


def tables_played():
    return set(Hand.objects.values_list("table__number", flat=True))


def test_bots_play_on_and_leave_a_table_alone_while_a_visitor_has_it():
    demo.create(preset("standard"), EVENING)
    run(EVENING, 120)
    assert tables_played() == {2, 3}
    assert Hand.objects.filter(status=Hand.Status.SETTLED).exists()
    later, second = EVENING + timedelta(minutes=6), EventTable.objects.get(number=2)
    demo.visitor_takes(second, later)
    before = list(second.hands.values())
    run(later, 30)
    assert tables_played() == {1, 2, 3}
    assert list(second.hands.values()) == before
