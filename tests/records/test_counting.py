"""What an event or an imported night adds to each player's record."""

from datetime import UTC, date, datetime

import pytest

from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.offers import Offer, Offers
from rules_engine.rules.penalties import Kind, Penalty
from tables.cage.services import purchases
from tables.cash.services import buy_ins, games
from tables.desk.services import desk
from tables.floor.services import ending, penalties
from tests.cash.game import CashGame
from tests.factories import CHECKED, Night, VenueFactory
from tests.money.tab_night import TabNight
from tests.money.test_prizes import deal
from tests.records.past import past_night
from tests.records.reading import agrees_with_the_money_pages, totals
from tests.tournaments.records import reopening, started
from tournaments.events.services import clock, schedule
from tournaments.models import Payment
from tournaments.records.selectors import outings, scope
from tournaments.records.selectors.scope import Span
from tournaments.results.services import result_corrections, results

pytestmark = pytest.mark.django_db
ALL_TO_THE_WINNER = PrizePlan(method="curve", percent_paid=1).model_dump(mode="json")
PRICED = {"buy_in": 2000, "fee": 250, "prize_plan_data": ALL_TO_THE_WINNER, "prize_unit": 1, "entry_levels": 3}


def finish(night, *out):
    night.attempt(lambda change: schedule.override_entry(change, is_open=False))
    for entry in out:
        night.bust(entry)
    if not night.event.is_over:
        night.do(ending.finish)
    agrees_with_the_money_pages(night.event)


def test_re_entries_rebuys_fees_and_bounties_are_one_night_and_a_voided_rebuy_is_not_spent():
    offers = Offers(add_on=Offer(chips=100, pool=7), rebuy=Offer(chips=100, pool="13.37", fee=1))
    terms = PRICED | {"bounty": 500, "reentries": 1, "offers_data": offers.model_dump(mode="json")}
    night, ann, bob, cy = started("Ann", "Bob", "Cy", **terms)
    night.do(night.on(cy, purchases.buy, Payment.Kind.REBUY), overrule=True, reason="Sample")
    assert night.undo(night.do(night.on(ann, purchases.buy, Payment.Kind.REBUY), overrule=True, reason="Sample")).ok
    night.bust(bob)
    night.do(lambda change: results.credit_knockout(change, change.entry(bob.pk), [change.entry(cy.pk)]))
    night.do(lambda change: desk.walk_in(change, bob.player, paid=True, word=CHECKED))
    assert totals(night.venue) == {}
    finish(night, cy, ann)
    pool = 4 * 2000 + 1337
    assert totals(night.venue) == {
        "Ann": (1, 0, 0, 0, 2750, 0, -2750),
        "Bob": (1, 1, 1, 0, 5500, pool + 1500, pool + 1500 - 5500),
        "Cy": (1, 0, 0, 1, 2750 + 1437, 500, 500 - 2750 - 1437),
    }


def test_a_guest_spends_nothing_money_that_is_kept_is_spent_and_a_refund_that_is_due_is_not():
    night = Night(now=None, rules={"money.refunds": "before_start"}, **PRICED)
    ann, bob, guest, gone = night.add("Ann"), night.add("Bob"), night.add("Guest", paid=False), night.add("Gone")
    night.do(night.on(guest, desk.admit, paid=True, complimentary=True), reason="Sample")
    night.cancel(gone)
    night.draw()
    night.do(clock.start)
    night.cancel(night.add("Late"))
    finish(night, guest, bob)
    found = totals(night.venue)
    assert found.keys() == {ann.name, "Bob", "Guest", "Late"}
    assert (found["Guest"], found["Late"]) == ((1, 0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 2250, 0, -2250))


def test_what_is_on_a_tab_is_spent_whether_or_not_it_has_been_settled():
    night = TabNight(3, **PRICED).play_out()
    before = totals(night.venue)
    assert [row[-1] for row in before.values()] == [6000 - 2250, -2250, -2250]
    night.tick_all()
    assert totals(night.venue) == before


