"""Through any night on tabs, the transfers leave each player with what they won less what they bought."""

from collections import Counter
from random import Random

import pytest

from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.offers import Offer, Offers
from tables.cage.services import prize_deals, purchases
from tables.desk.services import desk
from tables.floor.services import comebacks
from tables.history.selectors import log
from tables.history.services import undo
from tests.factories import house
from tests.money.tab_night import TabNight
from tests.random_corrections import Corrections
from tests.watching import Watcher
from tournaments.entries.selectors import field
from tournaments.events.services import events
from tournaments.models import Entry, Payment
from tournaments.money.selectors import accounts, debts, winnings
from tournaments.money.services import payments, settling
from tournaments.players.services import players
from tournaments.results.selectors import finishers
from tournaments.results.services import results
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db
PLANS = [
    PrizePlan(guarantee=300),
    PrizePlan(method="curve", percent_paid=40, added=11),
    PrizePlan(method="seats", seat_value=55),
]
OFFERS = Offers(rebuy=Offer(chips=8_000, pool="13.37", fee=1), add_on=Offer(chips=2_025, pool=7, dealer_fee="0.5"))
IN_PLAY = """enter reenter comp buy buy buy cancel refund undo undo bust bust late_rebuy
    pay_in pay_in kitty price tabs_on_or_off"""
AT_THE_END = "tick tick tick untick pay_in kitty way correct correct correct"


class Host:
    def __init__(self, seed, *, watches):
        self.rng = rng = Random(seed)
        self.rules = {"money.refunds": rng.choice(["on_cancelling", "never"])}
        parts = {"prize_plan_data": PLANS[seed % 3], "offers_data": OFFERS}
        terms = {name: part.model_dump(mode="json") for name, part in parts.items()}
        price = {"buy_in": 1_999, "fee": 250, "bounty": 333}
        self.night = TabNight(6, seed=seed, rules=self.rules, capacity=9, reentries=None, **price, **terms)
        self.corrections, self.watcher = Corrections(self.night, rng), Watcher() if watches else None

    def play(self, steps, count):
        for name in self.rng.choices(steps.split(), k=count):
            if work := getattr(self, name)():
                self.night.attempt(work, reason="Sample", overrule=self.rng.random() < 0.5)
            self.corrections.check()
            if self.watcher:
                self.watcher.check(self.night.event, self.night.now)

    def anybody(self, **filters):
        entries = self.night.event.entries.order_by("pk")
        return self.rng.choice(list(entries.filter(**filters) or entries))

    def enter(self):
        return lambda change: desk.walk_in(change, players.create(change, "Sample"), paid=self.rng.random() < 0.3)

    def reenter(self):
        return lambda change: desk.walk_in(change, self.anybody(status="busted").player, paid=False)

    def comp(self):
        return self.night.on(self.anybody(), desk.admit, paid=True, complimentary=True)

    def buy(self):
        kind = self.rng.choice([Payment.Kind.REBUY, Payment.Kind.ADD_ON])
        return self.night.on(self.anybody(status="active"), purchases.buy, kind, paid=self.rng.random() < 0.3)

    def late_rebuy(self):
        return self.night.on(self.anybody(status="busted"), comebacks.rebuy)

    def cancel(self):
        return len(self.night.seated()) > 4 and self.night.on(self.anybody(), desk.cancel, Entry.Why.REMOVED)

    def refund(self):
        return self.night.on(self.anybody(), payments.refund)

    def undo(self):
        recent = log.newest_first(self.night.event)[:6]
        chosen = [one for one in recent if log.undoable(one) and one.action not in ("clock_started", "drawn")]
        return len(self.night.seated()) > 3 and chosen and (lambda c: undo.undo(c, self.rng.choice(chosen).pk))

    def bust(self):
        if len(seated := self.night.seated()) > 3:
            loser, hunter = self.rng.sample(seated, 2)
            self.night.bust(loser)
            self.night.do(self.night.on(loser, results.credit_knockout, [hunter]))

    def pay_in(self):
        books, entry = self.night.books, self.anybody()
        owes = books.to_pay_in(books.parties[entry.pk])
        return self.night.on(entry, settling.pay_in, owes, self.rng.choice([None, 501, owes + 100]))

    def kitty(self):
        return lambda change: settling.give_kitty(change, self.rng.choice([None, self.anybody()]))

    def way(self):
        return lambda change: settling.choose_way(change, by_kitty=self.rng.random() < 0.4)

    def price(self):
        return lambda change: events.edit(change, {"buy_in": self.rng.randint(1_000, 3_000)})

    def tabs_on_or_off(self):
        rules = self.rules | {"money.tabs": self.rng.random() < 0.7}
        return lambda change: events.edit_rules(change, house("standard", rules).rulebook)

    def tick(self):
        if (before := self.night.plan).to_make:
            self.night.tick(self.rng.choice(before.to_make))
            assert [line[:3] for line in self.night.plan.lines] == [line[:3] for line in before.lines]

    def untick(self):
        if made := self.night.books.made:
            self.night.untick(self.rng.choice(made))

    def correct(self):
        self.corrections.any_while_finished()

    def end(self):
        night, way = self.night, self.rng.choice(["play", "deal", "abandon"])
        night.attempt(lambda change: purchases.close_sales(change, closed=True))
        for entry in field.owing(night.event):
            night.do(night.on(entry, desk.take_payment))
        if way == "deal":
            self.corrections.deal()
        elif way == "abandon":
            terms = prize_deals.Terms(prize_deals.Method.CHIPS, {one.pk: 900 for one in night.seated()}, {}, 0, True)
            seen = fingerprint(prize_deals.work_out(night.event, terms))
            night.do(lambda change: prize_deals.make(change, terms, seen), reason="Sample")
        if night.event.is_running:
            night.play_out()


