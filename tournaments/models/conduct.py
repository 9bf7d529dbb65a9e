from datetime import datetime

from django.db import models

from rules_engine.rules.penalties import Kind
from rules_engine.rules.sections.conduct import MAX_NAME
from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.log import MAX_REASON
from tournaments.models.player import Player
from tournaments.models.staff import Staff
from tournaments.models.watched import Watched

MAX_STATEMENT = 5_000


class Ban(Watched):
    """It holds at every venue of the player's organisation."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="bans")
    reason = models.CharField(max_length=MAX_REASON)
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True)  # null is for good


class Penalty(Watched):
    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="penalties")
    kind = models.CharField(max_length=16, choices=[(kind.value, kind.value) for kind in Kind])
    amount = models.PositiveBigIntegerField()
    offence = models.CharField(max_length=MAX_NAME)
    note = models.CharField(max_length=MAX_REASON, blank=True)
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    hands_left = models.PositiveIntegerField(null=True)  # still to be dealt; null once the last of them is over
    ends_at = models.DateTimeField(null=True)
    withdrawn = models.BooleanField(default=False)

    @staticmethod
    def serving(now: datetime) -> models.Q:
        return models.Q(withdrawn=False) & (models.Q(hands_left__isnull=False) | models.Q(ends_at__gt=now))

    def is_served_at(self, now: datetime) -> bool:
        return not self.withdrawn and (self.hands_left is not None or (self.ends_at or now) > now)

    @property
    def words(self) -> str:
        if not self.amount:
            return f"a {self.kind}"
        return f"{self.amount:,} {self.kind.removesuffix('s') if self.amount == 1 else self.kind}"


class Incident(Watched):
    """Something that needs a written report by a deadline."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="incidents")
    penalty = models.OneToOneField(Penalty, null=True, on_delete=models.PROTECT, related_name="incident")
    subject = models.CharField(max_length=MAX_REASON)
    at = models.DateTimeField()
    due_at = models.DateTimeField()
    needs_dealer = models.BooleanField()
    completed_at = models.DateTimeField(null=True)


class Statement(models.Model):
    """One person's report of an incident. It is never edited: a correction is another one."""

    class By(models.TextChoices):
        FLOOR = "floor"
        DEALER = "dealer"

    incident = models.ForeignKey(Incident, on_delete=models.PROTECT, related_name="statements")
    by = models.CharField(max_length=8, choices=By)
    author = models.ForeignKey(Staff, on_delete=models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField()
