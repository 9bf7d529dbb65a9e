import pytest

from tables.floor.services import ending
from tests.cash.game import CashGame
from tests.factories import Night, VenueFactory
from tests.money.cage import OFFERS, Cashier, full_cage, night_at
from tournaments.models import Payment, Role
from tournaments.money.selectors import accounts, by_method

pytestmark = pytest.mark.django_db


@pytest.fixture
def venue():
    return full_cage(keeps_shifts=False)


def held_in_cash(night):
    return sum(row["net"] for row in accounts.by_staff(night.event))


def test_a_house_that_takes_only_cash_sees_nothing_new_and_refuses_a_card():
    night = night_at(VenueFactory())
    desk = Cashier(night.venue)
    paid = desk.enters(night, "Sample A")
    pages = [desk.text(route, night.code) for route in ("desk", "night-report", "receipts", "winnings")]
    pages += [desk.text("payment", night.code, 1), desk.text("entry-sheet", night.code, paid.entry_id)]
    assert not [words for page in pages for words in ("paid_by", "By method", "in cash", "shift") if words in page]
    assert desk.rows(night, "payments")[0][-1] == "Staff"
    assert "only in cash" in desk.refused("add", night.code, name="Sample B", paid=1, paid_by="card")
    assert night.event.entries.count() == 1


@pytest.mark.parametrize("typed", ["ticket", "tab", "cheque"])
def test_a_request_cannot_name_a_method_that_brings_no_money(venue, typed):
    night = night_at(venue)
    assert "by card or by transfer" in Cashier(venue).refused("add", night.code, name="A", paid=1, paid_by=typed)


def test_each_sale_says_how_it_was_paid_and_only_cash_is_held(venue):
    night = Night.at_tables({1: 3}, venue=venue, now=None, offers_data=OFFERS, reentries=1)
    desk, (first, second, _) = Cashier(venue), night.seated()
    assert "paid $20 by card" in desk.enters(night, "Sample A", "card").answer["message"]
    said = desk.do("buy", night.code, entry=first.pk, kind="rebuy", paid_by="transfer", sure=1)["message"]
    assert f"from {first.name} by transfer" in said
    night.bust(second)
    desk.do("add", night.code, player=second.player_id, paid=1, paid_by="card")
    assert [(row[3], row[-1]) for row in desk.rows(night, "payments")[3:]] == [
        ("Entry", "Cash"),
        ("Entry", "Card"),
        ("Rebuy", "Transfer"),
        ("Re-entry", "Card"),
    ]
    assert [(row.label, row.taken) for row in by_method.totals(night.event)] == [
        ("Cash", 6_000),
        ("Card", 4_000),
        ("Transfer", 1_000),
    ]
    assert held_in_cash(night) == 6_000
    assert "Paid by card." in desk.text("payment", night.code, 4)
    assert "paid $10 by transfer for the rebuy" in desk.text("log", night.code)
    assert "Rebuy, by transfer" in desk.text("night-report", night.code)


def test_a_refund_goes_back_the_way_that_it_came_even_once_cards_are_no_longer_taken(venue):
    night, director = night_at(venue), Cashier(venue, Role.DIRECTOR)
    entry = director.enters(night, "Sample A", "card").entry
    director.do("set-up-cage", venue.code)
    night.cancel(entry)
    assert director.do("refund", night.code, entry=entry.pk)["message"] == "Give $20 back to Sample A by card."
    assert "Given back by card." in director.text("payment", night.code, 2)
    assert by_method.totals(night.event) == [("Card", 2_000, 2_000, 0)]


def test_a_payment_that_is_carried_over_keeps_its_method(venue):
    night, desk = night_at(venue), Cashier(venue)
    entry = desk.enters(night, "Sample A", "card").entry
    night.cancel(entry)
    desk.do("add", night.code, player=entry.player_id, paid=1, paid_by="transfer")
    assert list(Payment.objects.values_list("number", "method")) == [(1, "card")]


