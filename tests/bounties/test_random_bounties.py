"""Through any mix of knockouts, undos and corrections, all bounties paid equal all bounties bought."""

from collections import Counter
from random import Random

import pytest
from django.db.models import Sum

from rules_engine.prizes import places
from rules_engine.rules.penalties import Kind, Penalty
from tables.bounties.screens.staff import bounties_page
from tables.bounties.services import knockouts
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending, penalties
from tables.history.selectors import log
from tables.history.services import undo
from tables.live.store import Reader, for_one_use
from tests.bounties.hunts import AT_ONCE, hunt
from tests.random_corrections import Corrections, went_through
from tests.watching import Watcher
from tournaments.bounties.selectors import drums, ledger, mystery
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Entry
from tournaments.money.selectors import winnings
from tournaments.money.services import payments, payouts
from tournaments.players.services import players
from tournaments.results.services import results

pytestmark = pytest.mark.django_db
TERMS = [
    {"kind": "progressive", "percent_carried": 37},
    AT_ONCE | {"drawn_by": "drum", "envelopes": [{"amount": 9}, {"count": 2, "percent": 11}]},
    {"kind": "mystery"},
    AT_ONCE,
    {},
]
STEPS = {
    "bust": 9, "undo": 5, "credit": 3, "type": 3, "pay": 2, "reinstate": 2, "reorder": 1, "enter": 1, "void": 1,
    "take money": 1, "cancel": 1, "disqualify": 1, "open or close": 1,
}  # fmt: skip


class Hunt:
    def __init__(self, seed, *, watched):
        self.rng, self.done, self.watcher = Random(seed), Counter(), Watcher() if watched else None
        self.night, _ = hunt(8, TERMS[seed % len(TERMS)], seed=seed, bounty=333, qualifiers=6, reentries=None)
        self.corrections = Corrections(self.night, self.rng)

    def step(self, name):
        night, rng = self.night, self.rng
        event, everybody = night.event, list(night.event.entries.order_by("pk"))
        anybody, out = rng.choice(everybody), rng.choice([one for one in everybody if one.busted_at] or everybody)
        work = {
            "bust": self.bust,
            "undo": self.undo,
            "credit": night.on(out, knockouts.credit, rng.sample(everybody, rng.randint(0, 2))),
            "type": self.type_in,
            "pay": self.pay,
            "reinstate": night.on(out, comebacks.reinstate, 1_000),
            "reorder": night.on(out, results.reorder, rng.choice(list(places.Shift)), night.places().get(out.name, 0)),
            "enter": lambda change: desk.walk_in(change, players.create(change, "Sample"), paid=rng.random() < 0.6),
            "void": night.on(anybody, payments.refund),
            "take money": night.on(field.owing(event).first() or anybody, desk.take_payment),
            "cancel": night.on(anybody, desk.cancel, Entry.Why.REMOVED),
            "disqualify": night.on(anybody, penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), ""),
            "open or close": lambda change: schedule.override_entry(change, is_open=not event.entry_open),
        }[name]
        self.done[name] += went_through(night.attempt(work, reason="Sample", overrule=True))
        self.check()

    def bust(self, change):
        seated = self.night.seated(1)
        self.rng.shuffle(seated)
        count = self.rng.choice([1, 1, 1, 2])
        stacks = {entry.pk: self.rng.randint(1, 3) for entry in seated[:count]}
        by = [entry.pk for entry in seated[count : count + self.rng.choice([0, 1, 1, 1, 2, 3])]]
        return self.night.tap(1, busts.bust, stacks, by)(change)

    def undo(self, change):
        recent = [
            one.pk for one in log.newest_first(change.event)[:8] if log.undoable(one) and "clock" not in one.action
        ]
        return undo.undo(change, self.rng.choice(recent or [0]))

    def type_in(self, change):
        for entry in mystery.to_type_in(change.event)[:1]:
            knockouts.type_in(change, entry, self.rng.choice(drums.of(change.event).left))
        return ""

    def pay(self, change):
        for due in [due for due in winnings.due(change.event) if due.bounties_now][:1]:
            payouts.pay_out(change, due.result.entry, due.bounties_now)
        return ""

    def check(self):
        event = self.night.event
        counted = field.counted_payments(event)
        bought, collected = counted.aggregate(cents=Sum("bounty", default=0))["cents"], ledger.so_far(event, counted)
        self.corrections.check()
        if event.status == "finished":
            assert event.entries.aggregate(cents=Sum("bounties"))["cents"] == bought
        elif not event.bounty_terms.is_mystery:
            assert collected.paid.total() + collected.heads.total() == bought
        if drum := drums.of(event):
            drawn = drums.drawn(event)
            assert collected.paid.total() + collected.heads.total() + sum(drum.left) == bought
            assert drawn.keys() <= field.busted(event.pk).keys() & drum.hunted
            assert {entry.pk for entry in field.in_play(event)} <= set(drum.hunted)
            assert len(drum.left) + len(drawn) == len(drum.hunted)
        if self.watcher:
            self.watcher.check(event, self.night.now)
            bounties_page(Reader(for_one_use(), self.night.now), event)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(3, 40))])
def test_all_bounties_paid_equal_all_bought(seed):
    hunted = Hunt(seed, watched=5 <= seed < 10)
    night = hunted.night
    for name in hunted.rng.choices(list(STEPS), list(STEPS.values()), k=25):
        hunted.step(name)
    if night.event.is_running:
        stacks = {entry.pk: hunted.rng.randint(1, 3) for entry in night.seated()}
        night.do(lambda change: ending.finish_by_chips(change, stacks), overrule=True, reason="Sample")
    for _ in range(3):
        hunted.step(hunted.rng.choice(["credit", "type", "void"]))
        hunted.corrections.any_while_finished()
        hunted.check()
    for due in winnings.due(night.event):
        if not due.is_settled:
            night.do(night.on(due.result.entry, payouts.pay_out, due.total))
    paid = night.event.payouts_made.aggregate(cents=Sum("bounties", default=0))["cents"]
    assert paid == field.counted_payments(night.event).aggregate(cents=Sum("bounty"))["cents"]
    assert hunted.done["bust"]
