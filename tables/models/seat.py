from django.db import models

from rules_engine.room.seating import Spot
from tables.models.hand import Hand
from tables.models.table import EventTable
from tournaments.models import Entry, Event
from tournaments.models.watched import Watched


class Seat(Watched):
    """A taken seat. An open one has no row."""

    class Presence(models.TextChoices):
        EXPECTED = "expected", "Not here yet"
        PRESENT = "present"
        AWAY = "away"

    table = models.ForeignKey(EventTable, on_delete=models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()
    entry = models.OneToOneField(Entry, on_delete=models.PROTECT, related_name="seat")
    presence = models.CharField(max_length=16, choices=Presence)
    since = models.DateTimeField()  # when the presence last changed
    locked = models.BooleanField(default=False)
    deals = models.BooleanField(default=False)  # a playing dealer
    from_waitlist = models.BooleanField(default=False)  # and not yet dealt a hand
    away_from = models.DurationField(null=True)  # the event's time in play when the absence began
    after_hand = models.JSONField(null=True)  # removals that the floor has ordered, waiting for the hand to end
    # The tracked hand that holds the player's chips. After a move it is at the table that they have yet to leave.
    hand = models.ForeignKey(Hand, null=True, on_delete=models.PROTECT, related_name="seats")
    needs_count = models.BooleanField(default=False)  # came to an action-mode table with a stack that nobody tracked
    owes_blind = models.BooleanField(default=False)  # in a cash game: is new, or has missed a blind
    posts = models.BooleanField(default=False)  # and would rather post than wait

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_seat")]

    @property
    def spot(self) -> Spot:
        return Spot(self.table.number, self.number)

    @property
    def is_present(self) -> bool:
        return self.presence == self.Presence.PRESENT

    @property
    def is_tracked(self) -> bool:
        """Whether the entry's chips are the stack as it stands, and not only its last count."""
        is_stale = self.table.stacks_stale and self.hand_id is None
        return self.table.in_action_mode and not self.needs_count and not is_stale

    @property
    def can_be_dealt(self) -> bool:
        return self.hand_id is None and not self.needs_count


class Move(Watched):
    """A change of seat, for the screens to announce."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="moves")
    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="moves")
    from_table = models.PositiveSmallIntegerField()
    from_seat = models.PositiveSmallIntegerField()
    to_table = models.PositiveSmallIntegerField()
    to_seat = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    waiting = models.BooleanField(default=False)  # for the player's hand to end

    class Meta:
        indexes = [models.Index(fields=["event", "at"])]
