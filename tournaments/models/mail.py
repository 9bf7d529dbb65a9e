from django.db import models

from tournaments.models.entry import Entry


class Mail(models.Model):
    """An email that is still to be sent. It commits with the change that caused it, and is worded when it goes."""

    class Kind(models.TextChoices):
        REGISTERED = "registered"
        WAITLISTED = "waitlisted"
        CALLED = "called"
        EVENT_CANCELLED = "event_cancelled"
        DRAWN = "drawn"  # for a later day

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    send_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
