from random import Random

import pytest
from pydantic import ValidationError

from rules_engine.cash.dealt_in import Sitter, moves_away, next_deal, setup_for
from rules_engine.cash.stakes import Stake
from rules_engine.errors import Refusal
from rules_engine.games import Game, Limit
from rules_engine.hands.actions import Call, Check, Fold
from rules_engine.hands.options import options
from rules_engine.hands.phh.fields import read_setup
from rules_engine.hands.phh.writing import write_hand
from rules_engine.hands.play import play
from rules_engine.room.button import Positions, between
from rules_engine.rules import rulebook_file
from rules_engine.rules.rulebook import preset
from rules_engine.rules.sections.cash import Cash
from rules_engine.rules.toml_text import parse

BOOK = preset("card-room").rulebook
RULES = BOOK.cash
IN, OUT, NEW, POSTS = Sitter(), Sitter(playing=False), Sitter(owes=True), Sitter(owes=True, posts=True)
LAST = Positions(1, 2, 3)


def table(*seats, **others):
    return dict.fromkeys(seats, IN) | {int(name[1:]): sitter for name, sitter in others.items()}


def places(deal):
    return deal.positions.button, deal.positions.small_blind, deal.positions.big_blind


@pytest.mark.parametrize(
    ("limit", "low", "high", "blinds"),
    [("no_limit", 5, 20, (5, 20)), ("fixed_limit", 3, 6, (1, 3)), ("fixed_limit", 15, 30, (7, 15)),
     ("spread_limit", 1, 5, (1, 1)), ("spread_limit", 5, 50, (2, 5))],
)  # fmt: skip
def test_the_blinds_follow_from_the_stake(limit, low, high, blinds):
    stake = Stake(Game.HOLDEM, Limit(limit), low, high)
    assert (stake.small_blind, stake.big_blind) == blinds


def test_the_card_room_lists_28_games_and_charges_by_the_number_dealt_in():
    assert len(set(RULES.listed())) == 28
    assert [RULES.charge(players) for players in range(2, 11)] == [2, 2, 2, 3, 3, 4, 4, 4, 4]


@pytest.mark.parametrize(
    ("game", "limit", "low", "high", "words"),
    [("holdem", "fixed_limit", 2, 4, "outside"), ("holdem", "fixed_limit", 20, 40, "outside"),
     ("omaha", "spread_limit", 5, 100, "outside"), ("omaha", "no_limit", 1, 2, "not on the house's list"),
     ("holdem", "fixed_limit", 5, 10, "not on the house's list"), ("holdem", "no_limit", 2, 1, "smaller amount first")],
)  # fmt: skip
def test_a_stake_outside_the_rulebook_is_refused(game, limit, low, high, words):
    with pytest.raises(Refusal, match=words):
        RULES.require_offered(Stake(Game(game), Limit(limit), low, high))


@pytest.mark.parametrize(
    "change",
    [{"least_fixed_bet": 4}, {"most_fixed_bet": 29}, {"least_spread_bet": 2}, {"most_spread_bet": 49},
     {"least_buy_in": 201}, {"collection": [{"players": 3, "amount": 1}]}],
)  # fmt: skip
def test_a_rulebook_cannot_contradict_itself(change):
    with pytest.raises(ValidationError):
        Cash.model_validate(RULES.model_dump() | change)


def test_a_cash_rulebooks_file_holds_nothing_of_a_tournaments():
    text = rulebook_file.write(preset("card-room"))
    assert "[event" not in text and "balance_gap" not in text
    with pytest.raises(Refusal, match=r"seating\.balance_gap is only for tournaments"):
        rulebook_file.read(f"{text}\n[rulebook.seating]\nbalance_gap = 3\n".encode())


def test_an_empty_button_goes_to_the_nearest_player_on_its_right():
    assert places(next_deal(LAST, table(1, 3, 4, 5), RULES)) == (1, 3, 4)
    assert places(next_deal(LAST, table(3, 4, 5, s1=OUT, s2=OUT), RULES)) == (5, 3, 4)


def test_the_small_blind_is_dead_when_the_big_blind_has_left():
    deal = next_deal(LAST, table(1, 2, 4, 5), RULES)
    assert (places(deal), 3 in deal.dealt_in) == ((2, 3, 4), False)


