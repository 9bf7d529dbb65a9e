import pytest

from rules_engine.rules.offers import Offer, Offers
from tables.cage.services import purchases
from tables.desk.services import desk
from tables.floor.services import ending
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Payment
from tournaments.money.selectors import accounts
from tournaments.money.services import payments

pytestmark = pytest.mark.django_db
REBUY, ADD_ON = Payment.Kind.REBUY, Payment.Kind.ADD_ON
OFFERS = Offers(
    rebuy=Offer(chips=10_000, pool=20, limit=2, most_chips=5_000, last_level=2),
    add_on=Offer(chips=5_000, pool=10, fee=1, limit=1, after_level=4),
).model_dump(mode="json")


def test_the_casinos_110_entries():
    night = Night(rulebook="casino-weekly")
    night.add_crowd(110)
    night.do(clock.start)
    books, summary = accounts.accounts(night.event), field.summary(night.event)
    assert (summary.pool, books.fees, books.dealer_fees, len(summary.prizes)) == (1_540_000, 275_000, 165_000, 16)
    assert list(night.event.payments.order_by("pk").values_list("number", flat=True)) == list(range(1, 111))


def test_a_rebuy_has_its_stack_its_limit_and_its_window():
    night = Night.at_tables({1: 3}, offers_data=OFFERS)
    dealer, entry = Dealer(night).track(), night.at(1, 2)
    rebuy = night.on(entry, purchases.buy, REBUY)
    assert "5,000 or less" in night.refuses(rebuy, "has 10,000 chips").rule
    for _ in range(2):
        dealer.deal()
        night.refuses(rebuy, "is in a hand")
        dealer.all_in(1, 2)
        night.do(rebuy)
    dealer.deal()
    dealer.all_in(1, 2)
    night.refuses(rebuy, "them all already")
    night.catch_up(minutes=30)
    night.refuses(night.on(night.at(1, 3), purchases.buy, REBUY), "not on sale")
    assert (field.summary(night.event).pool, field.summary(night.event).chips) == (10_000, 50_000)


def test_an_add_on_is_sold_in_its_break_and_undo_reverses_it_with_a_new_row():
    night = Night.at_tables({1: 2}, offers_data=OFFERS)
    add_on = night.on(night.at(1, 1), purchases.buy, ADD_ON)
    night.refuses(add_on, "not on sale")
    night.catch_up(minutes=61)
    bought = night.do(add_on)
    assert bought.paper.endswith("/receipts/3/")
    assert night.undo(bought).ok
    assert [payment.total for payment in night.event.payments.order_by("number")] == [2_000, 2_000, 1_100, -1_100]
    assert night.at(1, 1).chips == 10_000


def test_with_no_refunds_the_money_stays_in_the_pool_until_the_event_is_cancelled():
    night = Night(rules={"money.refunds": "never"}, capacity=2, fee=500)
    first, _, waiting = night.add_many(3)
    night.do(night.on(waiting, desk.take_payment))
    assert "owed $25" in night.cancel(waiting).message
    assert "no refund" in night.cancel(first).message
    night.refuses(night.on(first, payments.refund), "stays in the event")
    assert field.summary(night.event).pool == 4_000
    night.do(ending.cancel_event)
    assert [entry.paid_in for entry in field.refunds_due(night.event)] == [2_500] * 3
    assert "Refunds due" in Visitor(night.director).page("receipts", night.code).text


def test_a_complimentary_entry_is_the_houses_money_and_nobodys_cash():
    night = Night()
    admit = night.on(night.sign_up("Sample guest"), desk.admit, paid=True, complimentary=True)
    night.refuses(admit, "who granted")
    night.do(admit, reason="The manager")
    books = accounts.accounts(night.event)
    assert (books.from_players, books.complimentary, books.prizes, accounts.by_staff(night.event)) == (
        0,
        2_000,
        2_000,
        [],
    )


def test_re_entry_can_close_before_entry():
    night = Night.at_tables({1: 3}, reentry_levels=1)
    night.catch_up(minutes=15)
    night.bust(out := night.at(1, 1))
    night.refuses(lambda change: desk.walk_in(change, out.player, paid=True), "Re-entry closed after level 1")
    night.add()


def test_a_dealer_gives_no_chips_without_a_paid_receipt():
    night = Night.at_tables({1: 2}, rules={"money.receipts": True})
    late = night.add(paid=False)
    night.refuses(night.tap(1, purchases.see_receipts, [late.pk]), "has not paid")