def cash_gained(event):
    """By player, from the rows alone. The kitty is None."""
    gained = Counter()
    for payment in event.payments.filter(method="", complimentary=False):
        gained[payment.entry.player_id] -= payment.total
    for slip in event.payouts_made.all():
        gained[slip.entry.player_id] += slip.cash
    gained[None] = -gained.total()
    for payer, payee, cents in event.transfers.filter(undone=False).values_list(
        "payer__player", "payee__player", "cents"
    ):
        gained[payer] -= cents
        gained[payee] += cents
    return gained


def cash_earned(event):
    earned, books = Counter(), accounts.accounts(event)
    for result in finishers.results(event, field.summary(event)):
        earned[result.entry.player_id] += result.cash + result.bounties
    for payment in event.payments.filter(complimentary=False):
        if payment.entry.entered_at or (payment.entry.money_kept and not payment.is_on_tab):
            earned[payment.entry.player_id] -= payment.total
    added = books.made_up + books.complimentary - books.back_to_house
    earned[None] = books.fees + books.dealer_fees + books.seats - added
    return earned


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 40))])
def test_everybody_ends_with_their_net(seed):
    host = Host(seed, watches=seed % 5 == 2)
    night = host.night
    host.play(IN_PLAY, 25)
    host.end()
    host.play(AT_THE_END, 14)
    for entry in field.refunds_due(night.event):
        night.do(night.on(entry, payments.refund))
    night.tick_all()

    event, books = night.event, night.books
    gained, earned = cash_gained(event), cash_earned(event)
    if books.holder:
        for cents in (gained, earned):
            cents[books.accounts[books.holder].player_id] += cents.pop(None)
    assert gained == earned
    assert not night.plan.to_make
    assert not any(due.cash for due in winnings.due(event))
    owed = [debt for entry in event.entries.all() for debt in debts.unsettled(entry.player)]
    assert not [debt for debt in owed if "seat" not in debt and " for " not in debt and "slip" not in debt]