def test_an_abandoned_event_shares_out_its_money_and_is_nobodys_win_or_cash():
    night = Night.at_tables({1: 3})
    night.do(deal(night, [10_000] * 3, abandoned=True), reason="Fire alarm")
    agrees_with_the_money_pages(night.event)
    assert list(totals(night.venue).values()) == [(1, 0, 0, 0, 2000, 2000, 0)] * 3
    assert outings.winners(scope.for_own_record(night.venue)) == {}


def test_a_seat_is_won_at_its_value():
    seats = PrizePlan(method="seats", seat_value=40).model_dump(mode="json")
    night = Night.at_tables({1: 4}, entry_levels=0, prize_plan_data=seats)
    for seat in (4, 3):
        night.bust(night.at(1, seat))
    night.do(ending.award_seats)
    agrees_with_the_money_pages(night.event)
    assert (
        list(totals(night.venue).values()) == [(1, 1, 1, 0, 2000, 4000, 2000)] * 2 + [(1, 0, 0, 0, 2000, 0, -2000)] * 2
    )


def test_a_cash_game_is_no_night():
    game = CashGame()
    game.do(game.tap(1, buy_ins.cash_out, game.sit(1).pk, 200))
    game.do(games.end_game)
    assert game.event.status == "finished"
    assert outings.nights(scope.for_own_record(game.venue)) == [] and totals(game.venue) == {}


def test_a_disqualified_player_has_played_and_paid_and_has_no_place():
    night, ann, bob, _ = started("Ann", "Bob", "Cy", **PRICED)
    night.do(night.on(ann, penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), ""), overrule=True, reason="Sample")
    finish(night, bob)
    [(_, _, hers, _)] = outings.outings(scope.for_own_record(night.venue), ann.player_id)
    assert (hers.played, hers.place, hers.profit) == (True, None, -2250)


def test_a_record_follows_a_correction_a_reopening_and_a_cancellation():
    night, ann, bob = started("Ann", "Bob", **PRICED)
    finish(night, bob)
    night.do(lambda change: result_corrections.correct(change, {bob.pk: 1, ann.pk: 2}, {}, []), reason="Sample")
    assert totals(night.venue) == {"Ann": (1, 0, 0, 0, 2250, 0, -2250), "Bob": (1, 1, 1, 0, 2250, 4000, 1750)}
    night.do(reopening(night))
    assert totals(night.venue) == {}
    night.do(ending.cancel_event, reason="Sample")
    assert totals(night.venue) == {}


def test_imported_nights_add_to_events_and_unknown_money_stays_out_of_the_profit():
    night, _, bob = started("Ann", "Bob", **PRICED)
    finish(night, bob)
    bounties = {"bounties_won": 1000, "bounties_paid": 500, "knockouts": 2}
    past_night(night.venue, {"Bob": {"prize": 3000, "spent": 1000} | bounties, "Cy": {}})
    past_night(night.venue, {"Bob": {"prize": 900}, "Cy": {"place": 1}})
    found = totals(night.venue)
    assert found["Bob"] == (3, 2, 2, 2, 2250 + 1500, 4000 + 900, -2250 + 2500)
    assert found["Cy"] == (2, 1, 0, 0, None, None, None)


def test_a_night_belongs_to_the_day_on_which_it_was_due_to_start_at_its_venue():
    venue = VenueFactory(time_zone="America/Los_Angeles")
    night, _, bob = started("Ann", "Bob", venue=venue, now=datetime(2026, 1, 1, 4, tzinfo=UTC))
    finish(night, bob)
    past_night(venue, {"Cy": {}}, day=date(2026, 1, 1))

    def days(first, last):
        return [one.day for one in outings.nights(scope.for_own_record(venue, Span(first, last)))]

    eve, day = date(2025, 12, 31), date(2026, 1, 1)
    assert (days(None, None), days(eve, eve), days(day, None)) == ([eve, day], [eve], [day])
