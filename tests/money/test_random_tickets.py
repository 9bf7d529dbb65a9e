"""Through any mix of uses, cancellations, corrections and undos, tickets add up and none becomes cash."""

from collections import Counter
from random import Random

import pytest
from django.db.models import Sum

from tables.desk.services import desk
from tables.floor.services import ending
from tables.history.selectors import log
from tables.history.services import undo
from tables.live import fragments
from tables.live.store import Reader, Store
from tables.tickets.services import desk as ticket_desk
from tests.factories import CHECKED, EVENING
from tests.tickets import main_event, using, win_tickets
from tests.watching import Watcher
from tournaments.core import topics
from tournaments.entries.selectors import field
from tournaments.models import Entry, LogEntry, Payment, Payout, Player, Redemption, Ticket
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payments, payouts
from tournaments.results.selectors import outcome
from tournaments.results.services import result_corrections
from tournaments.tickets.selectors import tickets
from tournaments.tickets.selectors.tickets import State
from tournaments.tickets.services import amending, giving

pytestmark = pytest.mark.django_db
VALUE = 110_00
STEPS = {"use": 7, "reserve": 2, "cancel": 3, "refund": 2, "undo": 7, "amend": 2, "settle": 3, "cash": 1, "correct": 1}


class Festival:
    def __init__(self, seed):
        self.rng = Random(seed)
        first = main_event(rules={"money.tabs": bool(seed % 2)})
        self.targets = [first, main_event(venue=first.venue, rules={"money.refunds": "never"} if seed % 3 == 2 else {})]
        self.satellite, _ = win_tickets(*self.targets, winners=["Ada", "Bruno", "Cleo"])
        self.players, self.done, self.watcher = list(Player.objects.order_by("pk")), Counter(), Watcher()
        self.set_up_until = LogEntry.objects.filter(action="finished").get().pk

    def step(self, name):
        night, work = getattr(self, name)()
        if work:
            overrule = self.rng.random() < 0.5
            self.done[name] += night.attempt(work, reason="Sample", overrule=overrule).ok

    def any(self, rows):
        return self.rng.choice(list(rows) or [None])

    def any_ticket(self):
        return self.any(Ticket.objects.order_by("pk"))

    def any_entry(self):
        night = self.rng.choice(self.targets)
        return night, self.any(night.event.entries.order_by("pk"))

    def use(self):
        night, ticket = self.rng.choice(self.targets), self.any_ticket()
        entry = night.event.entries.filter(player=ticket.holder, status__in=Entry.LIVE).first()
        return night, night.on(entry, ticket_desk.admit, ticket.number) if entry else using(ticket)

    def reserve(self):
        player, paid = self.any_ticket().holder, self.rng.random() < 0.5
        return self.rng.choice(self.targets), lambda change: desk.walk_in(change, player, paid=paid, word=CHECKED)

    def cancel(self):
        night, entry = self.any_entry()
        return night, entry and night.on(entry, desk.cancel, Entry.Why.REMOVED)

    def refund(self):
        night, entry = self.any_entry()
        return night, entry and night.on(entry, payments.refund)

    def undo(self):
        night = self.rng.choice([self.satellite, *self.targets])
        since = night.event.log.filter(pk__gte=self.set_up_until).order_by("pk")
        logged = self.any([one for one in since if log.undoable(one)][-5:])
        return night, logged and (lambda change: undo.undo(change, logged.pk))

    def amend(self):
        number, player = self.any_ticket().number, self.any(self.players)
        ways = [lambda change: amending.void(change, number), lambda change: amending.hand_over(change, number, player)]
        return self.satellite, self.any(ways)

    def settle(self):
        night = self.satellite
        if not night.event.is_over:
            return night, ending.award_seats
        due = self.any(row for row in winnings.due(night.event) if not row.is_settled)
        return night, due and night.on(due.result.entry, payouts.pay_out, due.total)

    def cash(self):
        return self.satellite, self.satellite.on(self.any_ticket().entry, giving.pay_value, VALUE)

    def correct(self):
        entries = sorted(outcome.stored_places(self.satellite.event))
        self.rng.shuffle(entries)
        placed = {pk: place for place, pk in enumerate(entries, 1)}
        return self.satellite, lambda change: result_corrections.correct(change, placed, {}, [])

    def check(self):
        states = Counter(one.state for one in tickets.standings(Ticket.objects.all()))
        slips = Payout.objects.values("entry").annotate(cents=Sum("seat")).filter(cents__gt=0)
        assert sum(row["cents"] for row in slips) == VALUE * (states.total() - states[State.WITHDRAWN])
        assert list(Ticket.objects.order_by("pk").values_list("number", flat=True)) == [*range(1, states.total() + 1)]
        standing = Payment.objects.filter(field.BY_TICKET, reverses=None, reversal=None)
        assert set(standing) == {use.payment for use in Redemption.objects.filter(returned=False)}
        assert all(one.redemption.ticket.holder == one.entry.player for one in standing)
        assert not standing.filter(entry__status=Entry.Status.CANCELLED, entry__money_kept=False).exists()
        books = [accounts.accounts(night.event) for night in self.targets]
        assert sum(one.by_tickets for one in books) == VALUE * states[State.USED]
        for night, one in zip(self.targets, books, strict=True):
            assert one.money_in == one.money_out
            assert sum(cashier["net"] for cashier in accounts.by_staff(night.event)) == one.from_players
            assert sum(entry.refund for entry in field.refunds_due(night.event)) == one.refunds_due

    def check_phones(self):
        names = [topics.player(self.targets[0].event_id, player.pk) for player in self.players]
        self.watcher.catch_up(names, EVENING)
        fresh = Store(lambda sources: dict.fromkeys(sources, 0))
        for name in names:
            assert fragments.draw(name, Reader(fresh, EVENING)).view == self.watcher.shown[name].view


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 7))])
def test_tickets_add_up_through_any_undo(seed):
    festival = Festival(seed)
    for step in festival.rng.choices(list(STEPS), list(STEPS.values()), k=25 if seed == 1 else 90):
        festival.step(step)
        festival.check()
        if seed > 1:
            festival.check_phones()
    assert festival.done["use"] and festival.done["undo"]
    for night in festival.targets:
        night.do(ending.cancel_event)
    festival.check()
    festival.check_phones()
    assert not Redemption.objects.filter(returned=False).exists()
