from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from rules_engine.prizes import places
from rules_engine.rules.penalties import Kind, Penalty
from tables.bounties.services import knockouts
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending, penalties
from tests.bounties.hunts import choose, heads, hunt, knock_out, won
from tests.dealer import Dealer
from tournaments.bounties.services import terms
from tournaments.results.services import results

pytestmark = pytest.mark.django_db
PROGRESSIVE = {"kind": "progressive"}


def test_the_worked_example_through_to_the_winner_who_takes_their_own():
    night, (a, b, c, d) = hunt(4, PROGRESSIVE)
    assert knock_out(night, b, a).message == "Player 2 is out. Player 1 wins $25 and now carries $75."
    assert "Player 4 wins $18.75 and now carries $68.75." in knock_out(night, a, c, d).message
    assert (won(night, a, c, d), heads(night, c, d)) == ([2_500, 1_875, 1_875], [6_875, 6_875])
    knock_out(night, d, c)
    assert won(night, a, b, c, d) == [2_500, 0, 15_625, 1_875]


def test_a_tracked_hand_that_puts_two_out_credits_both():
    night, (a, _, _, d) = hunt(4, PROGRESSIVE | {"percent_carried": 40})
    dealer = Dealer(night).track(button=4)
    dealer.deal()
    dealer.all_in(1, 2, 3)
    assert dealer.confirm().message.endswith("Player 1 wins $60 and now carries $90.")
    assert heads(night, a, d) == [9_000, 5_000]


def test_odd_cents_go_from_the_buttons_left_even_when_the_floor_credits_it_later():
    night, (a, b, c, d, e) = hunt(5, {}, bounty=501)
    night.set_button(1, 2)
    knock_out(night, e, a, c)
    assert won(night, a, c) == [250, 251]
    knock_out(night, d)
    night.set_button(1, 3)
    night.do(night.on(d, knockouts.credit, [a, b, c]))
    night.do(night.on(e, knockouts.credit, [b, a]))
    assert won(night, a, b, c) == [167 + 251, 167 + 250, 167]


def test_a_stored_knockout_keeps_its_odd_cent_with_the_earlier_entry():
    night, (a, b, c) = hunt(3, {}, bounty=501)
    night.set_button(1, 1)
    knock_out(night, c, a, b)
    migration = import_module("tournaments.migrations.0016_knockout_order")
    migration.order_by_entry(apps, connection.schema_editor())
    assert won(night, a, b) == [251, 250]


def test_a_corrected_knockout_follows_down_the_chain_and_a_reordering_changes_nothing():
    night, (a, b, c, d) = hunt(4, PROGRESSIVE)
    knock_out(night, b, a)
    knock_out(night, a, c)
    night.do(night.on(b, results.reorder, places.Shift.LATER, 4))
    assert (won(night, a, c), heads(night, c)) == ([2_500, 3_750], [8_750])
    night.do(night.on(b, knockouts.credit, [d]))
    assert (won(night, a, c, d), heads(night, c, d)) == ([0, 2_500, 2_500], [7_500, 7_500])


def test_a_late_bust_is_credited_to_somebody_who_has_gone_out_since():
    night, (a, b, c, _) = hunt(4, PROGRESSIVE)
    made_at = night.now
    night.wait(minutes=2)
    knock_out(night, a, c)
    assert knock_out(night, b, a, made_at=made_at, is_late=True).message == "Player 2 is out. Player 1 wins $25."
    assert (won(night, a, c), heads(night, c)) == ([2_500, 3_750], [8_750])


def test_a_player_who_is_put_back_has_their_head_again_and_a_reentry_has_a_new_one():
    night, (a, b, c, _) = hunt(4, PROGRESSIVE, entry_levels=3, reentries=None)
    knock_out(night, b, a)
    knock_out(night, a, c)
    back = night.do(night.on(a, comebacks.reinstate, 5_000), reason="Sample")
    assert (won(night, a, c), heads(night, a, c)) == ([2_500, 0], [7_500, 5_000])
    assert night.undo(back).ok
    night.do(lambda change: desk.walk_in(change, a.player, paid=True))
    assert heads(night, a, c, night.event.entries.latest("pk")) == [0, 8_750, 5_000]


def test_those_left_at_a_count_keep_their_heads_and_first_place_takes_what_nobody_won():
    night, (a, b, c, d, e) = hunt(5, PROGRESSIVE)
    knock_out(night, e, d)
    knock_out(night, c, b)
    night.do(night.on(d, penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), ""))
    night.do(lambda change: ending.finish_by_chips(change, {a.pk: 9, b.pk: 1}), overrule=True, reason="Sample")
    assert won(night, a, b, c, d, e) == [15_000, 10_000, 0, 0, 0]


def test_changing_the_kind_after_a_knockout_asks_first():
    night, (a, b, _) = hunt(3, {})
    night.do(night.tap(1, busts.bust, {b.pk: None}, [a.pk]))
    night.refuses(lambda change: terms.set_kind(change, "progressive"), "worked out again", sure=False)
    choose(night, **PROGRESSIVE)
    assert won(night, a) == [2_500]
