import csv
from io import StringIO

import pytest
from django.urls import reverse

from rules_engine.days.ending import bags_due
from rules_engine.leagues.league import LeagueTerms
from tables.cage.selectors import chips
from tables.floor.services import busts, ending
from tables.history.services import undo
from tests.days import Days, bag_up, open_day
from tests.dealer import Dealer
from tests.leagues.club import new_league
from tests.tables.days.flights import CLOSED, bag_of, chips_agree, enter, entry, places, play, start, two_flights
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Entry, Score
from tournaments.money.selectors.accounts import accounts
from tournaments.records.selectors import outings, scope
from tournaments.results.selectors import finishers

pytestmark = pytest.mark.django_db


def play_out(later):
    later.do(clock.resume)
    while later.event.is_running:
        while later.suggestion():
            later.accept()
        fullest = max(later.counts().items(), key=lambda table: table[1])[0]
        later.bust(later.seated(fullest)[0])


def play_down(night, keep):
    """In one change, because that is quicker."""

    def work(change):
        for one in night.seated():
            if one.pk not in keep:
                change.first_logged = None
                busts.take_out(change, one.seat, "left")
        return ""

    night.do(work)


def test_the_worked_example():
    days = Days(3, percent=12, buy_in=10_000, starting_stack=20_000, capacity=60, **CLOSED)
    for flight, size, bags, twice in zip(days.flights, (30, 20, 50), (4, 3, 6), (41_000, 97_500, 0), strict=True):
        enter(flight, *["Ann"] * bool(twice), *(f"Player {size}-{number}" for number in range(bool(twice), size)))
        flight.draw()
        flight.do(clock.start)
        left = list(field.in_play(flight.event)[:bags])
        assert bags_due(size, flight.event.day.percent_left) == bags
        play_down(flight, {one.pk for one in left})
        bag_up(flight, {one: twice if one.name == "Ann" else 50_000 for one in left})
    [later] = days.later
    open_day(later)

    summary = field.summary(later.event)
    assert (summary.entries, summary.pool, summary.left) == (100, 1_000_000, 12)
    assert summary.chips == 11 * 50_000 + 97_500 and ("Bags surrendered", -41_000) in chips.ledger(later.event)
    assert finishers.result_of(bag_of(days.flights[0], "Ann").entry).place == 13
    # The first out of each flight had all of it still in, so those three tie for last.
    assert [place for place, _ in places(later)][-4:] == [97, 98, 98, 98]


def test_a_tournament_is_one_result_one_night_and_one_set_of_points():
    days = two_flights()
    [later] = days.later
    league = new_league(days.venue, LeagueTerms())
    days.tournament.events.update(league=league)
    open_day(later)
    play_out(later)

    event, books = later.event, accounts(later.event)
    assert sorted(event.entries.values_list("place", flat=True)) == [1, 2, 3, 4, 5, 6, 7, 8, 9, 9]
    assert books.prizes == books.from_players == 100_000 and books.money_in == books.money_out
    assert (Score.objects.count(), set(Score.objects.values_list("entries", flat=True))) == (9, {10})
    [night] = outings.nights(scope.for_own_record(days.venue))
    assert (night.title, night.entries) == ("Sample main event", 10)

    [finished] = later.logged(Action.FINISHED)
    later.do(lambda change: undo.undo(change, finished.pk))
    assert not Score.objects.exists()
    later.do(ending.finish)
    assert Score.objects.count() == 9


def test_a_surrendered_bag_is_paid_from_the_pool_and_nobody_above_it_wins_less():
    [later] = two_flights(rules={"days.surrender_payment": 120}).later
    open_day(later)
    play_out(later)
    prizes = list(later.event.entries.order_by("place").values_list("prize", flat=True))
    assert prizes[3:6] == [12_000, 12_000, 0]
    assert sum(prizes) == 100_000 and prizes == sorted(prizes, reverse=True)


def test_the_pages_of_a_flight_still_open_and_the_later_day_has_its_papers():
    days = Days(buy_in=10_000, **CLOSED)
    (first, second), [later] = days.flights, days.later
    start(first, "Ann", "Bo")
    dealer = Dealer(first, 1).track()
    dealer.deal()
    dealer.fold_round()
    bag_up(first)
    play(second, ["Cy"], {"Di": 20_000})
    open_day(later)
    staff = Visitor(days.director)

    for route in ("floor", "desk", "log", "hands", "winnings", "receipts", "chips", "print"):
        assert reverse("floor", args=[later.code]) in staff.page(route, first.code).text
    assert "Ann" in staff.page("hand", first.code, dealer.hand.pk).text
    assert "Ann" in staff.page("payment", first.code, 1).text
    for route in ("results", "night-report"):
        assert staff.get(reverse(route, args=[first.code])).url == reverse(route, args=[later.code])

    receipt = reverse("payment", args=[second.code, 2])
    assert f'{receipt}">1B-0002<' in staff.page("receipts", later.code).text
    assert receipt in staff.page("entry-sheet", later.code, entry(later, "Di").pk).text
    assert "Flights and days" in staff.page("night-report", later.code).text
    rows = csv.reader(StringIO(staff.page("export", first.code, what="payments").text))
    assert [row[0] for row in rows][1:] == ["1A-0001", "1A-0002", "1B-0001", "1B-0002"]


def test_a_payment_from_a_flight_is_voided_on_the_later_day():
    days = two_flights()
    first, [later] = days.flights[0], days.later
    paid = entry(first, "Bo").log.get(action=Action.PAID)
    opened = open_day(later)
    first.refuses(lambda change: undo.undo(change, paid.pk), "moved on to day 2. Undo it there")
    busted = first.logged(Action.BUSTED)[0]
    later.refuses(lambda change: undo.undo(change, busted.pk), "on an earlier day")

    later.do(lambda change: undo.undo(change, paid.pk))
    assert field.summary(later.event).pool == 90_000
    staff = Visitor(days.director)
    assert "Reversed by 2-0001" in staff.page("payment", first.code, 4).text
    assert "void of 1A-0004" in staff.page("payment", later.code, 1).text
    assert "too late" in later.undo(opened).message


@pytest.mark.soak
def test_a_third_day_takes_over_the_second():
    days = two_flights(later=2)
    second_day, third_day = days.later
    open_day(second_day)
    second_day.bust(entry(second_day, "Ivy"))
    placed = places(second_day)
    bag_up(second_day)
    opened = open_day(third_day)
    assert places(third_day) == placed and chips_agree(third_day)
    assert entry(third_day, "Bo").bought_in == days.flights[0].event
    assert third_day.undo(opened).ok
    assert places(second_day) == placed and Entry.objects.filter(bought_in=None).count() == 0


@pytest.mark.soak
def test_a_league_lists_a_tournament_that_is_to_come_once():
    days = Days()
    league = new_league(days.venue, LeagueTerms())
    days.tournament.events.update(league=league)
    page = Visitor(days.director).page("league", days.venue.code, league.pk).text
    assert "day 1A" in page and "day 1B" not in page and "day 2" not in page
