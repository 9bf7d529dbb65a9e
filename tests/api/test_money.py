"""Payments, payouts and reports through the API, which agree with the pages to the cent."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules_engine.rules.offers import Offer, Offers
from tables.cage.screens.report import report_page
from tables.cage.screens.winnings import winnings_page
from tables.cash.screens import report as cash_page
from tables.cash.services import buy_ins
from tables.floor.services import ending
from tests.api.program import Program
from tests.cash.game import CashGame
from tests.factories import Night, VenueFactory
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.models import Role
from tournaments.shifts import selectors as drawers
from tournaments.shifts.services import shifts

pytestmark = pytest.mark.django_db
PRICE = {"buy_in": 40_01, "fee": 4_03, "dealer_fee": 1_07, "bounty": 5_00}
TOTAL = sum(PRICE.values())
OFFERS = Offers(rebuy=Offer(chips=5_000, pool=20, fee=2, limit=1, last_level=4))


class Till(Program):
    """A token for one event. Paths are under that event's."""

    def __init__(self, night, role=Role.DESK):
        super().__init__(night.venue, role=role, name="Sample till")
        self.event = f"/events/{night.code}"

    def get(self, path, headers=None, **query):
        return super().get(self.event + path, headers, **query)

    def send(self, path, method="post", key=None, **body):
        return super().send(self.event + path, method, key, **body)

    def enter(self, **more):
        return f"/entries/{self.do('/entries', name='Sample guest', **more)['id']}"


def house(**options):
    venue = VenueFactory(takes_cards=True, takes_transfers=True, keeps_shifts=True)
    return Night(now=None, venue=venue, **PRICE | options)


def start(night):
    night.draw()
    night.do(clock.start)


def test_a_payment_is_taken_once_and_has_a_receipt():
    elsewhere = house().add().payments.get()
    till = Till(house())
    entry = till.enter(check_in=False)
    paid = till.do(f"{entry}/payments", key="1", paid_by="card")
    wanted = {"number": 1, "kind": "entry", "method": "card", "total": TOTAL, "pool": 40_01, "by": "Sample till"}
    assert {name: paid[name] for name in wanted} == wanted
    assert till.do(f"{entry}/payments", key="1", paid_by="card") == till.read(f"/payments/{paid['id']}") == paid
    assert till.refused(f"{entry}/payments")["code"] == "already_paid"
    assert (till.read(entry)["checked_in"], till.get(f"/payments/{elsewhere.pk}").status_code) == (False, 404)


def test_what_the_house_does_not_take_is_refused_and_leaves_no_entry():
    till = Till(night := Night(now=None))
    assert till.refused("/entries", name="Sample guest", paid=True, paid_by="card")["code"] == "method_not_taken"
    assert not night.event.entries.exists()
    entry = till.enter()
    assert till.refused(f"{entry}/payments", tab=True)["code"] == "method_not_taken"
    assert till.refused(f"{entry}/payments", tab=True, complimentary=True)["code"] == "conflicting_fields"
    assert till.refused(f"{entry}/payments", complimentary=True)["code"] == "needs_reason"
    assert till.refused(f"{entry}/purchases", kind="add_on")["code"] == "not_on_sale"
    assert till.refused(f"{entry}/refunds")["code"] == "nothing_due"


@pytest.mark.parametrize("check_in", [True, False])
def test_money_that_would_not_be_recorded_is_not_passed_over_in_silence(check_in):
    till = Till(night := house())
    first = till.do(f"{till.enter(paid=True)}/cancel")
    again = {"player": first["player"], "paid": True, "paid_by": "card", "check_in": check_in}
    booked = till.enter(paid=True, check_in=False)
    for refusal in till.refused("/entries", **again), till.refused(f"{booked}/check-in", paid=True):
        assert (refusal["code"], refusal["remedy"]) == ("already_paid", "sure")
    assert till.do("/entries", **again, sure=True)["paid_in"] == till.do(f"{booked}/check-in")["paid_in"] == TOTAL
    assert night.event.payments.count() == 2


def test_a_rebuy_by_card_does_not_go_on_a_tab():
    till = Till(night := house(offers_data=OFFERS.model_dump(mode="json"), rules={"money.tabs": True}))
    one, other = (f"/entries/{entry.pk}/purchases" for entry in night.add_many(2))
    assert till.refused(one, kind="rebuy")["code"] == "not_seated"
    start(night)
    assert till.do(one, kind="rebuy", paid_by="card")["method"] == "card"
    assert till.do(other, kind="rebuy")["method"] == "tab"


