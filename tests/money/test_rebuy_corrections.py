"""Rebuys, comebacks and chip races can be put right, in either mode, and the ledger follows."""

import pytest

from rules_engine.room.seating import Spot
from rules_engine.rules.offers import Offer, Offers
from tables.cage.services import purchases, races
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, stacks
from tables.seating.services import seats
from tests.dealer import Dealer
from tests.factories import Night, StaffFactory
from tests.money.test_corrections import words
from tests.money.test_prizes import deal
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Action, Payment
from tournaments.results.selectors import finishers
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db
REBUY, ADD_ON = Payment.Kind.REBUY, Payment.Kind.ADD_ON
OFFERS = Offers(rebuy=Offer(chips=5_000, pool=10, last_level=4), add_on=Offer(chips=2_000, pool=5, last_level=4))


def table_of(players=4, **terms):
    return Night.at_tables({1: players}, now=None, offers_data=OFFERS.model_dump(mode="json"), **terms)


def books(night):
    summary = field.summary(night.event)
    return summary.pool // 100, summary.chips


def stacks_total(night):
    return sum(entry.chips for entry in night.seated())


def test_undoing_lost_it_all_and_rebuys_gives_the_old_stack_back():
    night = table_of()
    bought = night.do(night.on(night.at(1, 1), purchases.buy, REBUY, broke=True))
    assert night.at(1, 1).chips == 5_000
    assert night.undo(bought).ok
    assert (night.at(1, 1).chips, books(night)) == (10_000, (80, 40_000))


def test_undoing_a_rebuy_after_a_tracked_all_in_asks_the_dealer_again():
    night = table_of()
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.all_in(1, 2)
    assert night.undo(night.do(night.on(night.at(1, 2), purchases.buy, REBUY))).ok
    dealer.confirm()
    assert (night.names("busted"), books(night)) == (["Player 2"], (80, 40_000))


def test_a_rebuy_is_voided_once_its_player_is_out_and_stays_void_if_they_come_back():
    night = table_of()
    bought = night.do(night.on(entry := night.at(1, 1), purchases.buy, REBUY))
    out = night.bust(entry)
    assert "Void the rebuy" in Visitor(night.director).page("entry-sheet", night.code, entry.pk).text
    assert night.undo(bought).ok
    assert books(night) == (80, 40_000)
    assert night.undo(out).ok
    assert stacks_total(night) == 40_000


def test_chips_that_a_tracked_hand_passed_on_stay_in_play_when_their_rebuy_is_voided():
    night = table_of()
    dealer = Dealer(night).track({1: 20_000, 2: 5_000, 3: 5_000, 4: 10_000})
    bought = night.do(night.on(night.at(1, 2), purchases.buy, REBUY))
    dealer.deal()
    dealer.all_in(1, 2)
    dealer.confirm()
    assert night.undo(bought).ok
    assert (books(night), stacks_total(night)) == ((80, 45_000), 45_000)


def test_a_rebuy_voided_after_the_finish_comes_out_of_the_prizes():
    night = table_of(2, entry_levels=0)
    bought = night.do(night.on(night.at(1, 1), purchases.buy, REBUY))
    night.bust(night.at(1, 1))
    Visitor(night.director).do("undo", night.code, log=bought.logged.pk, overrule=1, reason="Entered twice")
    assert night.event.entries.get(place=1).prize == 4_000


@pytest.mark.parametrize("kind", [REBUY, ADD_ON])
def test_the_report_lists_an_undone_purchase(kind):
    night = table_of()
    night.undo(night.do(night.on(night.at(1, 1), purchases.buy, kind)))
    report = words(Visitor(night.director).page("night-report", night.code))
    assert f"for the {kind.label.lower()}" in report.partition("Undone: Player 1 paid")[2]


def test_a_rebuy_at_the_desk_takes_another_seat_when_the_old_one_has_gone():
    night = table_of()
    night.bust(out := night.at(1, 2))
    night.do(night.on(night.at(1, 4), seats.move_one, Spot(1, 4), Spot(1, 2)))
    said = Visitor(StaffFactory(venue=night.venue, role="desk")).do("buy", night.code, entry=out.pk, kind="rebuy")
    assert f"They go to {night.spot(out)}." in said["message"]
    assert (night.spot(out) != Spot(1, 2), books(night)) == (True, (90, 45_000))


def test_one_of_two_who_went_out_together_can_rebuy():
    night = table_of()
    one, two = night.at(1, 1), night.at(1, 2)
    night.bust(one, two, stacks=[500, 500])
    back = night.do(night.on(one, comebacks.rebuy))
    assert night.places() == {"Player 2": 4}
    assert night.undo(back).ok
    assert night.places() == {"Player 1": 3, "Player 2": 3}


