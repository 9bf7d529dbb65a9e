"""Settling up: the transfers, the kitty, and what Winnings, the report and the phones say of them."""

import pytest

from rules_engine.prizes.prize_plan import PrizePlan
from tables.cage.selectors import exported
from tables.cage.services import purchases
from tables.floor.services import ending
from tables.history.services import undo
from tests.factories import Night, StaffFactory
from tests.money.tab_night import TabNight, words
from tests.web import Visitor
from tournaments.core.change import change_venue
from tournaments.entries.selectors import field
from tournaments.models import Action, Payment
from tournaments.money.selectors import accounts, debts, winnings
from tournaments.money.services import payments, payouts, settling
from tournaments.players.services import records
from tournaments.results.services import result_corrections

pytestmark = pytest.mark.django_db
KITTY = "the kitty"


def paying(*prizes, **plan):
    return {"prize_plan_data": PrizePlan(method="fixed", fixed=prizes, **plan).model_dump(mode="json")}


def five(**terms):
    """$100 in the pool: Player 1 is up $40, Player 2 up $20, and the others down $20."""
    return TabNight(5, **paying(60, 40) | terms)


def sees(night, route, *args):
    return words(Visitor(night.director).page(route, night.code, *args).text)


def swap(night, one, other):
    placed = dict(night.event.entries.values_list("pk", "place"))
    placed[one.pk], placed[other.pk] = placed[other.pk], placed[one.pk]
    night.do(lambda change: result_corrections.correct(change, placed, {}, []), reason="Sample")


def test_ticking_and_unticking_in_any_order_moves_no_other_transfer():
    night = five().play_out()
    assert night.to_make() == [
        ("Player 4", "Player 1", 2_000),
        ("Player 5", "Player 1", 2_000),
        ("Player 3", "Player 2", 2_000),
    ]
    listed = [line[:3] for line in night.plan.lines]
    for index in (2, 0, 0, 1, 0, 2, 2):
        line = night.plan.lines[index]
        said = (night.untick if line.made else night.tick)(line)
        assert [line[:3] for line in night.plan.lines] == listed
    assert said.message == "Player 3 paid Player 2 $20. Everybody has settled up."
    assert "Everybody has settled up" in sees(night, "settle-up")


def test_a_tick_acts_once_and_only_on_what_it_saw():
    night = five(now=None)
    first, *_, last = night.players
    host, seen = Visitor(night.director), {"payer": last.pk, "payee": first.pk, "cents": 2_000}
    assert "not over" in host.refused("tick-transfer", night.code, **seen)
    night.play_out()
    assert "have changed" in host.refused("tick-transfer", night.code, **seen | {"cents": 1_999})
    assert host.do("tick-transfer", night.code, key="k" * 32, **seen)["undo"]
    host.do("tick-transfer", night.code, key="k" * 32, **seen)
    assert "already been ticked" in host.refused("tick-transfer", night.code, **seen)
    assert night.event.transfers.count() == 1
    assert "Player 5 paid Player 1 $20" in sees(night, "log")


def test_cash_goes_into_the_kitty_whole_or_in_part_and_can_be_put_back():
    night = five(now=None)
    host, entry = Visitor(night.director, can_confirm=True), night.players[4]
    pay = {"entry": entry.pk, "seen": 2_000}
    assert "amount of money" in host.refused("pay-in", night.code, amount="ten", **pay)
    assert "how much" in host.refused("pay-in", night.code, amount="0", **pay)
    assert "would owe them $180" in host.refused("pay-in", night.code, amount="200", **pay)
    assert "$12.50 is left" in host.do("pay-in", night.code, amount="7.50", **pay)["message"]
    assert "now has $12.50 to pay" in host.refused("pay-in", night.code, **pay)
    rest = night.pay_in(entry)
    assert "Nothing to pay" in sees(night, "tab-sheet", entry.pk)
    assert night.undo(rest).ok
    assert field.summary(night.event).pool == 10_000
    assert [(row["taken"], row["net"]) for row in accounts.by_staff(night.event)] == [(750, 750)]
    night.play_out()
    assert {(KITTY, 750), ("Player 5", 1_250)} < {(payer, cents) for payer, _, cents in night.to_make()}