def test_sitting_out_owes_only_once_a_blind_has_passed():
    assert next_deal(LAST, table(1, 2, 3, 5, s4=OUT, s6=OUT), RULES).owing == {4}
    assert next_deal(LAST, table(1, 2, 4, s3=OUT), RULES).owing == {3}


def test_a_newcomer_waits_for_the_big_blind_or_posts():
    waits = next_deal(LAST, table(1, 2, 3, s4=NEW, s5=NEW), RULES)
    assert (waits.dealt_in, waits.owing, waits.posts, waits.collection) == ({1, 2, 3, 4}, {5}, set(), 2)
    posts = next_deal(LAST, table(1, 2, 3, s4=NEW, s5=POSTS), RULES)
    assert (posts.owing, posts.posts, posts.collection) == (set(), {5}, 3)


def test_nobody_posts_between_the_button_and_the_big_blind():
    deal = next_deal(Positions(1, 2, 4), table(1, 2, 5, 6, s3=POSTS, s4=POSTS), RULES)
    assert (deal.dealt_in, deal.owing) == ({1, 2, 5, 6}, {3, 4})


def test_a_game_that_is_starting_deals_everybody_in():
    deal = next_deal(Positions(4, 5, 1, dealt=False), dict.fromkeys((1, 4, 5), NEW), RULES)
    assert (places(deal), deal.dealt_in, deal.owing) == ((4, 5, 1), {1, 4, 5}, set())


def test_moving_towards_the_blinds_is_free_and_away_from_them_is_not():
    assert moves_away(LAST, [1, 2, 3, 6], 5, 7)
    assert not moves_away(LAST, [1, 2, 3, 6], 7, 5)
    assert not moves_away(LAST, [1, 2, 3, 7], 5, 6)


def test_a_post_is_live_and_survives_being_exported():
    deal = next_deal(LAST, table(1, 2, 3, 4, s5=POSTS), RULES)
    stake = Stake(Game.OMAHA_HI_LO, Limit.FIXED_LIMIT, 4, 8)
    setup = setup_for(stake, deal, dict.fromkeys(range(1, 6), 100), two_left=False)
    offer = options(play(setup, [], BOOK.betting))
    assert (offer.seat, offer.to_call, offer.min_to) == (5, 0, 8)
    hand = play(setup, [Check(5), Call(1), Fold(2), Fold(3), Check(4), Fold(4), Fold(5)], BOOK.betting)
    fields = parse(write_hand(hand))
    assert (fields["blinds_or_straddles"], read_setup(fields).posting) == ([2, 4, 0, 0, 0], {3})


@pytest.mark.parametrize("posting", ["post_or_wait", "wait", "free"])
def test_whoever_comes_and_goes_every_hand_is_a_legal_one(posting):
    rng, rules = Random(posting), RULES.model_copy(update={"posting": posting})
    stake, last, before, sitters = next(RULES.listed()), Positions(1, 2, 3, dealt=False), set(), {}
    for _ in range(4_000):
        seat = rng.randint(1, 7)
        if seat not in sitters:
            sitters[seat] = rng.choice((NEW, POSTS))
        elif rng.random() < 0.5:
            del sitters[seat]
            before.discard(seat)
        else:
            sitters[seat] = Sitter(not sitters[seat].playing, sitters[seat].owes, rng.random() < 0.5)
        if rng.random() < 0.03:
            last = Positions(rng.randint(1, 7), 0, 0, dealt=False)
        if sum(sitter.playing for sitter in sitters.values()) < 2 or rng.random() < 0.4:
            continue
        deal = next_deal(last, sitters, rules)
        setup = setup_for(stake, deal, dict.fromkeys(sitters, 100), two_left=False)
        assert setup.button_seat in deal.dealt_in and all(sitters[seat].playing for seat in deal.dealt_in)
        assert setup.button_seat != setup.big_blind_seat
        if last.dealt:
            assert setup.big_blind_seat != last.big_blind
            assert not any(between(last.big_blind, seat, setup.big_blind_seat) for seat in before & deal.dealt_in)
        sitters = {seat: Sitter(one.playing, seat in deal.owing, one.posts) for seat, one in sitters.items()}
        last, before = deal.positions, set(deal.dealt_in)
