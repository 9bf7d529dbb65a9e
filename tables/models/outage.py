from datetime import timedelta

from django.db import models

from tournaments.models import Action, Event, LogEntry
from tournaments.models.watched import Watched


class Pulse(models.Model):
    """When a part of the installation last showed that it works, by writing this row."""

    class Part(models.TextChoices):
        SERVER = "server"  # any web process
        SCHEDULER = "scheduler"

    part = models.CharField(max_length=16, choices=Part, primary_key=True)
    at = models.DateTimeField()
    since = models.DateTimeField()  # the end of its last silence


class EventPulse(models.Model):
    """The latest time that an event has seen. A clock that reads earlier has been set back."""

    event = models.OneToOneField(Event, primary_key=True, on_delete=models.CASCADE, related_name="pulse")
    at = models.DateTimeField()


class Outage(Watched):
    """A time during an event in which nothing could be recorded. One that ends before it began is a setback."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="outages")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    stage = models.PositiveIntegerField()  # of the clock, when it began
    lost_seconds = models.PositiveBigIntegerField()  # for which the clock ran meanwhile
    answer = models.ForeignKey(LogEntry, null=True, on_delete=models.PROTECT, related_name="+")

    @property
    def is_setback(self) -> bool:
        return self.ended_at < self.began_at

    @property
    def is_given_back(self) -> bool:
        return self.answer is not None and self.answer.action == Action.OUTAGE_GIVEN_BACK and not self.answer.undone

    @property
    def length(self) -> timedelta:
        return abs(self.ended_at - self.began_at)

    @property
    def seconds(self) -> int:
        return round(self.length.total_seconds())

    @property
    def rough_seconds(self) -> int:
        """A setback is measured from the last pulse, so an hour comes out a few seconds short."""
        return self.seconds if self.seconds < 110 else round(self.seconds / 60) * 60
