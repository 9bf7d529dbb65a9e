"""Every house, with tracked hands, penalties and undo at random: no chip is lost, no screen is left behind, and the
room is never stuck."""

from random import Random

import pytest

from rules_engine.hands.actions import AllIn, Misdeal
from rules_engine.hands.options import options
from rules_engine.room.seating import Spot
from rules_engine.rules.penalties import Kind, Penalty
from tables.dealer.services import seats_mode
from tables.floor.services import penalties, removals
from tables.hands.selectors import hands
from tables.hands.services import modes
from tables.history.selectors import log
from tables.history.services import undo
from tables.seating.selectors import room, rounds
from tables.seating.services import seats
from tables.simulation import bots
from tests.dealer import Dealer
from tests.factories import Night
from tests.watching import Watcher
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.results.selectors import finishers
from tournaments.rulebooks.selectors import rulebooks

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
WEIGHTS = {
    "bot": 30, "shove": 16, "step_back": 5, "floor": 6, "undo": 4, "penalise": 3, "leave": 1, "away": 1, "move": 2,
    "misdeal": 2, "drop": 1, "round": 1, "wait": 1,
}  # fmt: skip


class RandomHouse:
    def __init__(self, name, seed):
        self.rng = Random(seed)
        self.night = Night(rulebook=name, seed=seed, table_size=6, capacity=18, entry_levels=0)
        self.night.add_crowd(self.rng.randint(9, 15))
        self.night.draw()
        self.night.do(clock.start)
        self.watcher, self.watching = Watcher(), True

    def step(self, name):
        night, rng = self.night, self.rng
        tables = list(night.event.tables.filter(is_open=True).order_by("number"))
        if not tables:
            return
        table, seat = rng.choice(tables), rng.choice(list(room.seats(night.event)))
        dealer, hand, work = Dealer(night, table.number), hands.latest(table), None
        offer = hand and hand.is_live and options(hand.played())
        if name == "shove" and offer:
            dealer.attempt(AllIn(offer.seat) if offer.all_in_to else offer.check_or_call)
        elif name == "misdeal" and offer:
            dealer.attempt(Misdeal())
        elif name == "step_back" and hand:
            work = dealer.undoing()
        elif name == "undo":
            recent = [one for one in log.newest_first(night.event)[:12] if log.undoable(one)]
            if recent and recent[0].action not in ("clock_started", "drawn"):
                work = lambda change: undo.undo(change, recent[0].pk)  # noqa: E731
        elif name == "penalise":
            penalty = rng.choice([Penalty(Kind.HANDS, 2), Penalty(Kind.CHIPS, 300), Penalty(Kind.DISQUALIFICATION)])
            work = night.on(seat.entry, penalties.give, "Something else", penalty, "Sample")
        elif name == "leave":
            work = night.on(seat.entry, removals.leave)
        elif name == "away":
            work = night.tap(seat.table.number, seats_mode.set_presence, seat.entry_id, here=rng.random() < 0.5)
        elif name == "move" and (spots := room.view(night.event, night.now).open_spots()):
            work = night.on(seat.entry, seats.move_one, seat.spot, Spot(*rng.choice(spots)))
        elif name == "wait":
            night.catch_up(minutes=6)
        elif name in ("floor", "drop", "round"):
            called = night.event.hand_for_hand
            work = {"floor": bots.floor_step, "drop": dealer.work(modes.stop_tracking)}.get(name)
            work = work or (lambda change: clock.next_hand_for_hand(change, called))
        else:
            bots.dealer_step(night.ask(), table, seed=0)
        if work:
            assert "same moment" not in night.attempt(work, overrule=True, reason="Sample").message
        self.check()

    def check(self):
        event, now = self.night.event, self.night.now
        assert field.summary(event).chips == sum(entry.chips for entry in field.in_play(event))
        view = room.view(event, now)
        # Hand for hand, a halted table still finishes its hand, and the suggestion waits for that.
        if event.is_running and view.room.players > 1 and not (view.suggestion() or rounds.under_way(view)):
            playing = [table for table in view.room.tables if len(table.players) > 1]
            assert any(not view.loans[table.number].halted for table in playing), "every table is halted"
        if self.watching:
            self.watcher.check(event, now)

    def play_out(self):
        self.watching = False  # rendering every screen at every step is most of the time taken
        for _ in range(1_500):
            if self.night.event.is_over:
                return
            self.step(self.rng.choice(["shove", "shove", "bot", "bot", "floor"]))
            if self.rng.random() < 0.02:
                self.step("wait")
        pytest.fail("The event is stuck.")


def play(name, seed, steps):
    house = RandomHouse(name, seed)
    for step in house.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
        house.step(step)
    return house


@pytest.mark.parametrize("name", ["friendly"])  # the soak plays every preset to its end
def test_a_random_stretch_of_play(name):
    assert play(name, seed=1, steps=50).night.event.log.filter(action="next_hand").exists()


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("name", rulebooks.shipped())
def test_a_random_event_reaches_its_end(name, seed):
    house = play(name, seed, steps=200)
    house.play_out()
    event = house.night.event
    assert sum(result.prize for result in finishers.results(event, field.summary(event))) == field.summary(event).pool
