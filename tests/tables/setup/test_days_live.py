"""The staff's page of a tournament follows every day of it."""

import pytest

from tests.days import Days, bag_up, draw_day
from tests.tables.bagging.evenings import Screens
from tests.tables.days.flights import CLOSED, entry, start
from tournaments.core import topics

pytestmark = pytest.mark.django_db


def test_the_page_of_one_day_follows_the_others():
    days = Days(1, buy_in=10_000, **CLOSED)
    [flight], [later] = days.flights, days.later
    screens, topic = Screens(later), topics.staff_days(later.event_id)
    assert "Waiting for bags" in screens.look(topic)
    start(flight, "Ann", "Bo", "Cy")
    assert "3 entries · 3 left" in screens.look(topic) and "$300" in screens.look(topic)
    flight.bust(entry(flight, "Cy"))
    assert "3 entries · 2 left" in screens.look(topic)
    bag_up(flight)
    assert "3 entries · 2 bags" in screens.look(topic)
    draw_day(later)
    assert "Seats drawn" in screens.look(topic)