def test_a_write_with_nothing_to_say_needs_no_body():
    till = Till(house())
    entry = f"/api/v1{till.event}{till.enter(check_in=False)}"
    answers = [till.client.generic("POST", f"{entry}/{verb}") for verb in ("payments", "check-in", "cancel", "refunds")]
    assert [one.status_code for one in answers] == [201, 200, 200, 201]


def test_a_tab_is_replaced_by_the_payment():
    till = Till(house(rules={"money.tabs": True}))
    entry = till.enter()
    assert till.read(entry)["on_tab"] == TOTAL
    paid = till.do(f"{entry}/payments")
    assert (paid["method"], paid["total"], till.read(entry)["on_tab"]) == ("cash", TOTAL, 0)
    [void] = till.do(f"{entry}/refunds")["payments"]
    assert (void["reverses"], void["refund"]) == (paid["id"], False)
    assert till.refused(f"{entry}/payments", tab=True)["code"] == "already_paid"  # the house has put it back on
    till.do(f"{entry}/refunds")
    assert till.do(f"{entry}/payments", tab=True)["method"] == "tab"


def test_a_cancelled_entry_is_refunded_once_by_the_way_that_it_paid():
    till = Till(house())
    entry = till.enter(paid=True, paid_by="transfer")
    till.do(f"{entry}/cancel")
    refund = till.do(f"{entry}/refunds", key="1")
    [back], [paid, listed] = refund["payments"], till.read("/payments")["items"]
    assert (back["total"], back["method"], back["refund"], back["number"]) == (-TOTAL, "transfer", True, 2)
    assert (listed, back["reverses"], paid["reversed_by"]) == (back, paid["id"], back["id"])
    assert (till.do(f"{entry}/refunds", key="1"), till.read(entry)["paid_in"]) == (refund, 0)


def test_a_rebuy_brings_back_a_busted_entry_up_to_the_limit():
    till = Till(night := house(offers_data=OFFERS.model_dump(mode="json")))
    out, *_ = night.add_many(3)
    start(night)
    night.bust(out)
    bought = till.do(f"/entries/{out.pk}/purchases", key="1", kind="rebuy")
    assert (bought["kind"], bought["total"], bought["chips"]) == ("rebuy", 22_00, 5_000)
    assert till.do(f"/entries/{out.pk}/purchases", key="1", kind="rebuy") == bought
    assert till.read(f"/entries/{out.pk}")["chips"] == 5_000
    assert till.refused(f"/entries/{out.pk}/purchases", kind="rebuy")["code"] == "over_the_limit"


def test_a_tokens_cash_waits_under_its_name_until_a_cashier_hands_it_in():
    till = Till(night := house())

    def at_the_cage(work):
        assert change_venue(night.ask(), night.venue.pk, work, alone=True).ok

    at_the_cage(lambda change: shifts.open_own(change, 100_00))
    shift = night.venue.shifts.get()
    till.enter(paid=True)
    [bundle] = drawers.bundles(night.venue)
    assert (bundle.name, bundle.sums, drawers.drawer(shift).expected) == ("Sample till", {"": TOTAL}, 100_00)
    at_the_cage(lambda change: shifts.hand_in(change, shift, bundle.staff_id, bundle.event_id, bundle.through))
    assert (drawers.bundles(night.venue), drawers.drawer(shift).expected) == ([], 100_00 + TOTAL)


def test_a_tokens_many_nights_push_no_persons_cash_off_the_list(monkeypatch):
    monkeypatch.setattr(drawers, "MOST_BUNDLES", 1)
    (night := house()).add()
    for one in (night, Night(venue=night.venue, now=None, **PRICE)):
        Till(one).enter(paid=True, paid_by="card")
    assert [bundle.name for bundle in drawers.bundles(night.venue)] == ["Sample till", night.director.name]


