"""Late facts, when the floor or another tablet has dealt with the same thing meanwhile."""

from datetime import timedelta
from random import Random

import pytest

from rules_engine.rules.offers import Offer, Offers
from rules_engine.rules.penalties import Kind, Penalty
from tables.cage.services import purchases
from tables.cash.selectors import cash_report
from tables.cash.services import buy_ins, collection
from tables.dealer.services import seats_mode
from tables.floor.services import penalties, stacks
from tables.history.services import undo
from tests.cash.game import CashGame
from tests.dealer import Dealer
from tests.tables.facts.rooms import chips, collections, gains, hands, in_seats_mode, listed, move, tracked
from tests.tablet import Tablet
from tournaments.events.services import clock
from tournaments.models import Action, ChipChange, Entry, Payment
from tournaments.models import Penalty as Row

pytestmark = pytest.mark.django_db
OFFERS = Offers(rebuy=Offer(chips=5_000, pool=10)).model_dump(mode="json")


def named(night):
    return {entry.name: entry.chips for entry in Entry.objects.filter(event=night.event_id) if entry.chips != 10_000}


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_from_before_the_final_table_pays_those_who_played_it(seed):
    night, tablet = tracked(seating={1: 5, 2: 5})
    Dealer(night, 2).track()
    night.rng = Random(seed)
    winner = night.at(1, 4)
    tablet.cut_off().says("2000-5 /4")
    night.wait(seconds=5)
    Tablet(night, 2).says("-1 /4 .1")
    night.accept()
    tablet.come_back()
    assert chips(winner) == 12_075
    assert listed(tablet) == []


def test_a_change_of_seat_since_does_not_change_who_won():
    night, tablet = tracked()
    a = night.at(1, 4)
    tablet.cut_off().says("2000+4 5 /4")
    move(night, ((1, 4), (1, 8)))
    move(night, ((1, 6), (1, 4)))
    tablet.come_back()
    assert chips(a) == 12_075
    assert listed(tablet) == []


def test_a_top_up_since_was_not_at_stake():
    game = CashGame.playing(6)
    tablet = Tablet(game).cut_off()
    tablet.says("*4 5 /5")
    game.wait(seconds=20)
    game.do(game.at_seat(4, buy_ins.top_up, 100))
    game.do(game.at_seat(5, buy_ins.top_up, 100))
    tablet.come_back()
    assert Dealer(game).stacks[4] == 100
    assert listed(tablet) == []


def test_a_rebuy_since_was_not_at_stake():
    night, tablet = tracked({4: 1_000}, offers_data=OFFERS)
    loser = night.at(1, 4)
    tablet.cut_off().says("*4 5 /5")
    night.wait(seconds=20)
    night.do(night.on(loser, purchases.buy, Payment.Kind.REBUY))
    tablet.come_back()
    assert chips(loser) == 5_000
    assert listed(tablet) == []


def test_chips_won_at_the_new_table_were_not_at_stake():
    night, tablet = tracked({4: 1_000}, seating={1: 6, 2: 4})
    Dealer(night, 2).track()
    mover, caller = night.at(1, 4), night.at(1, 5)
    tablet.cut_off().says("*4 5 /4")
    move(night, ((1, 4), (2, 7)))
    night.do(night.tap(2, seats_mode.set_presence, mover.pk, here=True))
    Tablet(night, 2).says("900-1 /7")
    tablet.come_back()
    assert chips(caller) == 9_000
    assert listed(tablet) == []


def test_a_bust_is_questioned_if_the_floor_has_sold_a_rebuy_since():
    night, tablet = in_seats_mode(offers_data=OFFERS)
    p = night.at(1, 2)
    tablet.cut_off().says(".2")
    night.wait(seconds=20)
    night.do(night.on(p, purchases.buy, Payment.Kind.REBUY, broke=True))
    tablet.come_back()
    assert night.places() == {}


def test_a_rebuy_that_the_floor_has_sold_too_is_questioned():
    night, tablet = in_seats_mode(offers_data=OFFERS)
    p = night.at(1, 2)
    tablet.cut_off().tell("buy", entry=p.pk, kind="rebuy", broke=1)
    night.wait(seconds=20)
    night.do(night.on(p, purchases.buy, Payment.Kind.REBUY, broke=True))
    tablet.come_back()
    assert len(night.logged(Action.BOUGHT)) == 1


def test_collections_are_questioned_once_the_floor_has_corrected_the_total():
    game = CashGame.playing(6, tracked=False)
    tablet = Tablet(game)
    tablet.tell("cash/deal")
    tablet.cut_off()
    for _ in range(4):
        tablet.tell("cash/deal")
    game.wait(minutes=5)
    day = cash_report.gaming_day(game.event, game.now)
    was = cash_report.collected(game.table(1), day)[None]
    game.do(game.tap(1, collection.correct, day, {None: cash_report.Collected(5, was.chips * 5)}), reason="Tablet dead")
    tablet.come_back()
    assert collections(game) == 5


def test_a_collection_counts_for_the_day_on_which_it_was_taken():
    game = CashGame.playing(6, tracked=False)
    day = cash_report.gaming_day(game.event, game.now)
    while cash_report.gaming_day(game.event, game.now + timedelta(minutes=2)) == day:
        game.wait(minutes=1)
    tablet = Tablet(game).cut_off()
    for _ in range(3):
        tablet.tell("cash/deal")
    game.wait(minutes=5)
    tablet.come_back()
    assert list(ChipChange.objects.filter(why="collection").values_list("day", flat=True)) == [day] * 3


