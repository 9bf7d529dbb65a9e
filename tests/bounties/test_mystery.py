from datetime import timedelta

import pytest

from tables.bounties.services import knockouts
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending
from tables.history.selectors import log
from tables.history.services import undo
from tests.bounties.hunts import AT_ONCE, choose, drawn, hunt, knock_out, left, won
from tournaments.bounties.selectors import mystery
from tournaments.bounties.services import terms
from tournaments.events.services import clock, schedule
from tournaments.models import Action

pytestmark = pytest.mark.django_db
TOP_THREE = {"kind": "mystery", "envelopes": [{"amount": 150}, {"amount": 70}]}
DRUM = AT_ONCE | {"drawn_by": "drum", "envelopes": [{"amount": 100}, {"amount": 60}, {"amount": 30}]}


def said(night, action):
    return [log.words(one) for one in night.logged(action)]


def test_they_start_at_the_money_and_the_winner_takes_the_last():
    night, (a, b, c, d, e) = hunt(5, TOP_THREE, qualifiers=3)
    assert knock_out(night, e, a).message == "Player 5 is out."
    assert left(night) is None
    knock_out(night, d, a)
    assert (left(night), won(night, a)) == ([15_000, 7_000, 3_000], [0])
    assert said(night, Action.ENVELOPES_CUT) == ["Mystery bounties began: $250 was cut into 3 envelopes"]
    message = knock_out(night, c, b).message
    [cents] = drawn(night).values()
    assert message == f"Player 3 is out. Player 2 draws ${cents // 100}."
    knock_out(night, b, a)
    assert won(night, a, b, c) == [25_000 - cents, cents, 0]


def test_an_undone_bust_puts_its_envelope_back_and_the_log_says_so():
    night, (a, b, _, _) = hunt(4, AT_ONCE)
    before, bust = left(night), knock_out(night, b, a)
    cents = drawn(night)[b.pk]
    night.refuses(lambda c: undo.undo(c, night.logged(Action.ENVELOPE_DRAWN)[0].pk), "cannot be undone")
    assert night.undo(bust).ok
    assert (left(night), drawn(night), won(night, a)) == (before, {}, [0])
    assert said(night, Action.ENVELOPE_RETURNED) == [
        f"The envelope of ${cents // 100} that was drawn for Player 2 had been seen, and went back among the others"
    ]


def test_undoing_the_bubble_takes_the_cut_back_until_it_is_in_use():
    night, (a, _, c, d, e) = hunt(5, TOP_THREE, qualifiers=4)
    assert night.undo(knock_out(night, e, a)).ok
    assert left(night) is None
    bubble = knock_out(night, e, a)
    knock_out(night, d, c)
    assert night.undo(bubble).ok
    assert (len(left(night)), sum(left(night)) + drawn(night)[d.pk]) == (4, 25_000)


def test_a_comeback_returns_the_envelope_and_its_undo_gives_the_same_one_again():
    night, (a, b, *_) = hunt(8, AT_ONCE | {"envelopes": [{"amount": amount} for amount in range(40, 47)]})
    knock_out(night, b, a)
    had = drawn(night)
    back = night.do(night.on(b, comebacks.reinstate, 5_000), reason="Sample")
    assert (len(left(night)), drawn(night)) == (8, {})
    assert night.undo(back).ok
    assert drawn(night) == had


def test_a_bust_with_nobody_named_draws_once_it_is_credited_and_a_correction_moves_that_envelope():
    night, (a, b, c, _) = hunt(4, AT_ONCE)
    assert "the floor credits it" in knock_out(night, b).message
    assert len(left(night)) == 4
    assert "Player 1 draws" in night.do(night.on(b, knockouts.credit, [a])).message
    cents = drawn(night)[b.pk]
    night.do(night.on(b, knockouts.credit, [c]))
    assert won(night, a, c) == [0, cents]


def test_the_cut_waits_for_its_level_and_for_entry_to_close_and_follows_a_late_payment():
    night, (a, b, _) = hunt(3, AT_ONCE | {"level": 2}, entry_levels=4)
    night.catch_up(minutes=night.event.structure.stages[0].minutes + 1)
    late = night.add(paid=False)
    assert mystery.have_reached_their_start(night.event)
    assert left(night) is None
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    assert (sum(left(night)), len(left(night))) == (15_000, 4)
    knock_out(night, b, a)
    night.do(night.on(late, desk.take_payment))
    assert (sum(left(night)) + drawn(night)[b.pk], len(left(night))) == (20_000, 3)