def test_a_wrong_method_is_corrected_on_the_same_receipt_and_its_void_follows(venue):
    night, desk = night_at(venue), Cashier(venue)
    paid = desk.enters(night, "Sample A")
    assert "receipt=1" in desk.text("payment", night.code, 1)
    desk.do("correct-method", night.code, receipt=1, paid_by="Card")
    assert "already says" in desk.refused("correct-method", night.code, receipt=1, paid_by="card")
    assert "no such receipt" in desk.refused("correct-method", night.code, receipt=9, paid_by="card")
    assert "receipt 0001 was paid by card, not in cash" in desk.text("night-report", night.code)
    assert held_in_cash(night) == 0
    desk.undoes(paid.answer)
    assert list(Payment.objects.order_by("pk").values_list("method", "pool")) == [("card", 2_000), ("card", -2_000)]
    assert "reversed" in desk.refused("correct-method", night.code, receipt=1, paid_by="cash")


def test_a_complimentary_entry_has_no_method(venue):
    night, desk = night_at(venue), Cashier(venue)
    guest = night.add(paid=False)
    desk.do("admit", night.code, entry=guest.pk, complimentary=1, reason="A prize", paid_by="card")
    assert by_method.totals(night.event) == []
    assert "No money" in desk.refused("correct-method", night.code, receipt=1, paid_by="card")


def test_winnings_are_paid_in_cash_or_by_transfer(venue):
    night = Night.at_tables({1: 2}, venue=venue, now=None)
    desk, (winner, loser) = Cashier(venue), night.seated()
    night.bust(loser)
    night.do(ending.finish)
    due = {"entry": winner.pk, "seen": 4_000}
    assert "only in cash or by transfer" in desk.refused("pay-out", night.code, paid_by="card", **due)
    paid = desk.do("pay-out", night.code, paid_by="transfer", **due)
    assert paid["message"] == f"Give {winner.name} $40 by transfer."
    assert (held_in_cash(night), desk.rows(night, "payouts")[1][-1]) == (4_000, "Transfer")
    desk.undoes(paid)
    desk.do("pay-out", night.code, **due)
    assert (held_in_cash(night), by_method.totals(night.event)) == (0, [])
    desk.do("correct-method", night.code, slip=3, paid_by="transfer")
    assert "Paid by transfer." in desk.text("payout", night.code, 3)


def test_a_tab_is_paid_off_by_card(venue):
    night, desk = night_at(venue, rules={"money.tabs": True}), Cashier(venue)
    entry = night.add(paid=False)
    assert "by card" in desk.do("pay-in", night.code, entry=entry.pk, seen=2_000, paid_by="card")["message"]
    assert (held_in_cash(night), by_method.totals(night.event)) == (0, [("Card", 2_000, 0, 0)])
    desk.enters(night, "Sample B")
    assert "It has taken $20 in cash and $20 by card." in desk.text("settle-up", night.code)


def test_a_cash_games_buy_in_keeps_its_method_when_its_amount_is_corrected(venue):
    game, floor = CashGame(venue=venue, now=None), Cashier(venue, Role.FLOOR)
    floor.do("cash-buy-in", game.table(1).pk, entry=game.add().pk, seat=1, amount=200, paid_by="card")
    floor.do("cash-correct", game.code, payment=game.last_payment().pk, amount=150, reason="Misread")
    assert set(Payment.objects.values_list("method", flat=True)) == {"card"}
    assert floor.page("cash-report", venue.code).context["methods"] == [("Card", 15_000, 0)]
    floor.do("correct-method", game.code, receipt=3, paid_by="transfer")
    assert "Buy-in $150 by transfer" in floor.text("cash-report", venue.code)
    floor.do("cash-correct", game.code, payment=game.last_payment().pk, amount=200, reason="It was right")
    assert floor.page("cash-report", venue.code).context["methods"] == [("Transfer", 20_000, 0)]
