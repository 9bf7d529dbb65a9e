import pytest

from rules_engine.hands.actions import Misdeal
from rules_engine.room.seating import Spot
from tables.cash.services import buy_ins, corrections, games, hand_start, sitting
from tables.floor.services import stacks
from tables.hands.services import modes
from tests.cash.game import HI_LO, CashGame
from tests.factories import Night

pytestmark = pytest.mark.django_db


def test_the_button_pays_from_the_stack_and_not_from_the_pot():
    game = CashGame.playing(5)
    game.dealer.deal()
    game.dealer.fold_round()
    assert game.dealer.stacks == {1: 197, 2: 199, 3: 201, 4: 200, 5: 200}
    report = game.report()
    assert (report.total.hands, report.total.collection, report.left, report.out) == (1, 300, 99_700, [])


def test_a_misdeal_is_not_charged_twice_and_a_deal_taken_back_is_not_charged_at_all():
    game = CashGame.playing(3)
    dealer = game.dealer
    dealer.deal()
    dealer.enter(Misdeal())
    assert (dealer.hand.number, dealer.hand.collection, dealer.stacks[1], game.report().total.hands) == (2, 2, 198, 1)
    dealer.undo()
    dealer.undo()
    total = game.report().total
    assert (dealer.stacks[1], total.hands, total.collection) == (200, 0, 0)
    assert dealer.deal().button_seat == 1


def test_undoing_two_hands_gives_each_collection_back_once():
    game = CashGame.playing(2)
    dealer = game.dealer
    dealer.deal()
    dealer.fold_round()
    dealer.deal()
    for _ in range(3):
        dealer.undo()
    assert (dealer.stacks, game.report().total.collection) == ({1: 200, 2: 200}, 0)


def test_a_button_who_cannot_cover_the_collection_tops_up_or_sits_out():
    game = CashGame.playing(3)
    game.do(game.tap(1, stacks.count, {game.at(1, 1).pk: 2, game.at(1, 2).pk: 398}))
    game.refuses(game.dealer.dealing(), "does not cover the collection")
    game.do(game.at_seat(1, sitting.sit_out, out=True))
    assert [player.seat for player in game.dealer.deal().players] == [2, 3]
    game.dealer.undo()
    game.do(game.at_seat(1, sitting.sit_out, out=False))
    game.do(game.at_seat(1, buy_ins.top_up, 10))
    assert game.dealer.deal().players[0].stack == 10


def test_buying_in_and_topping_up_keep_to_the_limits_and_wait_for_the_hand():
    game = CashGame.playing(2, stake=HI_LO)
    entry = game.add()
    game.refuses(game.buying_in(entry, 3, 79), "least buy-in is $80")
    game.refuses(game.buying_in(entry, 3, 801), "largest buy-in is $800")
    game.refuses(game.buying_in(entry, 2, 100), "has table 1 seat 2")
    game.do(game.buying_in(entry, 3, 900), overrule=True, reason="Agreed by the table")
    game.refuses(game.at_seat(1, buy_ins.top_up, 0), "above nothing")
    game.refuses(game.at_seat(1, buy_ins.top_up, 601), "the most to add is $600")
    game.dealer.deal()
    game.refuses(game.at_seat(1, buy_ins.top_up, 10), "is in a hand")
    game.refuses(game.at_seat(1, buy_ins.cash_out, 10), "is in a hand")


def test_a_player_who_loses_everything_keeps_the_seat_and_buys_in_afresh():
    game = CashGame.playing(3)
    game.dealer.deal()
    game.dealer.all_in(2, 3)
    game.refuses(game.at_seat(3, buy_ins.top_up, 39), "least buy-in")
    game.do(game.at_seat(3, buy_ins.top_up, 100))
    game.refuses(game.dealer.undoing(), "moved on")
    assert (game.dealer.stacks, game.report().out) == ({1: 198, 2: 400, 3: 100}, [])


def test_a_missed_blind_is_posted_and_undoing_the_deal_owes_it_again():
    game = CashGame.playing(5)
    dealer = game.dealer
    dealer.deal()
    dealer.fold_round()
    game.do(game.at_seat(4, sitting.sit_out, out=True))
    for _ in range(3):
        dealer.deal()
        dealer.fold_round()
    game.do(game.at_seat(4, sitting.sit_out, out=False))
    assert 4 not in dealer.deal().position
    dealer.undo()
    game.do(game.at_seat(4, sitting.choose_to_post, posts=True))
    assert dealer.deal().posting == {4}
    dealer.undo()
    assert dealer.deal().posting == {4}
    dealer.fold_round()
    assert not dealer.deal().posting


