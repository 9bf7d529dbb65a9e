"""Money says whose it is, and in what form."""

import csv
import io
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.prizes import deals as engine
from tables.cage.services import prize_deals
from tables.desk.services import desk
from tables.floor.services import ending
from tests.factories import Night
from tests.money.test_corrections import words
from tests.money.test_prizes import deal, plan, won
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Entry
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payouts


def exported(night, what, delimiter=",", **headers):
    response = Visitor(night.director).get(f"/money/{night.code}/export/", {"what": what}, headers=headers)
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter))


@given(
    st.lists(st.integers(1, 10**6), min_size=2, max_size=6),
    st.lists(st.integers(0, 10**6), min_size=1, max_size=2),
    st.sampled_from([1, 100, 500, 2_000]),
    st.sampled_from([engine.by_icm, engine.by_chip_count]),
)
def test_a_deal_is_in_whole_units_adds_up_and_never_favours_a_shorter_stack(stacks, prizes, unit, share):
    stacks, prizes = dict(enumerate(sorted(stacks, reverse=True))), sorted(prizes, reverse=True)
    rounded, exact = (list(share(stacks, prizes, unit=size).amounts.values()) for size in (unit, 1))
    assert (sum(rounded), rounded) == (sum(prizes), sorted(rounded, reverse=True))
    assert not any(amount % unit for amount in rounded[1:])
    assert all(abs(one - other) < 2 * unit for one, other in zip(rounded, exact, strict=True))