def test_everybody_can_settle_with_the_kitty_which_keeps_the_fees():
    night = five(fee=100).play_out()
    night.do(lambda change: settling.choose_way(change, by_kitty=True))
    losers = [(f"Player {number}", KITTY, 2_100) for number in (3, 4, 5)]
    assert night.to_make() == [*losers, (KITTY, "Player 1", 3_900), (KITTY, "Player 2", 1_900)]
    night.pay_in(night.players[2])
    assert [bool(line.made) for line in night.plan.lines] == [True, False, False, False, False]
    night.tick_all()
    assert sum(row["net"] for row in accounts.by_staff(night.event)) == 500


@pytest.mark.parametrize("by_kitty", [False, True])
def test_the_kittys_holder_pays_its_guarantee_and_hands_on_its_cash(by_kitty):
    night = TabNight(3, **paying(100))
    first, second, host = night.players
    night.pay_in(second)
    night.do(lambda change: settling.give_kitty(change, host))
    night.do(lambda change: settling.choose_way(change, by_kitty=by_kitty))
    night.play_out()
    assert night.to_make() == [(KITTY if by_kitty else "Player 3", "Player 1", 8_000)]
    assert "Pay Player 1 $80" in night.phone(host)
    assert "pays you $80" in night.phone(first)
    night.tick_all()
    assert [debts.unsettled(entry.player) for entry in night.players] == [[], [], []]
    assert sum(row["net"] for row in accounts.by_staff(night.event)) == -4_000


def test_what_was_paid_stays_paid_through_a_correction():
    night = five().play_out()
    first, *_, last = night.players
    night.tick(night.plan.lines[1])
    swap(night, first, last)
    assert [line.cents for line in night.plan.earlier] == [2_000]
    assert (night.books.left(first.pk), night.books.left(last.pk)) == (-4_000, 6_000)
    night.tick_all()
    assert not any(account.left for account in night.books.accounts.values())


def test_a_reopened_event_keeps_its_ticks():
    night = five().play_out()
    night.tick(night.plan.lines[0])
    before = night.plan
    night.do(lambda change: undo.undo(change, night.logged(Action.FINISHED)[0].pk))
    assert (night.plan.lines, night.books.to_pay_in(night.players[0].pk)) == ((), 2_000)
    night.do(ending.finish)
    assert night.plan == before


def test_a_prize_is_paid_once_by_slip_or_by_transfer():
    night = five().play_out()
    first, second, *_ = night.players
    assert [due.cash for due in winnings.due(night.event)] == [4_000, 2_000]
    night.tick(night.plan.lines[0])
    night.refuses(night.on(first, payouts.pay_out, 4_000), "is now due $20")
    night.do(night.on(first, payouts.pay_out, 2_000))
    assert {payee for _, payee, _ in night.to_make()} == {KITTY, "Player 2"}
    night.tick_all()
    for entry in (first, second):
        night.refuses(night.on(entry, payouts.pay_out, 2_000), "Nothing is due")
    assert sees(night, "winnings").count("Settled up") == 2


def test_a_slip_for_somebody_whom_players_are_to_pay_is_asked_about():
    night = five().play_out()
    slip = night.on(night.players[0], payouts.pay_out, 4_000)
    night.refuses(slip, "other players pay Player 1", sure=False, can_confirm=True)
    night.do(lambda change: settling.choose_way(change, by_kitty=True))
    night.do(slip, sure=False, can_confirm=True)


def test_a_seat_is_given_under_winnings_and_its_value_goes_to_the_kitty():
    night = TabNight(3, prize_plan_data=PrizePlan(method="seats", seat_value=50).model_dump(mode="json")).play_out()
    assert [cents for _, payee, cents in night.to_make() if payee == KITTY] == [2_000, 1_000, 2_000]
    night.tick_all()
    assert [due.to_give for due in winnings.due(night.event)] == ["a seat worth $50", ""]


