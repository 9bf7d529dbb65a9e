import json
from functools import lru_cache

from django.db import models
from pydantic import TypeAdapter

from rules_engine.hands import hand as engine
from rules_engine.hands.actions import action_from_json
from rules_engine.hands.outcome import Outcome
from rules_engine.hands.play import act, play
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Setup
from tables.models.table import EventTable
from tournaments.models.documents import parsed
from tournaments.models.watched import Watched

_OUTCOME = TypeAdapter(Outcome)
_STRIDE = 50  # actions, so that replaying a long hand from the start stays within the limit on recursion


class Hand(Watched):
    """A hand dealt in action mode. While it is live it is its setup and its taps; its row is the lock for a bet."""

    class Status(models.TextChoices):
        LIVE = "live"
        SETTLED = "settled"
        MISDEAL = "misdeal"
        DROPPED = "dropped"  # the dealer stopped tracking it, so it moved no chips

    table = models.ForeignKey(EventTable, on_delete=models.PROTECT, related_name="hands")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.LIVE)
    level = models.PositiveIntegerField()
    collection = models.PositiveIntegerField(default=0)  # the button paid it before the setup's stacks were taken
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)

    setup_data = models.JSONField()
    rules_data = models.JSONField()
    seating = models.JSONField()  # [seat, entry] for each player dealt in
    positions_before = models.JSONField()  # the table's, for taking the deal back
    # Each has `actions` and `at`, and may have `staff`, a ruling's `says` and `rule`, and `clock`. Undo takes one back.
    # One that came as a fact has its `fact`, `tablet` and `place`, and `deals` if the deal came with it.
    taps = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)  # rises with undo too, so that a stale tap is always known
    outcome_data = models.JSONField(null=True)
    hand_for_hand = models.PositiveIntegerField(default=0)  # which such hand it ended in, if any
    final = models.BooleanField(default=False)  # play has gone on, so the award can no longer be undone

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="hand_numbers_are_unique"),
            models.UniqueConstraint(fields=["table"], condition=models.Q(status="live"), name="one_live_hand"),
        ]

    @property
    def is_live(self) -> bool:
        return self.status == self.Status.LIVE

    @property
    def setup(self) -> Setup:
        return Setup.from_json(self.setup_data)

    @property
    def entries(self) -> dict[int, int]:
        """By seat."""
        return dict(self.seating)

    @property
    def outcome(self) -> Outcome | None:
        """As it was stored at the award, whatever the engine would say now."""
        return None if self.outcome_data is None else _OUTCOME.validate_python(self.outcome_data)

    @outcome.setter
    def outcome(self, outcome: Outcome | None) -> None:
        self.outcome_data = outcome and _OUTCOME.dump_python(outcome, mode="json")

    def played(self) -> engine.Hand:
        actions = tuple(json.dumps(action) for tap in self.taps for action in tap["actions"])
        opening = json.dumps([self.setup_data, self.rules_data])
        for known in range(_STRIDE, len(actions), _STRIDE):
            _replayed(opening, actions[:known])
        return _replayed(opening, actions)


@lru_cache(maxsize=1024)
def _replayed(opening: str, actions: tuple[str, ...]) -> engine.Hand:
    """Each tap builds on the one before, where it would otherwise replay the hand."""
    if actions:
        return act(_replayed(opening, actions[:-1]), action_from_json(json.loads(actions[-1])))
    setup, rules = json.loads(opening)
    return play(Setup.from_json(setup), [], parsed(Betting, rules))
