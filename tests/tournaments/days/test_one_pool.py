from tests.days import Days
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.results.selectors import finishers


def test_every_day_shows_the_pool_of_all_the_flights_and_nothing_is_won_in_one(db):
    days = Days(buy_in=10_000)
    first, second = days.flights
    first.add_crowd(3)
    second.add_crowd(27)
    first.draw()
    first.do(clock.start)
    first.bust(field.in_play(first.event)[0])

    summaries = [field.summary(night.event) for night in (first, second, *days.later)]
    assert [summary.pool for summary in summaries] == [300_000] * 3
    assert len(summaries[0].prizes) > 3
    assert [result.prize for result in finishers.results(first.event, summaries[0])] == [0]
    assert [event.name for event in days.tournament.events.order_by("pk")] == [
        f"Sample main event, day {label}" for label in ("1A", "1B", "2")
    ]