def test_seats_mode_takes_the_collection_and_reconciles_once_everybody_has_left():
    game = CashGame.playing(3, tracked=False)
    assert game.do(game.dealer.dealing()).message == "Take $2 from seat 1."
    game.do(game.dealer.dealing())
    game.do(game.tap(1, hand_start.take_back, game.table(1).hand_number))
    game.refuses(game.tap(1, hand_start.take_back, game.table(1).hand_number), "Only the last")
    assert game.report().untracked
    game.refuses(game.at_seat(1, buy_ins.cash_out, 599), "should hold only $598")
    for seat, chips in ((1, 500), (2, 0), (3, 98)):
        game.do(game.at_seat(seat, buy_ins.cash_out, chips))
    report = game.report()
    assert (report.total.hands, report.left, report.out, report.untracked) == (1, 0, [], [])


def test_a_table_change_carries_the_stack_between_the_tables_accounts():
    game = CashGame.playing(3, tracked=False)
    game.do(lambda change: games.open_table(change, 2))
    game.refuses(game.at_seat(3, sitting.move, Spot(2, 5)), "Count Player 3's chips")
    game.refuses(game.at_seat(3, sitting.move, Spot(3, 5), 150), "no table 3")
    game.do(game.at_seat(3, sitting.move, Spot(2, 5), 150))
    assert [(row.figures.moved, row.left) for row in game.report().tables] == [(-15_000, 45_000), (15_000, 15_000)]
    game.refuses(lambda change: games.close_table(change, 2), "still has 1 player.")
    game.refuses(games.end_game, "Cash everybody out")


def test_a_wrong_buy_in_is_corrected_with_its_stack_unless_that_has_been_counted():
    game = CashGame.playing(2)
    game.correct(game.last_payment(), 100)
    assert (game.dealer.stacks[2], game.report().total.buy_ins, game.report().out) == (100, 30_000, [])
    game.do(game.tap(1, stacks.count, {game.at(1, 2).pk: 120}))
    assert game.report().out[0].difference == 2_000
    game.correct(game.last_payment(), 120)
    assert (game.dealer.stacks[2], game.report().out) == (120, [])


def test_a_wrong_cash_out_shows_in_the_report_until_it_is_corrected_even_the_next_day():
    game = CashGame.playing(2)
    game.refuses(game.at_seat(1, buy_ins.cash_out, 20), "tracked stack is $200", sure=False)
    game.do(game.at_seat(1, buy_ins.cash_out, 20), sure=True)
    wrong, evening = game.last_payment(), game.now
    game.do(game.at_seat(2, buy_ins.cash_out, 200))
    game.do(games.end_game)
    assert game.report().out[0].difference == -18_000
    game.wait(days=1)
    game.refuses(lambda change: corrections.correct(change, wrong.pk, 200), "Give a reason")
    game.correct(wrong, 200)
    game.refuses(lambda change: corrections.correct(change, wrong.pk, 200), "already been corrected", reason="Again")
    game.now = evening
    assert (game.report().total.cash_outs, game.report().out) == (40_000, [])


def test_the_wrong_player_cashed_out_gets_the_seat_back_from_whoever_was_called():
    game = CashGame.playing(2, size=2)
    game.add("Next")
    game.do(game.at_seat(2, buy_ins.cash_out, 200))
    assert game.names("waiting") == []
    game.do(lambda change: corrections.seat_again(change, game.last_payment().pk), reason="Wrong seat")
    assert (game.names("waiting"), game.dealer.stacks, game.report().total.cash_outs) == (["Next"], {1: 200, 2: 200}, 0)


def test_chips_on_a_table_are_brought_forward_into_the_next_gaming_day():
    game = CashGame.playing(2)
    game.wait(hours=12)
    assert (game.report().brought, game.report().left, game.report().out) == (40_000, 40_000, [])
    game.do(game.tap(1, modes.stop_tracking))
    game.do(game.dealer.dealing())
    assert (game.report().total.hands, game.report().total.buy_ins, game.report().left) == (1, 0, 39_800)


def test_the_list_is_called_in_order_and_lapses():
    game = CashGame.playing(2, size=2)
    _, second = game.add("First"), game.add("Second")
    game.do(game.at_seat(1, buy_ins.cash_out, 200))
    game.refuses(game.buying_in(second, 1), "has not been called")
    game.catch_up(minutes=10)
    assert (game.names("cancelled"), game.names("waiting")) == (["First"], [])
    game.do(game.buying_in(second, 1))


def test_closing_a_table_puts_those_called_back_and_a_tournament_cannot_have_an_open_one():
    game = CashGame()
    game.add("First")
    game.wait(hours=9)
    assert Night(venue=game.venue, now=game.now, capacity=9).event.tables.get().number == 2
    game.do(lambda change: games.close_table(change, 1))
    assert game.names("waiting") == ["First"]
