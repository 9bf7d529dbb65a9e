"""A night of random requests through the real services, with the room's invariants checked after each."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from random import Random

from django.db.models import Sum

from rules_engine.prizes.places import Shift
from rules_engine.room.button import between
from rules_engine.room.seating import Spot
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending
from tables.history.selectors import log
from tables.history.services import undo
from tables.seating.selectors import room, rounds
from tables.seating.services import floor_plan, seats, suggestions, tables
from tests.factories import Night
from tests.random_corrections import Corrections
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Entry, Payment
from tournaments.money.services import payments
from tournaments.players.services import players
from tournaments.results.selectors import finishers
from tournaments.results.services import results

WEIGHTS = {
    "next_hand": 30, "bust": 9, "arrive": 8, "accept": 12, "undo": 12, "admit": 4, "move": 3, "time": 3, "cancel": 2,
    "lock": 1, "block": 1, "break_order": 1, "settings": 1, "dismiss": 1, "reorder": 1, "reinstate": 1, "clock": 2,
    "hand_for_hand": 2, "refund": 1, "merge": 3, "erase": 2,
}  # fmt: skip
# After one of these a table's big blinds are counted afresh.
REDRAWS = (Action.HIGH_CARD, Action.BUTTON_SET)


@dataclass
class Hand:
    big_blind: int
    players: dict[int, int]


class RandomNight:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        capacity, size = rng.randint(6, 26), rng.choice([2, 3, 4, 6, 6, 8, 9])
        self.night = night = Night(
            seed=seed,
            capacity=capacity,
            table_size=size,
            reentries=rng.choice([0, 1, None]),
            buy_in=rng.choice([2_000, 1_337]),
            prize_unit=rng.choice([1, 500]),
        )
        if rng.random() < 0.4:
            sizes = {number: rng.randint(4, 10) for number in range(1, capacity // 4 + 2)}
            night.do(lambda change: floor_plan.set_tables(change, sizes))
        night.add_crowd(rng.randint(capacity // 2, capacity + 3))
        night.attempt(self.settings())
        night.draw()
        night.do(clock.start)
        self.tally, self.corrections = Counter(), Corrections(night, rng)
        self.hands = {}  # each table's last
        self.statuses = {}
        self.last_seen = 0
        self.check()

    def play(self, steps):
        for name in self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
            if self.night.event.is_over:
                name = "undo"
            if work := getattr(self, name)():
                self.request(name, work)

    def play_out(self, *, deal_at=0):
        """With `deal_at`, a deal is tried when that many are left."""
        night = self.night
        self.request("hand_for_hand", clock.end_hand_for_hand)
        while len(self.view_players()) > 1:
            if night.suggestion():
                accepted = self.request("accept", self.accept())
                assert accepted.ok, accepted.message
            if len(self.view_players()) <= deal_at and self.correct("deal") and night.event.is_over:
                return
            self.request("bust", self.bust())
        if not night.event.is_over:
            assert self.request("finish", ending.finish).ok

    def correct_afterwards(self, steps):
        for _ in range(steps):
            self.tally[self.corrections.any_while_finished()] += 1
            self.check()

    def correct(self, name):
        went_through = getattr(self.corrections, name)()
        self.tally[name, went_through] += 1
        self.check()
        return went_through

    def request(self, name, work):
        outcome = self.night.attempt(work, reason="Sample reason")
        assert "same moment" not in outcome.message, "a constraint caught what the service should have"
        self.tally[name, outcome.ok] += 1
        self.check()
        return outcome

    # Requests. Each returns the work to try, or None if there is nothing of its kind to do.

    def next_hand(self):
        if table := self.pick(self.view.room.tables):
            row = self.night.event.tables.get(number=table.number)

            def work(change):
                return seats_mode.next_hand(change, tables.in_play(change, row.number), row.hand_number)

            if len(table.players) > 1 and not (row.halted or self.view.event.hand_for_hand):
                assert self.request("next_hand", work).ok, "a table of two or more can always deal"
                return None
            return work
        return None

    def bust(self):
        table = self.pick(self.view.room.tables)
        out = self.rng.sample(sorted(table.players.values()), min(len(table.players), self.rng.choice([1, 1, 1, 2, 3])))
        return self.night.tap(table.number, busts.bust, {pk: self.rng.choice([100, 200]) for pk in out})

    def arrive(self):
        again, paid = self.entry(status="busted"), self.rng.random() < 0.8
        if again and self.rng.random() < 0.5:
            return lambda change: desk.walk_in(change, again.player, paid=paid)
        if self.rng.random() < 0.3:
            token = str(self.rng.random())
            return lambda change: desk.sign_up(change, token, "Sample phone")
        return lambda change: desk.walk_in(change, players.create(change, "Sample walk-in"), paid=paid)

    def admit(self):
        return self.on(self.entry(status="active", entered_at=None), desk.admit, paid=True)

    def accept(self):
        if suggestion := self.view.suggestion():
            plan = suggestion.plan
            choices = [(move.entry, move.target) for move in plan.moves] if plan.needs_floor else None
            return lambda change: suggestions.accept(change, suggestion.key, choices)
        return None

    def dismiss(self):
        suggestion = self.view.suggestion()
        return suggestion and (lambda change: suggestions.dismiss(change, suggestion.key))

    def undo(self):
        recent = log.newest_first(self.view.event).exclude(action__in=[Action.NEXT_HAND, Action.CLOCK_STARTED])[:40]
        choices = [logged for logged in recent if log.undoable(logged)]
        logged = self.pick(choices[: self.rng.choice([1, 3, 40])])
        return logged and (lambda change: undo.undo(change, logged.pk))

    def move(self):
        table, target = self.pick(self.view.room.tables), self.pick(self.view.open_spots())
        seat, pk = self.pick(sorted(table.players.items()))
        return target and self.on(Entry(pk=pk), seats.move_one, Spot(table.number, seat), target)

    def time(self):
        self.night.catch_up(minutes=self.rng.choice([1, 4, 20]))
        self.check()

    def cancel(self):
        return self.on(self.entry(status__in=Entry.LIVE), desk.cancel, Entry.Why.REMOVED) if self.left > 2 else None

    def lock(self):
        return self.on(self.entry(seat__isnull=False), seats.lock_seat, locked=self.rng.random() < 0.8)

    def block(self):
        table = self.pick(list(self.view.tables.values()))
        seat = self.rng.randint(1, table.size)
        return lambda change: tables.block_seat(change, table.number, seat, blocked=seat not in table.blocked)

    def break_order(self):
        return lambda change: floor_plan.set_break_order(
            change, self.pick(list(self.view.loans)), self.rng.randint(1, 4)
        )

    def settings(self):
        return lambda change: floor_plan.set_room(change, self.rng.choice([1, 1, 2, 3]), self.rng.random() < 0.4)

    def reorder(self):
        placed = self.pick(self.results)
        return placed and self.on(placed.entry, results.reorder, self.pick(list(Shift)), placed.place)

    def reinstate(self):
        return self.on(self.entry(status="busted"), comebacks.reinstate, self.view.event.starting_stack)

    def refund(self):
        return self.on(self.entry(paid=True), payments.refund)

    def merge(self):
        self.correct("merge")

    def erase(self):
        self.correct("erase")

    def clock(self):
        stage, to = self.view.event.announced_stage, self.rng.randint(0, 6)
        return self.pick(
            [clock.pause, clock.resume, lambda c: clock.shift(c, -300, stage), lambda c: clock.jump(c, to, stage)]
        )

    def hand_for_hand(self):
        hand = self.view.event.hand_for_hand
        if hand and self.rng.random() < 0.7:
            return clock.end_hand_for_hand
        return lambda change: clock.next_hand_for_hand(change, hand)

    def pick(self, options):
        return self.rng.choice(options) if options else None

    def entry(self, **filters):
        return self.pick(list(field.entries(self.view.event).filter(**filters)))

    def on(self, entry, service, *args, **kwargs):
        return entry and self.night.on(entry, service, *args, **kwargs)

    def view_players(self):
        return [pk for table in self.view.tables.values() for pk in table.players.values()]

    # Invariants

    def check(self):
        event = self.night.event
        self.view, summary = room.view(event, self.night.now), field.summary(event)
        self.left, self.results = summary.left, finishers.results(event, summary)
        entries = list(event.entries.order_by("number"))
        lines = log.lines(log.newest_first(event).filter(pk__gt=self.last_seen))[::-1]
        self.last_seen = lines[-1].logged.pk if lines else self.last_seen
        self.check_seats(entries)
        self.check_big_blinds([line.logged for line in lines])
        self.check_balance()
        self.check_queue(entries, summary)
        self.check_places(summary)
        self.check_chips_and_money(entries, summary)
        self.corrections.check()

    def check_seats(self, entries):
        assert sorted(self.view_players()) == [entry.pk for entry in entries if entry.in_play]
        for number, table in self.view.tables.items():
            assert set(table.players) <= set(range(1, table.size + 1)) - table.blocked
            assert self.view.loans[number].is_open == (bool(table.players) and self.view.event.has_seats)
            assert not self.view.loans[number].halted or self.view.suggestion() or rounds.under_way(self.view)

    def check_big_blinds(self, new):
        for logged in new:
            number = logged.data.get("table")
            if logged.action in REDRAWS:
                self.hands.pop(number, None)
            elif logged.action == Action.UNDONE:
                # Taking back a final table, or a move that opened a table, is a redraw too.
                undone = self.view.event.log.filter(undone=True, pk__gte=logged.data["undid"])
                for final in undone.filter(action=Action.FINAL_TABLE):
                    self.hands.pop(final.data["table"], None)
            elif logged.action == Action.NEXT_HAND:
                table, last = self.view.tables[number], self.hands.get(number)
                if table.positions is None or any(one.action == Action.FINAL_TABLE for one in new):
                    continue  # an automatic plan has already closed or redrawn it
                big = table.positions.big_blind
                if last:
                    stayed = [seat for seat, pk in last.players.items() if table.players.get(seat) == pk]
                    assert big != last.big_blind
                    assert not any(between(last.big_blind, seat, big) for seat in stayed)
                    self.tally["big blinds compared", True] += 1
                self.hands[number] = Hand(big, dict(table.players))

    def check_balance(self):
        if self.view.event.has_seats and self.view.suggestion() is None and not rounds.under_way(self.view):
            for giver, taker in permutations(self.view.room.tables, 2):
                if len(giver.players) > len(giver.locked) and taker.open_seats:
                    assert len(giver.players) - len(taker.players) <= 1

    def check_queue(self, entries, summary):
        event = self.view.event
        waiting = [entry for entry in entries if entry.status == "waiting"]
        assert not (waiting and event.entry_open and summary.places_free)
        assert summary.holding <= event.capacity + self.tally["reinstate", True]
        was, self.statuses = self.statuses, {entry.pk: entry.status for entry in entries}
        for entry in waiting:
            for later in (other for other in entries if other.status == "active" and other.number > entry.number):
                assert was.get(later.pk) not in (None, "waiting"), "a place was given out of turn"
                assert (was.get(entry.pk), was[later.pk]) != ("active", "active"), "a place was taken out of turn"

    def check_places(self, summary):
        places = [result.place for result in self.results]
        first = 1 if self.view.event.is_over else summary.left + 1
        assert len(places) == summary.entries - first + 1
        assert places == [first + places.index(place) for place in places]

    def check_chips_and_money(self, entries, summary):
        event = self.view.event
        paid = [entry for entry in entries if entry.paid]
        assert summary.chips == summary.entries * event.starting_stack
        assert summary.pool == sum(summary.prizes) == event.buy_in * sum(bool(entry.entered_at) for entry in paid)
        taken = Payment.objects.filter(entry__event=event).aggregate(sum=Sum("pool"))["sum"]
        assert taken == event.buy_in * len(paid)
        if event.is_over:
            assert sum(result.prize for result in self.results) == summary.pool
