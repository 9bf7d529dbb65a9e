"""Money, chips, bounties and tickets add up across a tournament's days, through any mix of mistakes and undos."""

from collections import Counter
from random import Random

import pytest
from django.db.models import Sum

from rules_engine.prizes import places
from tables.bagging.selectors import last_hands as calls
from tables.bagging.services import bags, day_end, last_hands
from tables.core.services.act import act
from tables.days.services import corrections, draw, opening, survivors
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending
from tables.history.selectors import log
from tables.history.services import undo
from tables.seating.services import seats, suggestions
from tests.bounties.hunts import choose
from tests.days import Days
from tests.factories import CHECKED
from tests.tickets import PRICE, using, win_tickets
from tests.watching import Watcher
from tournaments.bounties.selectors import drums, ledger
from tournaments.days.selectors import carried
from tournaments.days.selectors import days as selected
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Bag, ChipChange, Entry, Event, Payment, Payout, Player, Redemption, Ticket
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payments, payouts
from tournaments.players.services import players
from tournaments.tickets.selectors import tickets
from tournaments.tickets.selectors.tickets import State

pytestmark = pytest.mark.django_db
BOUNTIES = [{"kind": "progressive", "percent_carried": 37}, {"kind": "mystery", "starts": "day"}, {}]
SEVERAL_BAGS = ["best", "sum", "best", "first"]
STEPS = {
    "go_on": 14, "undo": 7, "enter": 2, "ticket": 1, "void": 1, "cancel": 1, "reinstate": 1, "correct": 3,
    "pay": 2, "after_all": 1,
}  # fmt: skip
STACK, MOST_STEPS = 10_000, 160


def total(rows, name):
    return rows.aggregate(sum=Sum(name, default=0))["sum"]


