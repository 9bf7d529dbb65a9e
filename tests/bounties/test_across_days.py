import pytest

from tables.desk.services import desk
from tests.bounties.hunts import choose, drawn, heads, knock_out, left, won
from tests.days import Days, bag_up, open_day
from tests.web import Visitor
from tournaments.events.services import clock
from tournaments.money.selectors import winnings
from tournaments.money.services import payouts

pytestmark = pytest.mark.django_db


def days_of(terms, flights, later):
    days = Days(flights, later, bounty=5_000, entry_levels=0, reentries=None)
    choose(days.flights[0], **terms)
    return days


def start(flight, players, *others):
    entries = flight.add_many(players)
    for player in others:
        flight.do(lambda change, player=player: desk.walk_in(change, player, paid=True))
        entries.append(flight.event.entries.latest("pk"))
    flight.draw()
    flight.do(clock.start)
    return entries


def test_heads_carry_over_and_a_surrendered_bag_passes_its_head_to_the_one_that_plays():
    days = days_of({"kind": "progressive"}, 2, 1)
    (first, second), [final] = days.flights, days.later
    a, b, c = start(first, 3)
    knock_out(first, b, a)
    bag_up(first, {a: 10_000, c: 20_000})
    first.do(first.on(a, payouts.pay_out, 2_500))
    d, again = start(second, 1, a.player)
    bag_up(second, {d: 5_000, again: 15_000})
    open_day(final)
    assert (heads(final, a, again, c, d), won(final, a)) == ([0, 12_500, 5_000, 5_000], [2_500])
    assert all(due.is_settled for due in winnings.due(final.event) if due.result.entry == a)
    assert "nobody has won" not in Visitor(final.director).page("bounties", final.code).text
    knock_out(final, again, c)
    knock_out(final, d, c)
    assert won(final, a, c) == [2_500, 22_500]


def test_mystery_bounties_never_start_in_a_flight_and_their_envelopes_go_on_to_the_next_day():
    days = days_of({"kind": "mystery", "starts": "level", "level": 1}, 1, 2)
    [flight], (second, third) = days.flights, days.later
    a, b, c, d, e = start(flight, 5)
    knock_out(flight, e, a)
    assert left(flight) is None
    assert "never in a flight" in Visitor(flight.director).page("bounties", flight.code).text
    bag_up(flight)
    assert second.undo(open_day(second)).ok
    assert left(second) is None
    open_day(second)
    assert (len(left(second)), sum(left(second))) == (4, 25_000)
    knock_out(second, d, b)
    before, cents = left(second), drawn(second)[d.pk]
    bag_up(second)
    open_day(third)
    assert (left(third), won(third, b)) == (before, [cents])
    knock_out(third, c, a)
    knock_out(third, b, a)
    assert won(third, a, b) == [25_000 - cents, cents]


def test_they_wait_for_the_day_that_is_named():
    days = days_of({"kind": "mystery", "starts": "day", "day": 3}, 1, 2)
    start(days.flights[0], 2)
    for before, night, count in zip((*days.flights, days.later[0]), days.later, (0, 2), strict=True):
        bag_up(before)
        open_day(night)
        assert len(left(night) or ()) == count