def test_a_cancelled_event_gives_back_only_the_cash():
    night = five()
    night.pay_in(night.players[1], 500)
    assert night.do(ending.cancel_event, reason="Sample").message.endswith("Settle up lists what goes back.")
    assert night.to_make() == [(KITTY, "Player 2", 500)]
    assert "$" not in night.phone(night.players[0])
    assert "Entry, on the tab, not owed" in sees(night, "receipts")
    books = accounts.accounts(night.event)
    assert (books.money_in, books.money_out, accounts.by_kind(night.event)) == (0, 0, [])


def test_merged_players_have_one_net_and_a_debt_holds_up_an_erasure():
    night = five().play_out()
    first, _, third, fourth, _ = night.players
    night.tick(night.plan.lines[0])
    assert debts.unsettled(third.player) == ["owes $20 from Sample night of 05 Mar 2027"]
    assert debts.unsettled(fourth.player) == []
    assert change_venue(night.ask(), night.venue.pk, lambda c: records.merge(c, fourth.player, first.player)).ok
    assert [account.net for account in night.books.accounts.values()] == [2_000, 2_000, -2_000, -2_000]
    assert len(night.to_make()) == 2


def test_a_phone_says_why_a_prize_has_cleared_its_tab():
    night = five()
    for out in reversed(night.players[1:]):
        night.bust(out)
    assert "Your tab $0 $20 has gone on it, and you have won $40. There is nothing" in night.phone(night.players[1])


def test_a_phone_shows_its_own_tab_and_nobody_elses():
    night = five()
    first, _, third, *_ = night.players
    night.do(night.on(third, purchases.buy, Payment.Kind.REBUY))
    night.pay_in(third, 2_000)
    assert "Your tab $20 $40 has gone on it" in night.phone(third)
    night.play_out()
    assert "You are down $40" in night.phone(third)
    [line] = [line for line in night.plan.lines if line.payer == third.pk]
    payee = night.books.name(line.payee)
    assert f"Pay {payee} $20" in night.phone(third)
    assert "Player 4" not in night.phone(third)
    night.tick(line)
    assert f"✓ You paid {payee} $20" in night.phone(third)
    assert "You are up $60" in night.phone(first)


def test_the_report_and_the_exports_tell_tabs_from_cash():
    night = five()
    night.do(night.on(night.players[0], purchases.buy, Payment.Kind.REBUY, paid=True))
    night.play_out().tick(night.plan.lines[0])
    report = sees(night, "night-report")
    assert "less what went back $20 From players, on tabs $100" in report
    assert "has yet to pay" in report
    header, rows = exported.payments(night.event)
    assert (header[-1], [row[-1] for row in rows]) == ("On a tab", ["Yes"] * 5 + [""])
    assert [row[3] for row in exported.nets(night.event)[1]] == [40, 20, -20, -20, -20]
    assert [row[-1] for row in exported.transfers(night.event)[1]].count("Yes") == 1


def test_the_floor_can_give_a_free_entry_and_void_a_tab_after_the_finish():
    night = five()
    last = night.players[-1]
    assert "Admit them free" in sees(night, "entry-sheet", last.pk)
    night.play_out()
    assert "Settle up" in sees(night, "floor")
    assert "Void the payment" in sees(night, "entry-sheet", last.pk)
    night.do(night.on(last, payments.refund), overrule=True, reason="Sample")
    assert night.books.left(last.pk) == 0
    assert "Not paid, and not on a tab: Player 5" in sees(night, "settle-up")


def test_a_house_with_no_tabs_sees_none_of_it():
    night = Night.playing(3, now=None)
    for route in ("winnings", "receipts", "night-report", "desk"):
        assert not {"tab", "tabs", "kitty", "settle", "nets"} & set(sees(night, route).lower().split())
    clerk = Visitor(StaffFactory(venue=night.venue, role="desk"))
    assert "no tabs" in clerk.refused("pay-in", night.code, entry=night.seated()[0].pk, seen=0)


def test_what_is_on_tabs_includes_the_tab_of_the_kittys_holder():
    night = five()
    night.do(lambda change: settling.give_kitty(change, night.players[0]))
    night.pay_in(night.players[1])
    assert "$80 is on tabs." in sees(night, "settle-up")
