"""Hands entered as facts, and what happens to a wrong one."""

import pytest

from rules_engine.hands.actions import Kill
from tables.dealer.services import seats_mode
from tables.models import Fact
from tables.seating.services import tables
from tests.dealer import Dealer
from tests.tables.facts.rooms import gains, hands, listed, tracked
from tests.tablet import Tablet
from tournaments.events.services import clock
from tournaments.models import Action, Entry

pytestmark = pytest.mark.django_db
either_way = pytest.mark.parametrize("offline", [False, True])


def play(tablet, lines, offline):
    if offline:
        tablet.cut_off()
    keys = tablet.says(lines)
    if offline:
        tablet.come_back()
    return keys


@either_way
def test_three_hands_need_no_tap_between_them(offline):
    night, tablet = tracked()
    play(tablet, "150+5 /   /   150+6 1 > 200+6 1 > > 500+1 6 /6", offline)
    assert [hand.status for hand in hands(night)] == ["settled"] * 3
    assert gains(night) == {1: -850, 2: -25, 3: -75, 5: 25, 6: 925}
    assert listed(tablet) == []


@either_way
def test_skipping_to_the_result_with_a_side_pot_and_a_bust(offline):
    night, tablet = tracked({4: 1_000, 5: 3_000})
    out = night.at(1, 5)
    play(tablet, "150+4 -5 //6 /4 .5", offline)
    assert Dealer(night).stacks == {1: 10_000, 2: 9_975, 3: 9_950, 4: 3_075, 6: 11_000}
    assert list(Entry.objects.get(pk=out.pk).knocked_out_by.all()) == [night.at(1, 6)]


@either_way
def test_an_illegal_bet_holds_back_what_follows_until_it_is_corrected(offline):
    night, tablet = tracked()
    _, wrong, *_ = play(tablet, "150+4 175+5 4 /4   150+6 /", offline)
    refused, *held = tablet.listed
    assert refused.message == "Seat 5 cannot raise to 175: the least raise is to 250 and the most is 10,000."
    assert (refused.words, refused.seats, bool(refused.rule)) == ("Seat 5 (Player 5) made it 175", (5,), True)
    assert [line.is_refused for line in held] == [False] * 4

    tablet.tell("bet", seat=5, amount=750, replaces=wrong)
    assert listed(tablet) == []
    assert gains(night) == {2: -25, 3: -75, 4: 775, 5: -750, 6: 75}


@either_way
def test_entering_a_refused_bet_again_corrects_it(offline):
    night, tablet = tracked()
    play(tablet, "15+4 16+4 150+4 /", offline)
    assert (listed(tablet), gains(night)) == ([], {2: -25, 3: -50, 4: 75})


def test_a_missed_tap_is_added_in_front():
    night, tablet = tracked()
    _, flop, *_ = tablet.says("150+4 > 200+4 /")
    assert "Nobody has called Seat 4" in tablet.listed[0].message
    tablet.tell("called", seat=6, before=flop)
    assert (listed(tablet), gains(night)) == ([], {2: -25, 3: -50, 4: 225, 6: -150})


def test_an_earlier_slip_that_was_legal_is_taken_out_and_corrected():
    night, tablet = tracked()
    slip, refused, _ = tablet.says("150+5 5 /5")
    tablet.tell("reopen", of=refused)
    assert (tablet.listed[0].key, hands(night)) == (slip, [])
    tablet.tell("bet", seat=4, amount=150, replaces=slip)
    assert (listed(tablet), gains(night)) == ([], {2: -25, 3: -50, 4: -150, 5: 225})


def test_leaving_a_hand_out_moves_no_chips_and_lets_the_next_through():
    night, tablet = tracked()
    _, wrong, *_ = tablet.says("150+4 175+5 4 /4   150+6 /")
    tablet.tell("drop-hand", of=wrong)
    assert [hand.status for hand in hands(night)] == ["dropped", "settled"]
    assert (listed(tablet), gains(night)) == ([], {3: -25, 4: -50, 6: 75})
    assert night.logged(Action.TAPS_DISMISSED)[0].data["taps"] == 3


def test_a_correction_of_what_was_dismissed_is_listed_and_not_entered():
    night, tablet = tracked()
    [wrong] = tablet.says("15+4")
    tablet.tell("dismiss", of=wrong)
    tablet.tell("bet", seat=4, amount=150, replaces=wrong)
    assert ([line.message for line in tablet.listed], hands(night)) == (
        ["The tap that this corrects had already been dealt with."],
        [],
    )


@either_way
def test_seats_mode_and_a_call_for_the_floor_get_past_a_refused_bet(offline):
    night, tablet = tracked()
    if offline:
        tablet.cut_off()
    tablet.says("150+4 175+5 4 /4 .5")
    tablet.tell("call-floor", why="ruling")
    tablet.tell("mode", mode="seats")
    tablet.tell("next-hand")
    if offline:
        tablet.come_back()
    table = night.table(1)
    assert (table.mode, table.calls.count(), table.positions.button, night.counts()) == ("seats", 1, 2, {1: 5})
    assert listed(tablet) == ["Seat 5 (Player 5) made it 175", "Seat 4 (Player 4) called", "Won by seat 4 (Player 4)"]

    tablet.tell("mode", mode="action")
    tablet.says("/")
    assert (hands(night)[-1].status, len(tablet.listed)) == ("settled", 3)