@pytest.mark.django_db
class TestWithAnEvent:
    @pytest.mark.parametrize("method", [prize_deals.Method.ICM, prize_deals.Method.CHIPS])
    def test_a_deal_keeps_to_the_events_rounding(self, method):
        night = Night.at_tables({1: 2}, entry_levels=0, prize_unit=500, **plan(method="fixed", fixed=(50, 30)))
        night.do(deal(night, [13_000, 7_000], method))
        assert won(night) == [(1, 4_500, 0), (2, 3_500, 0)]

    @pytest.mark.parametrize("whole_event", [False, True])
    def test_a_guest_is_owed_no_refund_and_has_not_paid(self, whole_event):
        night = Night(now=None)
        guest, payer = night.sign_up("Sample guest"), night.add("Sample payer")
        night.do(night.on(guest, desk.admit, paid=True, complimentary=True), reason="The manager")
        assert [(row["Paid"], row["Complimentary"]) for row in exported(night, "players")] == [
            ("0.00", "Yes"),
            ("20.00", ""),
        ]
        if whole_event:
            assert "1 refund to make" in night.do(ending.cancel_event).message
        else:
            assert ["owed" in night.cancel(one).message for one in (guest, payer)] == [False, True]
        assert [(one.name, one.refund) for one in field.refunds_due(night.event)] == [("Sample payer", 2_000)]
        books = accounts.accounts(night.event)
        assert (books.refunds_due, books.back_to_house, books.money_out) == (2_000, 2_000, books.money_in)
        staff = Visitor(night.director)
        assert "Refund" not in words(staff.page("desk-find", night.code, q="guest"))
        assert "Refund $20" in words(staff.page("desk-find", night.code, q="payer"))

    def test_a_seat_is_shown_and_counted_as_a_seat(self):
        night = Night.at_tables({1: 3}, entry_levels=0, now=None, **plan(method="seats", seat_value=50))
        winner, second = night.at(1, 1), night.at(1, 2)
        night.bust(night.at(1, 3))
        assert "1st A seat 2nd $10" in words(Visitor().page("terms", night.code))
        night.bust(second)
        staff = Visitor(night.director)
        assert "$10 is still to be handed over. 1 seat is still to be given." in words(
            staff.page("winnings", night.code)
        )
        assert night.do(night.on(winner, payouts.pay_out, 5_000)).message == "Give Player 1 a seat worth $50."
        night.do(night.on(second, payouts.pay_out, 1_000))
        assert [(row["out"], row["net"]) for row in accounts.by_staff(night.event)] == [(1_000, 5_000)]
        assert "Prizes in money $10 Seats in another event $50" in words(staff.page("night-report", night.code))
        assert "A seat, worth $50 Total in money $0" in words(staff.page("payout", night.code, 1))
        for what in ("results", "payouts"):
            rows = [(row["Prize"], row["Other prize"]) for row in exported(night, what)]
            assert rows[:2] == [("0.00", "A seat worth $50"), ("10.00", "")]
        for page in ("public-results", "lobby"):
            assert "Player 1 A seat" in words(Visitor().page(page, night.code))
        staff.do("reorder", night.code, entry=second.pk, shift="later", seen=2)
        assert "Was paid a seat worth $50 before" in words(staff.page("winnings", night.code))
        said = night.do(night.on(winner, payouts.pay_out, -4_000)).message
        assert said == "Give Player 1 $10. Take a seat worth $50 back from Player 1."

    @pytest.mark.parametrize("at_the_desk", [False, True])
    def test_somebody_who_cancels_and_registers_again_is_neither_owed_nor_owing(self, at_the_desk):
        night = Night()
        first = night.sign_up("Sample waverer")
        paid = night.do(night.on(first, desk.take_payment))
        night.cancel(first)
        if at_the_desk:
            assert "nothing to pay" in night.do(lambda change: desk.walk_in(change, first.player, paid=True)).rule
        else:
            night.sign_up("Sample waverer")
        again = Entry.objects.get(status="active")
        assert (again.paid, again.receipt, night.event.payments.count()) == (True, 1, 1)
        assert (list(field.refunds_due(night.event)), field.summary(night.event).pool) == ([], 2_000)
        assert night.undo(paid).ok
        assert list(Entry.objects.values_list("paid", "paid_in")) == [(False, 0), (False, 0)]

    def test_a_payment_follows_somebody_who_came_back_as_a_second_record(self):
        night = Night(now=None)
        night.cancel(first := night.add("Sample waverer"))
        again = night.sign_up("Sample waverer again")
        merged = Visitor(night.director).do(
            "merge-player", night.venue.code, first.player_id, duplicate=again.player_id
        )
        assert "Receipt 0001 now counts" in merged["message"]
        assert (Entry.objects.get(pk=again.pk).paid, list(field.refunds_due(night.event))) == (True, [])

    def test_money_that_the_house_kept_does_not_count_again(self):
        night = Night(rules={"money.refunds": "never"})
        night.cancel(first := night.add())
        night.do(lambda change: desk.walk_in(change, first.player, paid=True))
        assert field.summary(night.event).pool == 4_000

    @pytest.mark.parametrize(
        ("language", "delimiter", "paid"),
        [
            ("de-DE,de;q=0.9,en;q=0.8", ";", "20,00"),
            ("en-ZA", ";", "20,00"),
            ("en-GB", ",", "20.00"),
            ("*", ",", "20.00"),
        ],
    )
    def test_csv_follows_the_readers_decimal_mark(self, language, delimiter, paid):
        night = Night(now=None)
        night.add()
        assert exported(night, "players", delimiter, accept_language=language)[0]["Paid"] == paid


@pytest.mark.django_db
def test_a_satellites_slip_from_before_seats_were_told_apart_is_upgraded_to_a_seat():
    night = Night.at_tables({1: 3}, entry_levels=0, **plan(method="seats", seat_value=50))
    for seat in (3, 2):
        night.bust(night.at(1, seat))
    for row in winnings.due(night.event):
        night.do(night.on(row.result.entry, payouts.pay_out, row.total))
    night.event.payouts_made.update(seat=0)
    migration = import_module("tournaments.migrations.0002_corrections")
    migration.tell_seats_from_money(apps, connection.schema_editor())
    assert [(row.is_settled, row.paid) for row in winnings.due(night.event)] == [(True, 0), (True, 1_000)]
