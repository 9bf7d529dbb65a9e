"""A dealer in action mode at one of a `Night`'s tables."""

from rules_engine.hands.actions import AllIn, Award, Fold
from rules_engine.hands.options import options
from rules_engine.hands.pots import pots
from tables.floor.services import busts
from tables.hands.selectors import hands
from tables.hands.services import modes, play, start, take_back


class Dealer:
    def __init__(self, night, number=1):
        self.night, self.number = night, number

    @property
    def table(self):
        return self.night.table(self.number)

    @property
    def hand(self):
        return hands.latest(self.table)

    @property
    def stacks(self):
        return dict(self.table.seats.values_list("number", "entry__chips"))

    def work(self, service, *args):
        return self.night.tap(self.number, service, *args)

    def track(self, stacks=None, *, button=1):
        """`stacks` are by seat."""
        counted = {self.night.at(self.number, seat).pk: chips for seat, chips in (stacks or {}).items()}
        self.night.do(self.work(modes.track, counted))
        self.night.set_button(self.number, button)
        return self

    def dealing(self):
        return self.work(start.deal, self.table.hand_number)

    def deal(self):
        self.night.do(self.dealing())
        return self.hand.setup

    def attempt(self, *actions, seen=None, **ask):
        hand = self.hand
        seen = hand.version if seen is None else seen
        return play.tap(self.night.ask(**ask), self.table, hand.pk, seen, lambda _: play.Tap(actions))

    def enter(self, *actions):
        for action in actions:
            outcome = self.attempt(action)
            assert outcome.ok, outcome.message

    def fold_round(self):
        while self.hand.is_live:
            self.enter(Fold(self.hand.played().to_act))

    def all_in(self, winner, *losers):
        """These seats go all-in and the others fold. The winner takes every pot that they can."""
        while offer := options(self.hand.played()):
            stays = AllIn(offer.seat) if offer.all_in_to else offer.check_or_call
            self.enter(stays if offer.seat in (winner, *losers) else Fold(offer.seat))
        for pot in reversed(pots(self.hand.played())):
            if len(pot.claimants) > 1:
                self.enter(Award(pot.index, (winner if winner in pot.claimants else pot.claimants[0],)))

    def undoing(self):
        hand = self.hand
        return lambda change: take_back.step_back(change, self.table, hand.pk, hand.version)

    def undo(self):
        return self.night.do(self.undoing())

    def confirm(self):
        return self.night.do(self.work(busts.confirm))