@either_way
@pytest.mark.parametrize(
    ("lines", "same_as"),
    [
        ("150+4 5 - 6 /6", "150+4 6 /6"),
        ("150+4 / - 5 /5", "150+4 5 /5"),
        ("150+4 / 5 - - 6 /6", "150+4 6 /6"),
        ("150+4 175+5 6 - - 6 /6", "150+4 6 /6"),
        ("> - 150+4 /", "150+4 /"),
        ("*4 5 /5 .4 - - /4 .5", "*4 5 /4 .5"),
        ("700-4 - 300-4 /5", "300-4 /5"),
    ],
)
def test_undo_takes_back_a_fact_whether_it_is_entered_waiting_or_refused(lines, same_as, offline):
    (night, tablet), (other, clean) = tracked(), tracked()
    play(tablet, lines, offline)
    clean.says(same_as)
    assert (Dealer(night).stacks, night.table(1).positions) == (Dealer(other).stacks, other.table(1).positions)
    assert (len(hands(night)), listed(tablet)) == (1, [])


def test_undo_takes_a_ruling_back_before_the_fact_under_it():
    night, tablet = tracked()
    tablet.says("150+4")
    Dealer(night).enter(Kill(6))
    tablet.says("-")
    assert [len(hand.taps) for hand in hands(night)] == [1]
    tablet.says("-")
    assert hands(night) == []


def test_an_award_stands_once_the_next_hand_has_had_action():
    night, tablet = tracked()
    *_, undo = tablet.says("150+4 /   150+5 6 - - -")
    assert "Play has gone on" in tablet.outcomes[undo].message
    assert (listed(tablet), gains(night)[4]) == ([], 75)


@either_way
def test_closing_a_hand_that_ended_by_itself_deals_no_other(offline):
    night, tablet = tracked(seating={1: 4}, rules={"betting.absent_hand_dies": "in_turn"})
    for seat in (1, 2, 3):
        night.do(night.tap(1, seats_mode.set_presence, night.at(1, seat).pk, here=False))
    play(tablet, "150+4 /", offline)
    assert (len(hands(night)), listed(tablet), gains(night)[4]) == (1, [], 75)


def test_the_next_hand_waits_for_a_side_pot_that_has_no_winner():
    night, tablet = tracked({4: 1_000})
    *_, next_hand = tablet.says("*4 3000+5 6 /4   150+5")
    assert tablet.listed[0].message == "Side pot 1 has no winner yet. It is between Seat 5 and Seat 6."
    tablet.tell("side-pot", high=6, before=next_hand)
    assert [hand.status for hand in hands(night)] == ["settled", "live"]


def test_a_second_tablet_is_asked_before_it_enters_the_same_hand():
    night, tablet = tracked()
    second = Tablet(night).cut_off()
    for line in ("150+4", "/"):
        tablet.says(line)
        second.says(line)
    second.come_back()
    assert (len(hands(night)), second.listed[0].is_question, len(second.listed)) == (1, True, 2)
    second.tell("dismiss-all", of=second.listed[0].key)
    assert (len(hands(night)), listed(second)) == (1, [])


def test_a_second_tablet_takes_over_when_its_dealer_says_so_or_the_first_has_gone_quiet():
    night, tablet = tracked()
    second = Tablet(night)
    tablet.says("150+4")
    [asked] = second.says("5")
    second.tell("retry", of=asked, sure=1)
    second.says("/5")
    assert (listed(second), gains(night)[5]) == ([], 225)
    night.wait(minutes=3)
    tablet.says("/")
    assert (listed(tablet), len(hands(night))) == ([], 2)


def test_a_hand_at_a_halted_table_is_entered_only_after_a_question_which_is_logged():
    night, tablet = tracked()
    night.do(lambda change: tables.hold(change, 1, held=True))
    asked, _ = tablet.says("150+4 /")
    assert (hands(night), tablet.listed[0].is_question) == ([], True)
    tablet.tell("retry", of=asked, sure=1)
    assert (gains(night)[4], len(night.logged(Action.WARNED))) == (75, 1)


def test_a_hand_dealt_just_before_a_break_has_the_last_blinds():
    night, tablet = tracked()
    structure = night.event.structure
    stage = structure.next_break(0)
    night.do(lambda change: clock.jump(change, stage, 0))
    [asked] = tablet.says(">")
    tablet.tell("retry", of=asked, sure=1)
    assert hands(night)[0].setup.big_blind == structure.stages[stage - 1].big_blind


def test_a_fault_in_one_fact_is_listed_and_stops_no_other(monkeypatch):
    night, tablet = tracked()
    monkeypatch.setattr("rules_engine.hands.reports.called", lambda *_: 1 / 0)
    tablet.cut_off().says("4")
    tablet.tell("call-floor", why="ruling")
    tablet.come_back()
    assert ("A fault in Floorcall" in tablet.listed[0].message, night.table(1).calls.count()) == (True, 1)


def test_a_repeated_request_enters_nothing_twice():
    night, tablet = tracked()
    tablet.cut_off().says("150+4 5 > /5 /")
    for most in (1, 2, 2, 4, None, None):
        tablet.send(most, is_answered=False)
    assert ([len(hand.taps) for hand in hands(night)], Fact.objects.count()) == ([4, 1], 5)


@either_way
def test_a_side_pot_can_be_a_hands_first_tap(offline):
    night, tablet = tracked({4: 1_000, 1: 500})
    play(tablet, "3000-5 //6 /4   //6 2000-5 /1", offline)
    assert (listed(tablet), len(hands(night)), hands(night)[1].outcome.stacks[1]) == ([], 2, 1_575)


@either_way
def test_naming_a_side_pot_that_had_one_player_left_in_it_deals_no_other_hand(offline):
    night, tablet = tracked({4: 1_000})
    play(tablet, "*4 2000+5 6 > 500+5 /4 //5", offline)
    assert (listed(tablet), len(hands(night)), Dealer(night).stacks[4]) == ([], 1, 3_075)
