"""Receivers of webhooks, the messages for each, and what they were last told."""

from urllib.parse import urlsplit
from uuid import uuid4

from django.db import models

from tables.webhooks.kinds import Kind
from tournaments.core.names import MAX_NAME
from tournaments.models import Venue

MAX_ADDRESS = 2_000


class Webhook(models.Model):
    """A receiver. Whatever queues a message for it, or sends one, first locks this row."""

    class State(models.TextChoices):
        ON = "on"
        PAUSED = "paused"  # its messages wait
        GONE = "gone"  # with these three it has been switched off, and nothing is kept for it
        DEAD = "dead"
        FULL = "full"

    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="webhooks")
    name = models.CharField(max_length=MAX_NAME)
    address = models.CharField(max_length=MAX_ADDRESS)  # it may hold a secret, so only `site` is ever shown
    subjects = models.JSONField(default=list)
    in_full = models.BooleanField(default=False)  # names and the shares of deals, whatever the public may see
    secret = models.CharField(max_length=64)
    old_secret = models.CharField(max_length=64, blank=True)
    old_secret_until = models.DateTimeField(null=True)

    state = models.CharField(max_length=8, choices=State, default=State.ON)
    off_at = models.DateTimeField(null=True)
    retry_at = models.DateTimeField(null=True)  # its first waiting message has failed
    taken_at = models.DateTimeField(null=True)  # a sender is at work on it
    served_at = models.DateTimeField()  # when receivers must take turns, the longest unserved goes first

    @property
    def site(self) -> str:
        parts = urlsplit(self.address)
        return f"{parts.scheme}://{parts.netloc}" + "/…" * bool(parts.path.strip("/") or parts.query)

    @property
    def is_off(self) -> bool:
        return self.off_at is not None

    @property
    def in_line(self) -> "models.QuerySet[Delivery]":
        """A test is no part of the order."""
        return self.deliveries.filter(status=Delivery.Status.WAITING).exclude(kind=Kind.TEST).order_by("pk")


class Delivery(models.Model):
    """One message for one receiver. It commits with its change, waits in the order of ids, and stays as the log."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        DROPPED = "dropped"

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="deliveries")
    key = models.UUIDField(default=uuid4)  # its `webhook-id`. Random, so a restored backup gives none out again
    kind = models.CharField(max_length=32)
    at = models.DateTimeField()
    data = models.JSONField(default=dict)  # ids and figures; never a name
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    tries = models.PositiveIntegerField(default=0)
    answer = models.CharField(max_length=200, blank=True)  # how the last try went, in Floorcall's own words
    ended_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["webhook", "status", "id"]), models.Index(fields=["webhook", "status", "kind"])]


class Noticed(models.Model):
    """An event or an entry as its venue's receivers last heard of it. A message is a difference from this."""

    name = models.CharField(max_length=32, primary_key=True)  # such as "entry:17"
    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="+")
    state = models.JSONField()
