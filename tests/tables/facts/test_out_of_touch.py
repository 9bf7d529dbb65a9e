"""What a tablet enters with no network, while the clock runs and the floor carries on."""

import pytest

from rules_engine.room.seating import Spot
from rules_engine.rules.offers import Offer, Offers
from tables.cash.services import buy_ins
from tables.dealer.services import seats_mode
from tables.models import Hand, Seat
from tables.seating.selectors import rounds
from tables.seating.services import tables
from tests.cash.game import CashGame
from tests.dealer import Dealer
from tests.tables.facts.rooms import chips, collections, gains, hands, in_seats_mode, listed, move, tracked
from tests.tablet import Tablet
from tournaments.events.services import clock
from tournaments.models import Action

pytestmark = pytest.mark.django_db


def test_each_hand_has_the_blinds_of_its_time_whatever_was_done_to_the_clock_since():
    night, tablet = tracked()
    tablet.cut_off().says("/")
    night.catch_up(minutes=night.event.structure.stages[0].minutes)
    tablet.says("/")
    night.wait(seconds=1)
    night.do(clock.pause)
    night.wait(hours=1)
    tablet.says("/")
    night.wait(seconds=1)
    night.do(lambda change: clock.jump(change, 2, 1))
    tablet.says("/")
    night.wait(seconds=1)
    night.do(clock.resume)
    night.catch_up(minutes=40)
    tablet.come_back()
    assert [hand.level for hand in hands(night)] == [1, 2, 2, 3]


@pytest.mark.parametrize("moved_first", [False, True])
def test_a_player_whom_the_floor_has_moved_still_plays_the_hands_that_the_tablet_saw(moved_first):
    night, tablet = tracked(seating={1: 6, 2: 4})
    mover = night.at(1, 4)
    tablet.cut_off()
    if moved_first:
        move(night, ((1, 4), (2, 7)))
    tablet.says("150+4 5 /4   /")
    if not moved_first:
        move(night, ((1, 4), (2, 7)))
    tablet.come_back()
    assert (listed(tablet), chips(mover), night.spot(mover)) == ([], 10_250, Spot(2, 7))
    assert not Seat.objects.exclude(hand=None).exists()


def test_a_moved_player_who_has_arrived_is_no_longer_dealt_in_at_the_old_table():
    night, tablet = tracked(seating={1: 6, 2: 4})
    mover = night.at(1, 3)
    tablet.cut_off()
    move(night, ((1, 3), (2, 7)))
    night.do(night.tap(2, seats_mode.set_presence, mover.pk, here=True))
    tablet.says("/")
    tablet.come_back()
    assert (chips(mover), sorted(hands(night)[0].entries)) == (10_000, [1, 2, 4, 5, 6])


def test_chips_won_late_are_added_to_a_player_who_is_in_a_hand_at_the_new_table():
    night, tablet = tracked(seating={1: 6, 2: 4})
    Dealer(night, 2).track()
    mover = night.at(1, 4)
    tablet.cut_off().says("150+4 5 /4")
    move(night, ((1, 4), (2, 7)))
    night.do(night.tap(2, seats_mode.set_presence, mover.pk, here=True))
    other = Tablet(night, 2)
    other.says("150+7")
    tablet.come_back()
    other.says("/")
    assert (listed(tablet), chips(mover)) == ([], 10_300)
    assert sum(map(chips, night.seated())) == 100_000


def test_somebody_who_came_unseen_is_dealt_in_only_once_the_dealer_taps_their_seat():
    night, tablet = tracked(seating={1: 5, 2: 6})
    Dealer(night, 2).track()
    tablet.cut_off()
    move(night, ((2, 6), (1, 6)))
    night.do(night.tap(1, seats_mode.set_presence, night.at(1, 6).pk, here=True))
    tablet.says("/   150+6 /   /")
    tablet.come_back()
    assert [6 in hand.entries for hand in hands(night)] == [False, True, True]


def test_hands_and_a_bust_are_entered_at_a_table_that_has_been_broken():
    night, tablet = tracked({5: 500}, seating={1: 5, 2: 4})
    winner, loser = night.at(1, 4), night.at(1, 5)
    tablet.cut_off().says("150+4 /")
    move(night, *(((1, seat), (2, seat + 4)) for seat in range(1, 6)))
    assert night.counts() == {2: 9}
    tablet.says("*5 4 /4 .5   /")
    tablet.come_back()
    assert (listed(tablet), night.counts(), night.places()) == ([], {2: 8}, {loser.name: 9})
    assert [hand.status for hand in hands(night)] == ["settled"] * 3
    assert sum(map(chips, night.seated())) == 80_500
    assert chips(winner) == 10_075 + 525 - 25


def test_a_hand_whose_player_the_floor_has_since_busted_is_listed_until_that_is_undone():
    night, tablet = tracked()
    [first, _] = tablet.cut_off().says("150+4 /")
    night.wait(seconds=1)
    bust = night.bust(night.at(1, 4))
    tablet.come_back()
    assert "Player 4 was in this hand" in tablet.listed[0].message
    night.undo(bust)
    tablet.tell("retry", of=first)
    assert (listed(tablet), gains(night)[4]) == ([], 75)


def test_a_halt_that_the_tablet_could_not_hear_of_loses_no_hand():
    night, tablet = tracked()
    tablet.cut_off()
    night.do(lambda change: tables.hold(change, 1, held=True))
    tablet.says("150+4 /")
    tablet.come_back()
    assert (listed(tablet), gains(night)[4]) == ([], 75)
    assert "out of touch" in night.logged(Action.WARNED)[0].data["what"]


