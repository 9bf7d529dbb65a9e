"""A tablet gives up on a slow request and sends it again, or two tablets report at once."""

import pytest

from tables.models import Fact
from tests.races.race import race
from tests.tables.facts.rooms import hands, in_seats_mode, tracked
from tests.tablet import Tablet


@pytest.mark.parametrize(("before", "line", "taps"), [("", "150+4", 1), ("150+4", "5", 2), ("150+4", "/", 2)])
def test_a_fact_that_is_sent_twice_at_once_is_entered_once(before, line, taps):
    night, tablet = tracked()
    tablet.says(before)
    tablet.cut_off().says(line)
    race(*[lambda: tablet.send(is_answered=False)] * 2)
    assert [len(hand.taps) for hand in hands(night)] == [taps]
    assert set(Fact.objects.filter(tablet=tablet.name).values_list("status", flat=True)) == {"entered"}


def test_two_tablets_that_report_the_next_hand_at_once_move_the_button_once():
    night, first = in_seats_mode()
    second = Tablet(night)
    for tablet in (first, second):
        tablet.cut_off().tell("next-hand")
    race(first.send, second.send)
    assert (night.table(1).positions.button, [line.is_question for line in first.listed]) == (2, [True])