def test_a_nights_receipts_slips_winnings_and_report_agree_with_the_pages():
    till = Till(night := house(entry_levels=0))
    for way in ("cash", "cash", "card", "transfer"):
        till.enter(paid=True, paid_by=way)
    guest = till.do(f"{till.enter()}/payments", complimentary=True, reason="Sample reason")
    gone = till.enter(paid=True)
    till.do(f"{gone}/cancel")
    till.do(f"{gone}/refunds")
    start(night)
    winner, *others = night.seated()
    for entry in others:
        night.bust(entry)
    if not night.event.is_over:
        night.do(ending.finish)
    won = till.read("/winnings")["items"]
    assert [one["due"] for one in won] == [one.due.total for one in winnings_page(night.event)["winners"]]
    assert (won[0]["entry"], won[0]["place"]) == (winner.pk, 1)
    assert till.read(f"/entries/{winner.pk}")["prize"] == won[0]["prize"]
    assert till.refused(f"/entries/{winner.pk}/payouts", seen=won[0]["due"] + 1)["code"] == "stale"
    slips = [
        till.do(f"/entries/{one['entry']}/payouts", key=f"{one['entry']}", seen=one["due"]) for one in won for _ in "12"
    ]
    assert till.read("/payouts")["items"] == slips[::2] == slips[1::2]
    assert till.refused(f"/entries/{winner.pk}/payouts", seen=0)["code"] == "nothing_due"
    assert {(one["due"], one["can_be_paid"]) for one in till.read("/winnings")["items"]} == {(0, False)}

    report, page = till.read("/report"), report_page(night.event, timezone.now(), decimal_comma=False)
    came, went = report["money_in"], report["money_out"]
    assert (came["from_players"], came["complimentary"]) == (4 * TOTAL, guest["total"])
    assert came.pop("total") == went.pop("total") == sum(came.values()) == sum(went.values())
    assert sum(came.values()) == page["accounts"].money_in
    assert went["prizes"] + went["bounties"] == sum(slip["money"] for slip in slips[::2])
    handled, parts = ("taken", "given_back", "paid_out"), ("pool", "bounty", "fee", "dealer_fee", "total")
    assert [[one[part] for part in parts] for one in report["sales"]] == [kind.amounts for kind in page["kinds"]]
    for name in ("methods", "cashiers"):
        assert [[one[part] for part in handled] for one in report[name]] == [row.amounts[:3] for row in page[name]]
    assert [one["name"] for one in report["cashiers"]] == ["Sample till"]
    receipts = Counter()
    for one in till.read("/payments")["items"]:
        receipts[one["method"]] += one["total"]
    assert receipts.pop("complimentary") == came["complimentary"]
    assert receipts == {one["method"]: one["taken"] - one["given_back"] for one in report["methods"]}


def test_a_page_of_receipts_takes_as_many_queries_however_long_it_is():
    till, counts = Till(night := house(), Role.OBSERVER), []
    night.add_crowd(6)
    for limit in (1, 1, 6):
        with CaptureQueriesContext(connection) as queries:
            till.read("/payments", limit=limit)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_cash_days_report_agrees_with_its_page_and_its_receipts():
    game = CashGame.playing(3, now=None)
    game.do(game.at_seat(3, buy_ins.cash_out, 200))
    program, path = Program(game.venue, role=Role.OBSERVER), f"/venues/{game.venue.code}/cash-reports"
    [day], page = program.read(path)["items"], cash_page.report_page(game.venue, None, None)
    assert day == {"day": str(page["day"]), "hands": 0, "collection": 0, "buy_ins": 600_00, "cash_outs": 200_00}
    report = program.read(f"{path}/{day['day']}")
    receipts = program.read(f"/events/{game.code}/payments")["items"]
    assert report["left"] == page["report"].left == sum(one["total"] for one in receipts) == 400_00
    assert [(one["event"], one["left"], one["difference"]) for one in report["tables"]] == [(game.code, 400_00, 0)]
    assert report["methods"] == [{"method": "cash", "buy_ins": 600_00, "cash_outs": 200_00}]
    assert sum(one["buy_ins"] for one in report["dealers"]) == 600_00
    assert program.read(f"{path}/0001-01-01")["tables"] == []
    assert {program.get(f"{path}/{bad}").status_code for bad in ("0", "20300131", "2030-02-30")} == {422}


def test_the_houses_guest_is_checked_in_with_a_reason():
    till = Till(house())
    guest = till.do(f"{till.enter(check_in=False)}/check-in", complimentary=True, reason="Sample reason")
    [receipt] = till.read("/payments")["items"]
    assert (guest["paid"], guest["checked_in"], receipt["method"]) == (True, True, "complimentary")


def test_a_bounty_is_paid_during_play():
    till = Till(night := house())
    hunter, out, _ = night.add_many(3)
    start(night)
    night.bust(out)
    night.event.entries.get(pk=out.pk).knocked_out_by.set([hunter])
    [won] = [one for one in till.read("/winnings")["items"] if one["entry"] == hunter.pk]
    assert (won["place"], won["due"], till.read(f"/entries/{hunter.pk}")["bounties"]) == (None, 5_00, 5_00)
    slip = till.do(f"/entries/{hunter.pk}/payouts", seen=won["due"], paid_by="transfer")
    assert (slip["place"], slip["money"], slip["method"]) == (None, 5_00, "transfer")
