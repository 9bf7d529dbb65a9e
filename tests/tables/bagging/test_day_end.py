import pytest

from tests.days import Days, bag_up
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def test_ending_the_day_gives_back_the_room_and_its_undo_gives_back_the_seats():
    night = Days(flights=1).flights[0]
    night.add_crowd(4)
    night.draw()
    night.do(clock.start)
    in_play = field.summary(night.event).chips
    spots = {entry.pk: night.spot(entry) for entry in night.seated()[:3]}
    ended = bag_up(night, [1_000, 2_000, 3_500])
    assert night.event.status == Event.Status.BAGGED
    assert (night.seated(), night.counts()) == ([], {})
    assert sorted(entry.chips for entry in field.in_play(night.event)) == [1_000, 2_000, 3_500]
    assert field.summary(night.event).chips == 6_500
    assert night.undo(ended).ok
    assert {entry.pk: night.spot(entry) for entry in night.seated()} == spots
    assert field.summary(night.event).chips == in_play