class Festival:
    def __init__(self, seed, *, watched):
        self.rng, self.done, self.watcher = Random(seed), Counter(), Watcher() if watched else None
        rules = {"days.several_bags": SEVERAL_BAGS[seed % 4], "money.tabs": seed % 5 == 4}
        rules |= {"days.surrender_payment": 15} if seed % 4 == 2 else {}
        terms = PRICE | {"bounty": 20_01, "reentries": None, "starting_stack": STACK, "table_size": 4, "seed": seed}
        days = Days(2, 1 + seed % 2, rules=rules, **terms)
        self.days = [*days.flights, *days.later]
        self.now = self.days[0].now
        choose(self.days[0], **BOUNTIES[seed % 3])
        win_tickets(self.days[0], winners=["Ada", "Bruno"], table_size=10)
        self.entries = Entry.objects.filter(event__tournament=days.tournament).order_by("pk")
        self.payments = Payment.objects.filter(entry__in=self.entries)

    def any(self, rows):
        return self.rng.choice(list(rows) or [None])

    def night_of(self, event_id):
        return next(night for night in self.days if night.event_id == event_id)

    @property
    def today(self):
        return next((night for night in self.days if not night.event.is_over), None)

    def step(self, name):
        night, work = getattr(self, name)()
        if work:
            self.attempt(night, work, name)
            self.check()

    def attempt(self, night, work, name):
        for day in self.days:
            day.now = self.now = max(self.now, night.event.starts_at)
        ask = night.ask(reason="Sample", overrule=name == "go_on" or self.rng.random() < 0.5)
        outcome = act(ask, night.event_id, work, alone=True)
        assert "same moment" not in outcome.message
        self.done[name] += outcome.ok
        self.last = outcome

    def go_on(self):
        """Whatever brings the tournament a step nearer its end."""
        if (night := self.today) is None:
            return None, None
        event, seated = night.event, night.seated()
        if carried.awaits_bags(event):
            return night, opening.open_day if event.day.drawn_at else draw.draw
        if not event.is_running:
            return night, self.fill if len(seated) < 2 else clock.start
        if owes := field.owing(event).first():
            return night, night.on(owes, desk.take_payment)
        is_last = selected.next_day(event) is None
        if calls.call(event):
            left = [entry for entry in seated if not selected.bags(event).filter(entry=entry).exists()]
            return night, (lambda change: bags.bag(change, self.counts(event, left))) if left else day_end.end_day
        if len(seated) > (1 if is_last else 3):
            return night, self.bust
        return night, ending.finish if is_last else lambda change: last_hands.call(change, 0)

    def fill(self, change):
        known = list(Player.objects.filter(entries__bags__voided=False).order_by("pk").distinct())
        again = [] if change.event.rulebook.days.several_bags == "first" else known[:2]
        taken = set(change.event.entries.filter(status__in=Entry.LIVE).values_list("player", flat=True))
        for player in [*again, *(players.create(change, "Sample") for _ in range(5 - len(again)))]:
            if player.pk not in taken:
                change.first_logged = None
                desk.walk_in(change, player, paid=not change.event.rulebook.money.tabs, word=CHECKED)
        change.first_logged = None
        return "" if change.event.has_seats else seats.draw(change, everyone=True)

    def counts(self, event, entries):
        """Now and then they do not agree with the chips in play."""
        share = field.summary(event).chips // field.count_in_play(event)
        return {entry.pk: max(1, share + self.rng.choice([0, 0, 500, -700])) for entry in entries}

    def bust(self, change):
        night = self.night_of(change.event.pk)
        if (suggestion := night.suggestion()) and not suggestion.dismissed:
            return suggestions.carry_out(change, suggestion.plan)
        counts = night.counts()
        table = max(counts, key=counts.get)
        out, *others = self.rng.sample(night.seated(table), counts[table])
        by = [entry.pk for entry in others[: self.rng.choice([0, 1, 1, 2])]]
        return night.tap(table, busts.bust, {out.pk: None}, by)(change)

    def undo(self):
        night = self.any(night for night in self.days if night.event.log.count() > 3)
        if night and self.rng.random() < 0.6:
            night = self.today or self.days[-1]
        recent = [one for one in log.newest_first(night.event)[:6] if log.undoable(one)] if night else []
        logged = self.any(recent[: self.rng.choice([1, 6])])
        return night, logged and (lambda change: undo.undo(change, logged.pk))

    def enter(self):
        player, paid = self.any(Player.objects.order_by("pk")), self.rng.random() < 0.7
        return self.any(self.days), lambda change: desk.walk_in(change, player, paid=paid, word=CHECKED)

    def ticket(self):
        return self.any(self.days[:2]), using(self.any(Ticket.objects.order_by("pk")))

    def on_any(self, entries, service, *args):
        entry = self.any(entries.all())
        night = entry and self.night_of(entry.event_id)
        return night, entry and night.on(entry, service, *args)

    def void(self):
        return self.on_any(self.entries, payments.refund)

    def cancel(self):
        return self.on_any(self.entries, desk.cancel, Entry.Why.REMOVED)

    def reinstate(self):
        return self.on_any(self.entries.filter(status=Entry.Status.BUSTED), comebacks.reinstate, 1_000)

    def after_all(self):
        ways = [(survivors.bag_after_all, 2_000), (survivors.out_after_all,)]
        return self.on_any(self.entries.filter(event__status=Event.Status.BAGGED), *self.any(ways))

    def correct(self):
        bag, chips = self.any(Bag.objects.filter(voided=False).order_by("pk")), self.rng.randrange(1, 30) * 1_000
        later = bag and selected.next_day(bag.event)
        return later and self.night_of(later.pk), later and (lambda change: corrections.correct(change, bag.pk, chips))

    def pay(self):
        night = self.any(self.days)
        due = self.any(row for row in winnings.due(night.event) if row.bounties_now)
        return night, due and night.on(due.result.entry, payouts.pay_out, due.bounties_now)

    def check(self):
        events = [night.event for night in self.days if night.event.status != Event.Status.CANCELLED]
        self.check_money(events)
        self.check_tickets()
        for event in events:
            self.check_chips(event)
            self.check_bounties(event)
            if self.watcher:
                self.watcher.check(event, self.now)

    def check_money(self, events):
        assert total(self.entries, "paid_in") == total(self.payments, field.TOTAL)
        taken = {event: total(field.counted_payments(event), "pool") for event in events}
        pool = sum(taken.values())
        books = [accounts.accounts(event) for event in events if event.entries.exists()]
        assert all(one.money_in == one.money_out for one in books)
        assert sum(one.money_in for one in books) >= pool
        for event in events:  # a day on which the prizes can be won leaves out what is paid ahead for the next
            assert field.summary(event).pool == (taken[event] if selected.holds_whole_field(event) else pool)

    def check_tickets(self):
        states = Counter(one.state for one in tickets.standings(Ticket.objects.all()))
        standing = self.payments.filter(field.BY_TICKET, reverses=None, reversal=None)
        assert set(standing) == {use.payment for use in Redemption.objects.filter(returned=False)}
        assert (states[State.USED], states.total()) == (standing.count(), 2)

    def check_chips(self, event):
        chips, playing = field.summary(event).chips, field.in_play(event)
        assert len({entry.player_id for entry in playing}) == len(playing)
        if carried.went_on_to(event) or carried.awaits_bags(event):
            assert not (chips or playing)
        elif event.status == Event.Status.BAGGED:
            assert dict(selected.bags(event).values_list("entry", "chips")) == {one.pk: one.chips for one in playing}
            assert total(playing, "chips") == chips
        elif event.is_running:
            assert {entry.pk for entry in self.night_of(event.pk).seated()} == {entry.pk for entry in playing}
            has_played = event.log.filter(action__in=[Action.BUSTED, Action.BAGGED, Action.REINSTATED]).exists()
            assert has_played or total(playing, "chips") == chips
        assert not total(ChipChange.objects.filter(why=ChipChange.Why.ADDED), "amount")

    def check_bounties(self, event):
        counted = field.counted_payments(event)
        collected, drum = ledger.so_far(event, counted), drums.of(event)
        if event.status == Event.Status.FINISHED:
            assert total(event.entries, "bounties") == total(counted, "bounty")
        elif (drum and counted and not carried.awaits_bags(event)) or not event.bounty_terms.is_mystery:
            in_envelopes = sum(drum.left) if drum else 0
            assert collected.paid.total() + collected.heads.total() + in_envelopes == total(counted, "bounty")

    def check_result(self):
        [last] = [night for night in self.days if night.event.status == Event.Status.FINISHED]
        event, played = last.event, self.entries.filter(field.IN_FIELD)
        assert not played.exclude(event=event).exists() and not played.filter(place=None).exists()
        places.require_ranking(dict(played.values_list("pk", "place")))
        assert total(played, "prize") == total(field.counted_payments(event), "pool")
        for due in winnings.due(event):
            if not due.is_settled:
                last.do(last.on(due.result.entry, payouts.pay_out, due.total), reason="Sample", overrule=True)
        if not event.rulebook.money.tabs:
            slips = Payout.objects.filter(entry__in=self.entries)
            assert [total(slips, name) for name in ("prize", "bounties")] == [
                total(field.counted_payments(event), name) for name in ("pool", "bounty")
            ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 24))])
def test_everything_adds_up_across_days_through_any_undo(seed):
    festival = Festival(seed, watched=seed == 23)
    for name in festival.rng.choices(list(STEPS), list(STEPS.values()), k=MOST_STEPS):
        if festival.today is None:
            break
        festival.step(name)
    for _ in range(60):
        festival.step("go_on")
    assert festival.today is None, festival.last.message
    festival.check_result()
    assert festival.done["undo"]