def test_an_entry_after_the_cut_brings_its_own_envelope_and_the_log_says_what_to_put_in_the_drum():
    night, (a, b, *_) = hunt(4, DRUM)
    knock_out(night, b, a)
    night.do(lambda change: schedule.override_entry(change, is_open=True), overrule=True, reason="Sample")
    night.add()
    assert left(night) == [10_000, 6_000, 5_000, 3_000, 1_000]
    assert said(night, Action.ENVELOPES_CUT)[-1].endswith("$250 in 5 envelopes. Put in: $50")


def test_the_clock_alone_starts_them_and_a_late_bust_from_before_wins_nothing():
    night, (a, b, _, _) = hunt(4, AT_ONCE | {"level": 2})
    assert left(night) is None
    made_at = night.now + timedelta(minutes=1)
    night.catch_up(minutes=night.event.structure.stages[0].minutes + 1)
    assert len(left(night)) == 4
    knock_out(night, b, a, made_at=made_at, is_late=True)
    assert (drawn(night), len(left(night)), sum(left(night))) == ({}, 3, 20_000)


def test_a_late_bust_that_was_the_real_bubble_passes_its_envelope_to_the_next():
    night, (a, b, _, d, e) = hunt(5, TOP_THREE, qualifiers=4)
    made_at = night.now
    night.wait(minutes=2)
    knock_out(night, e, a)
    knock_out(night, d, b, made_at=made_at, is_late=True, is_reported=True)
    assert (list(drawn(night)), won(night, b)) == ([e.pk], [0])


def test_the_cut_waits_for_the_end_of_a_hand_for_hand():
    night, (a, _, _, d, e) = hunt(5, TOP_THREE, qualifiers=4)
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    night.do(night.tap(1, busts.bust, {d.pk: 500, e.pk: 900}, [a.pk]))
    if night.event.hand_for_hand:
        night.do(clock.end_hand_for_hand)
    assert (len(left(night)), drawn(night)) == (3, {})


def test_a_real_drums_envelope_is_typed_in_once_and_can_be_typed_again_after_an_undo():
    night, (a, b, c, _) = hunt(4, DRUM)
    assert "the desk enters what is drawn" in knock_out(night, b, a).message
    night.refuses(night.on(c, knockouts.type_in, 6_000), "No envelope is waiting")
    night.refuses(night.on(b, knockouts.type_in, 5_000), "No envelope of $50 is left")
    typed = night.do(night.on(b, knockouts.type_in, 6_000))
    night.refuses(night.on(b, knockouts.type_in, 3_000), "entered already, as $60")
    night.refuses(lambda change: terms.set_kind(change, "flat"), "An envelope has been drawn")
    assert (typed.message, left(night)) == ("Player 1 draws $60.", [10_000, 3_000, 1_000])
    assert night.undo(typed).ok
    assert mystery.to_type_in(night.event) == [b]
    choose(night, **DRUM | {"drawn_by": "software"})
    assert list(drawn(night)) == [b.pk]


def test_an_envelope_can_be_typed_in_after_the_finish():
    night, (a, b, c, d) = hunt(4, DRUM)
    for out, by in ((d, b), (c, a), (b, a)):
        knock_out(night, out, by)
    assert won(night, a, b) == [15_000, 5_000]
    night.do(night.on(d, knockouts.type_in, 10_000))
    assert (won(night, a, b), mystery.to_type_in(night.event)) == ([10_000, 10_000], [])


@pytest.mark.parametrize("chosen", [AT_ONCE, AT_ONCE | {"level": 9}])
def test_several_who_are_left_at_the_end_share_what_has_not_been_drawn(chosen):
    night, (a, b, c) = hunt(3, chosen)
    knock_out(night, c, b)
    cents = drawn(night).get(c.pk, 0)
    night.do(lambda change: ending.finish_by_chips(change, {a.pk: 9, b.pk: 1}), overrule=True, reason="Sample")
    assert won(night, a, b) == [(15_000 - cents) // 2, (15_000 - cents) // 2 + cents]
