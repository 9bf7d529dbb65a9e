"""A cashier's shift, and the money that goes through its drawer."""

from django.db import models

from tournaments.models.event import Event
from tournaments.models.ledger import Payment, Payout
from tournaments.models.log import LogEntry
from tournaments.models.settling import Transfer
from tournaments.models.staff import Staff
from tournaments.models.venue import Venue


class Shift(models.Model):
    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="shifts")
    number = models.PositiveIntegerField()
    cashier = models.ForeignKey(Staff, on_delete=models.PROTECT, related_name="+")
    currency = models.CharField(max_length=3)
    opening_float = models.PositiveBigIntegerField()
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["venue", "number"], name="shift_numbers_are_unique"),
            models.UniqueConstraint(fields=["cashier"], condition=models.Q(closed_at=None), name="one_open_shift_each"),
        ]

    @property
    def is_open(self) -> bool:
        return self.closed_at is None


class DrawerLine(models.Model):
    """Money that came in or, if negative, went out. With no shift, it has not reached a drawer."""

    class Kind(models.TextChoices):
        TAKEN = "taken"
        GIVEN_BACK = "back", "Given back"
        PAID_OUT = "out", "Paid out"
        ADDED = "added"
        DROPPED = "dropped"

    shift = models.ForeignKey(Shift, null=True, on_delete=models.PROTECT, related_name="lines")
    kind = models.CharField(max_length=8, choices=Kind)
    method = models.CharField(max_length=8, choices=Payment.Method, blank=True, default="")
    cents = models.BigIntegerField()
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    is_after_close = models.BooleanField(default=False)  # a correction that is noted, and is in none of its figures

    # Cash that is added or dropped has none of these four.
    event = models.ForeignKey(Event, null=True, on_delete=models.PROTECT, related_name="+")
    payment = models.ForeignKey(Payment, null=True, on_delete=models.PROTECT, related_name="drawer_lines")
    payout = models.ForeignKey(Payout, null=True, on_delete=models.PROTECT, related_name="drawer_lines")
    transfer = models.ForeignKey(Transfer, null=True, on_delete=models.PROTECT, related_name="drawer_lines")

    # The adding or dropping, or the handing in that brought it to its shift.
    logged = models.ForeignKey(LogEntry, null=True, on_delete=models.PROTECT, related_name="+")


class DrawerCount(models.Model):
    """The first closes its shift, and each later one corrects it. The log has who counted, when and why."""

    shift = models.ForeignKey(Shift, on_delete=models.PROTECT, related_name="counts")
    cents = models.PositiveBigIntegerField()
    logged = models.OneToOneField(LogEntry, on_delete=models.PROTECT, related_name="+")
