import pytest

from tables.desk.services import desk
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.models import Payment
from tournaments.money.services import payments

pytestmark = pytest.mark.django_db


def test_the_buy_in_goes_to_the_pool_and_the_fee_does_not():
    night = Night(fee=500)
    ann = night.sign_up("Sample Ann")
    assert night.do(night.on(ann, desk.take_payment)).message == "Sample Ann has paid $25."
    assert field.summary(night.event).pool == 2_000
    night.refuses(night.on(ann, desk.take_payment), "already paid")


def test_a_refund_is_a_second_row_and_happens_once():
    night = Night(fee=500)
    entry = night.add()
    night.do(night.on(entry, payments.refund))
    night.refuses(night.on(entry, payments.refund), "no payment to give back")
    night.do(night.on(entry, desk.take_payment))
    rows = Payment.objects.order_by("pk").values_list("pool", "fee")
    assert list(rows) == [(2_000, 500), (-2_000, -500), (2_000, 500)]


def test_a_free_event_takes_no_money():
    night = Night(buy_in=0)
    night.refuses(night.on(night.add(), desk.take_payment), "free")


def test_a_cancelled_entry_cannot_pay():
    night = Night()
    ann = night.sign_up("Sample Ann")
    night.cancel(ann)
    night.refuses(night.on(ann, desk.take_payment), "nothing to pay")


def test_the_whole_field_is_marked_paid_only_as_it_was_seen():
    night = Night()
    for letter in "ABC":
        night.sign_up(f"Sample {letter}")
    night.draw()
    night.refuses(lambda change: desk.mark_field_paid(change, 2), "3 players have not paid now")
    marked = night.do(lambda change: desk.mark_field_paid(change, 3))
    assert field.summary(night.event).pool == 6_000
    assert night.undo(marked).ok
    assert field.summary(night.event).pool == 0


def test_money_in_the_prizes_cannot_be_refunded():
    night = Night.at_tables({1: 2}, entry_levels=0)
    loser = night.at(1, 1)
    night.bust(loser)
    night.refuses(night.on(loser, payments.refund), "in the prizes")