def test_earlier_hands_serve_no_penalty():
    night, tablet = in_seats_mode()
    tablet.cut_off()
    for _ in range(4):
        tablet.tell("next-hand")
    night.wait(seconds=5)
    night.do(night.on(night.at(1, 4), penalties.give, "Something else", Penalty(Kind.HANDS, 3), "Sample"))
    tablet.come_back()
    assert Row.objects.get().hands_left == 3


def test_a_penalty_kills_no_earlier_hand():
    night, tablet = tracked()
    tablet.cut_off().says("/")
    night.wait(seconds=5)
    night.do(night.on(night.at(1, 3), penalties.give, "Something else", Penalty(Kind.HANDS, 3), "Sample"))
    tablet.come_back()
    assert gains(night) == {2: -25, 3: 25}


def test_hands_keep_their_button_when_the_floor_has_placed_it_since():
    night, tablet = tracked()
    tablet.cut_off().says("/ / /")
    night.wait(seconds=5)
    night.set_button(1, 4)
    tablet.come_back()
    assert gains(night) == {2: -25, 5: 25}
    assert night.table(1).positions.button == 4
    assert listed(tablet) == []


def test_a_bust_from_before_hand_for_hand_takes_the_place_of_its_time():
    night, tablet = in_seats_mode({1: 6, 2: 6})
    tablet.cut_off().says(".5")
    night.wait(minutes=1)
    night.bust(night.at(2, 1))
    night.wait(seconds=5)
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    tablet.come_back()
    assert night.places() == {"Player 5": 12, "Player 7": 11}


@pytest.mark.parametrize("offline", [False, True])
def test_busts_on_one_hand_for_hand_tie_though_it_has_ended(offline):
    night, tablet = in_seats_mode({1: 6, 2: 6})
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    if offline:
        tablet.cut_off()
    tablet.tell("bust", entry=tablet.sitters[5])
    night.wait(seconds=20)
    night.bust(night.at(2, 1), stacks=[500])
    night.wait(seconds=5)
    if night.event.hand_for_hand:
        night.do(clock.end_hand_for_hand)
    if offline:
        tablet.come_back()
    assert len(set(night.places().values())) == 1


def test_busts_on_one_hand_for_hand_tie_though_the_next_is_called():
    night, tablet = tracked(seating={1: 6, 2: 6})
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    tablet.cut_off().says("*4 5 /5 .4")
    night.wait(seconds=20)
    night.bust(night.at(2, 1), stacks=[500])
    night.wait(seconds=5)
    night.do(lambda change: clock.next_hand_for_hand(change, 1))
    tablet.come_back()
    assert night.places() == {"Player 4": 11, "Player 7": 11}


def test_an_undo_leaves_another_tablets_hands_alone():
    night, a = tracked()
    a.says("150+4")
    a.cut_off().says("-")
    night.wait(minutes=3)
    b = Tablet(night)
    b.says("5 /5   2000+5 6 /6")
    before = gains(night)
    a.come_back()
    assert gains(night) == before


def test_an_undo_that_the_floor_has_made_too_goes_no_further():
    night, tablet = tracked()
    tablet.says("*4 5 /5 .4")
    tablet.cut_off().says("-")
    night.wait(seconds=10)
    night.do(lambda c: undo.undo(c, night.logged(Action.BUSTED)[0].pk))
    tablet.come_back()
    assert [h.status for h in hands(night)] == ["settled"]


def test_a_newcomer_is_in_no_hand_from_before_they_sat_down():
    game = CashGame.playing(3, rules={"cash.posting": "free"})
    tablet = Tablet(game)
    tablet.tell("cash/buy-in", seat=4, name="Ada Quill", amount=100, checked=1, member=1)
    tablet.tell("cash/cash-out", entry=game.at(1, 4).pk, amount=100)
    tablet.cut_off().says("/ / / /")
    game.wait(seconds=10)
    game.sit(4)
    tablet.come_back()
    assert not any(4 in h.entries for h in hands(game))


def test_an_undo_that_cannot_be_made_is_listed():
    game = CashGame.playing(6)
    tablet = Tablet(game).cut_off()
    tablet.tell("cash/cash-out", entry=tablet.sitters[4], amount=200)
    tablet.says("-")
    game.wait(seconds=30)
    tablet.send(1)
    tablet.send()
    assert "Player 4 cashed out 200" in tablet.listed[0].message


def test_the_tablets_own_button_holds_at_a_broken_table():
    night, tablet = tracked(seating={1: 5, 2: 4})
    tablet.cut_off().tell("button", seat=3)
    tablet.says("/")
    move(night, *(((1, seat), (2, seat + 4)) for seat in range(1, 6)))
    tablet.come_back()
    assert named(night) == {"Player 4": 9975, "Player 5": 10025}


def test_a_change_of_mode_drops_no_hand_of_a_newer_tablet():
    night, a = tracked()
    a.cut_off().tell("mode", mode="seats")
    night.wait(minutes=5)
    Tablet(night).says("/ 2000+5 6")
    a.come_back()
    assert [h.status for h in hands(night)] == ["settled", "live"]


def test_a_count_does_not_replace_a_newer_one():
    night, tablet = in_seats_mode()
    p = night.at(1, 4)
    tablet.cut_off().tell("count", entry=p.pk, chips=4_000)
    night.wait(minutes=20)
    night.do(night.tap(1, stacks.count, {p.pk: 15_000}))
    tablet.come_back()
    assert chips(p) == 15_000


def test_undo_does_not_reopen_a_hand_whose_loser_has_rebought():
    night, tablet = tracked({4: 1_000}, offers_data=OFFERS)
    tablet.says("*4 5 /5")
    tablet.tell("buy", entry=tablet.sitters[4], kind="rebuy")
    tablet.says("- -")
    assert (Dealer(night).stacks[4], hands(night)[0].status) == (5_000, "settled")