@pytest.mark.parametrize("undone", [Action.BOUGHT_BACK, Action.BOUGHT])
def test_a_rebuy_says_that_it_cancels_a_bounty_and_its_undo_restores_place_and_bounty(undone):
    night = table_of(5, bounty=500)
    hunter, out = night.at(1, 1), night.at(1, 2)
    night.do(night.tap(1, busts.bust, {out.pk: None}, [hunter.pk]))
    night.bust(night.at(1, 3))
    clerk = Visitor(StaffFactory(venue=night.venue, role="desk"), can_confirm=True)
    assert "has gone to Player 1" in clerk.tap("buy", night.code, entry=out.pk, kind="rebuy")["sheet"]
    said = clerk.do("buy", night.code, entry=out.pk, kind="rebuy", sure=1)["message"]
    assert "Tell Player 1: the bounty is cancelled" in said
    assert "bounty on Player 2 was taken back from Player 1" in words(clerk.page("night-report", night.code))
    if undone == Action.BOUGHT:
        assert "they are out" in clerk.refused("undo", night.code, log=night.logged(undone)[0].pk)
    clerk.do("undo", night.code, log=night.logged(undone)[0].pk, sure=1)
    assert (night.places(), finishers.bounties(night.event)) == ({"Player 2": 5, "Player 3": 4}, {hunter.pk: 500})
    assert books(night) == (100, 50_000)


def test_put_back_in_play_takes_a_chosen_seat_and_can_be_undone():
    night = table_of()
    night.bust(out := night.at(1, 2))
    staff, typed = Visitor(night.director), {"entry": out.pk, "chips": 700, "reason": "Wrong seat"}
    assert "Table 1 seat 7" in staff.page("entry-sheet", night.code, out.pk).text
    assert "Player 1 has table 1 seat 1" in staff.refused("reinstate", night.code, spot="1-1", **typed)
    staff.do("reinstate", night.code, spot="1-7", **typed)
    assert night.spot(out) == Spot(1, 7)
    staff.do("undo", night.code, log=night.logged(Action.REINSTATED)[0].pk)
    assert night.places() == {"Player 2": 4}


def test_the_floor_closes_rebuys_to_make_a_deal():
    night = table_of(2)
    staff = Visitor(night.director)
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    night.refuses(deal(night, [10_000, 10_000]), "pool can still change")
    assert "Close rebuys and add-ons now" in words(staff.page("deal-page", night.code))
    staff.do("sales", night.code, open=0)
    night.refuses(night.on(night.at(1, 1), purchases.buy, REBUY), "not on sale")
    staff.do("sales", night.code, open=1)
    assert list(night.event.on_sale) == ["rebuy", "add_on"]
    staff.do("sales", night.code, open=0)
    night.do(deal(night, [10_000, 10_000]))


def raced(night):
    terms = races.Terms(25, 100, {})
    return night.do(night.tap(1, races.run, terms, [2], fingerprint(races.work_out(night.table(1), terms))))


@pytest.mark.parametrize("has_amounts", [True, False], ids=["as logged now", "as 0.1.0 logged it"])
def test_a_chip_race_is_undone(has_amounts):
    night = table_of(3)
    dealer = Dealer(night).track(before := {1: 25, 2: 14_950, 3: 15_025})
    race = raced(night)
    if not has_amounts:
        del race.logged.data["amounts"]
        race.logged.save()
    assert night.undo(race).ok
    assert (dealer.stacks, books(night)[1]) == (before, 30_000)


def test_a_chip_race_stands_once_a_hand_has_been_dealt():
    night = table_of(3)
    dealer = Dealer(night).track({1: 9_925, 2: 10_050, 3: 10_025})
    race = raced(night)
    dealer.deal()
    assert "too late" in night.undo(race).message


@pytest.mark.parametrize("how", ["bust", "give-up", "give-up, untracked"])
def test_a_stack_given_up_to_re_enter_leaves_play(how):
    night, counted = table_of(reentries=None), {1: 300, 2: 19_700, 3: 10_000, 4: 10_000}
    if "untracked" in how:
        night.do(night.tap(1, stacks.count, {night.at(1, 2).pk: 19_700}))
    else:
        Dealer(night).track(counted)
    short, staff = night.at(1, 1), Visitor(night.director)
    said = staff.do(how.partition(",")[0], night.table(1).pk, entry=short.pk, chips=300)["message"]
    assert "300 chips out of play" in said
    again = night.do(lambda change: desk.walk_in(change, short.player, paid=True))
    assert books(night)[1] == stacks_total(night) == 49_700
    assert night.undo(again).ok
    staff.do("undo", night.code, log=night.logged(Action.BUSTED)[0].pk)
    assert books(night)[1] == stacks_total(night) == 40_000


def test_giving_up_a_stack_asks_first_where_there_is_no_way_back_in():
    night = table_of(reentries=0)
    asked = Visitor(night.director).tap("give-up", night.table(1).pk, entry=night.at(1, 1).pk, chips=300)
    assert ("no re-entry" in asked["sheet"], len(night.seated())) == (True, 4)


def test_a_waiting_bust_cannot_take_out_the_last_player():
    night = table_of(2, reentries=None)
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.all_in(1, 2)
    night.do(night.tap(1, busts.give_up, night.at(1, 1).pk, None))
    night.refuses(night.tap(1, busts.confirm), "nobody in play")


def test_a_dealer_undoes_the_tables_own_race():
    night = table_of(3)
    dealer = Dealer(night).track(before := {1: 25, 2: 14_950, 3: 15_025})
    race = raced(night)
    Visitor(StaffFactory(venue=night.venue, role="dealer")).do("table-undo", night.table(1).pk, log=race.logged.pk)
    assert dealer.stacks == before
