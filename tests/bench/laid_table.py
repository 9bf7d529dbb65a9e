"""A table that is laid afresh for each hand of a history: its stacks, its blinds and its button."""

from django.utils import timezone

from rules_engine.structure.blinds import Level, Structure, length
from rules_engine.structure.clock import Clock
from tables.facts.selectors import facts
from tables.hands.selectors import hands
from tables.hands.services import end
from tests.bench.rooms import pair_tablet
from tests.dealer import Dealer
from tests.factories import Night


class LaidTable:
    """The only table of an event of its own."""

    def __init__(self, players):
        self.night = Night.at_tables({1: players}, now=None, capacity=players, table_size=max(players, 9))
        self.loan = Dealer(self.night).track().table
        self.token = pair_tablet(self.loan)
        self.entries = dict(self.loan.seats.values_list("number", "entry"))
        self._terms = None

    def lay(self, history):
        def work(change, table):
            end.drop(change, table)  # which also keeps in play whoever the last hand left with no chips
            end.set_stacks(change, {self.entries[one.seat]: one.stack for one in history.played.setup.players})
            table.positions = history.before
            table.save(update_fields=["positions_data"])
            if self._terms != (terms := (history.stakes, history.played.rules)):
                _set_terms(change, *terms)
                self._terms = terms
            return ""

        self.night.do(self.night.tap(1, work))

    def stacks(self):
        return list(self.loan.seats.order_by("number").values_list("entry__chips", flat=True))

    def fault(self):
        """Why the server has not taken the hand to its end, if it has not."""
        if unsettled := facts.unsettled(self.loan.pk):
            return f"a tap was refused: {unsettled[0].message}"
        hand = hands.latest(self.loan)
        return "the hand did not end" if hand is None or hand.is_live or hand.final else None


def _set_terms(change, stakes, betting):
    event, chip = change.event, stakes.smallest_chip
    # The smallest chip follows from the levels to come. This one is never reached.
    structure = Structure(stages=(stakes.level, Level(small_blind=chip, big_blind=chip, minutes=1)))
    event.structure_data, event.ante_kind = structure.model_dump(mode="json"), stakes.ante_kind
    event.clock = Clock(structure, 0, length(stakes.level), timezone.now())
    # In a history, a short blind is played.
    event.rulebook_data = event.rulebook_data | {"betting": betting.model_dump(mode="json") | {"short_blind": "all_in"}}
    event.save()