def test_three_next_hands_move_the_button_three_times_and_undo_takes_each_back():
    night, tablet = in_seats_mode()
    tablet.cut_off()
    for _ in range(3):
        tablet.tell("next-hand")
    tablet.come_back()
    assert night.table(1).positions.button == 4
    tablet.says("- -")
    assert night.table(1).positions.button == 2


def test_a_button_that_the_floor_has_placed_since_is_not_moved_on():
    night, tablet = in_seats_mode()
    tablet.cut_off().tell("next-hand")
    night.wait(seconds=1)
    night.set_button(1, 5)
    tablet.come_back()
    assert (listed(tablet), night.table(1).positions.button) == ([], 5)


def test_two_buttons_a_wrong_bust_its_undo_and_the_right_bust():
    night, tablet = in_seats_mode()
    tablet.cut_off().tell("button", seat=3)
    tablet.tell("button", seat=4)
    tablet.says(".2 - .6")
    tablet.come_back()
    assert (listed(tablet), night.table(1).positions.button, night.places()) == ([], 4, {"Player 6": 6})
    assert len(night.logged(Action.BUSTED)) == 1


def test_a_refused_tap_in_seats_mode_holds_back_only_its_own_player():
    night, tablet = in_seats_mode()
    tablet.cut_off().tell("buy", entry=tablet.sitters[2], kind="rebuy")
    tablet.says(".2 .3")
    tablet.come_back()
    assert listed(tablet) == ["A rebuy or add-on for Player 2", "Player 2 went out"]
    assert night.places() == {"Player 3": 6}


def test_a_late_bust_takes_the_place_of_its_time_and_follows_a_moved_player():
    night, tablet = in_seats_mode({1: 6, 2: 5})
    tablet.cut_off().says(".2")
    move(night, ((1, 2), (2, 7)))
    night.bust(night.at(2, 1))
    tablet.says(".3")
    tablet.come_back()
    assert night.places() == {"Player 2": 11, "Player 7": 10, "Player 3": 9}


def test_a_bust_that_the_floor_has_recorded_too_counts_once():
    night, tablet = in_seats_mode()
    tablet.cut_off().says(".2")
    night.bust(night.at(1, 2))
    tablet.come_back()
    assert (listed(tablet), night.places()) == ([], {"Player 2": 6})


def test_a_rebuy_sold_in_time_is_entered_after_rebuys_have_closed():
    night, tablet = in_seats_mode(offers_data=Offers(rebuy=Offer(chips=5_000, pool=10)).model_dump(mode="json"))
    tablet.cut_off().tell("buy", entry=tablet.sitters[2], kind="rebuy", broke=1)
    night.catch_up(hours=4)
    tablet.tell("buy", entry=tablet.sitters[3], kind="rebuy", broke=1)
    tablet.come_back()
    assert [line.message for line in tablet.listed] == ["Rebuys are not on sale now."]
    assert [one.entries.get().name for one in night.logged(Action.BOUGHT)] == ["Player 2"]


def test_each_next_hand_at_a_cash_table_takes_its_collection():
    game = CashGame.playing(6, tracked=False)
    tablet = Tablet(game).cut_off()
    for _ in range(4):
        tablet.tell("cash/deal")
    tablet.says("-")
    tablet.come_back()
    assert (listed(tablet), collections(game)) == ([], 3)
    tablet.says("-")
    assert collections(game) == 2


def test_tracked_cash_hands_and_a_top_up_between_them():
    game = CashGame.playing(6)
    tablet = Tablet(game).cut_off()
    tablet.says("*4 5 /5")
    tablet.tell("cash/top-up", entry=tablet.sitters[4], amount=100)
    tablet.says("6+5 /")
    tablet.come_back()
    assert (listed(tablet), collections(game), Dealer(game).stacks[4]) == ([], 2, 98)
    assert Hand.objects.filter(status="settled").count() == 2


def test_a_cash_hand_with_somebody_whom_the_floor_has_cashed_out_is_listed():
    game = CashGame.playing(6)
    tablet = Tablet(game).cut_off()
    tablet.says("6+4 /")
    game.wait(seconds=1)
    game.do(game.at_seat(4, buy_ins.cash_out, 200))
    tablet.come_back()
    assert (len(tablet.listed), hands(game)) == (2, [])


@pytest.mark.parametrize("room", [tracked, in_seats_mode])
def test_hands_from_before_hand_for_hand_are_not_taken_for_its_hand(room):
    night, tablet = room(seating={1: 6, 2: 6})
    tablet.cut_off()
    if night.table(1).in_action_mode:
        tablet.says("/ *5 6 /6")
    else:
        tablet.tell("next-hand")
        tablet.tell("next-hand")
    tablet.says(".5")
    night.wait(seconds=1)
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    night.bust(night.at(2, 1), stacks=[500])
    tablet.come_back()
    assert (listed(tablet), rounds.has_played(night.event, night.table(1))) == ([], False)
    assert night.places() == {"Player 5": 12, "Player 7": 11}


def test_a_walk_up_who_was_sold_a_seat_offline_is_dealt_in():
    game = CashGame.playing(3, rules={"cash.posting": "free"})
    tablet = Tablet(game).cut_off()
    tablet.tell("cash/buy-in", seat=4, name="Ada Quill", amount=100, checked=1, member=1)
    tablet.says("/")
    tablet.come_back()
    assert (listed(tablet), sorted(hands(game)[0].entries)) == ([], [1, 2, 3, 4])
