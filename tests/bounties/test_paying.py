import pytest

from tables.cage.services import prize_deals
from tables.floor.services import busts
from tests.bounties.hunts import AT_ONCE, drawn, hunt, knock_out
from tests.money.tab_night import TabNight, words
from tests.web import Visitor
from tournaments.money.selectors import winnings
from tournaments.money.services import payouts
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db


def still_due(night):
    return {due.result.entry: due.total for due in winnings.due(night.event) if not due.is_settled}


def test_a_flat_bounty_is_paid_on_a_numbered_slip_during_play_and_not_again_with_the_prize():
    night, (a, b, c) = hunt(3, {}, now=None)
    desk = Visitor(night.director)
    knock_out(night, c, a)
    assert "Pay $50 in bounties" in desk.page("entry-sheet", night.code, a.pk).text
    assert "$50 is still to be handed over" in desk.page("winnings", night.code).text
    for _ in range(2):
        assert (
            desk.do("pay-out", night.code, key="samplekey" * 2, entry=a.pk, seen=5_000)["message"]
            == "Give Player 1 $50."
        )
    assert "Nothing is due" in desk.refused("pay-out", night.code, entry=a.pk, seen=5_000)
    assert "Player 1 During play Bounties $50 Total $50" in words(desk.page("payout", night.code, 1).text)
    knock_out(night, b, a)
    assert still_due(night) == {a: 6_000 + 10_000}
    page = words(desk.page("winnings", night.code).text)
    assert "$50 has been paid." in page
    assert "changed" not in page


def test_a_slip_for_a_bust_that_is_then_undone_is_taken_back_or_set_against_the_next():
    night, (a, b, c, d) = hunt(4, AT_ONCE)
    bust = knock_out(night, d, a)
    cents = drawn(night)[d.pk]
    night.do(night.on(a, payouts.pay_out, cents))
    assert f"Player 1 has been paid ${cents // 100} too much" in night.undo(bust).rule
    assert still_due(night) == {a: -cents}
    night.refuses(night.on(a, payouts.pay_out, -cents), "has been paid too much", sure=False)
    knock_out(night, c, a)
    knock_out(night, b, a)
    assert still_due(night) == {a: sum(drawn(night).values()) - cents}


def test_a_share_of_a_deal_waits_while_the_bounties_are_paid():
    night, (a, b, c) = hunt(3, {"kind": "progressive"})
    knock_out(night, c, a)
    terms = prize_deals.Terms(prize_deals.Method.CHIPS, {a.pk: 20_000, b.pk: 10_000}, {}, 1_000)
    night.do(lambda change: prize_deals.make(change, terms, fingerprint(prize_deals.work_out(change.event, terms))))
    night.do(night.on(a, payouts.pay_out, 2_500))
    assert list(night.event.payouts_made.values_list("prize", "bounties")) == [(0, 2_500)]
    night.refuses(night.on(a, payouts.pay_out, still_due(night)[a]), "still in play")


def test_on_a_tab_a_bounty_is_set_against_what_is_owed():
    night = TabNight(3, bounty=500)
    a, _, c = night.players
    night.do(night.tap(1, busts.bust, {c.pk: None}, [a.pk]))
    assert (still_due(night), night.books.accounts[a.pk].won) == ({}, 500)
