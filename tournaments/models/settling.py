"""Settling tabs and prizes. A player goes by one of their entries, so a merge or an erasure changes nothing here."""

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.ledger import Payment
from tournaments.models.staff import Staff
from tournaments.models.watched import Watched


class Kitty(Watched):
    """The event's own money, and how the host has chosen to settle. An event with no row has the defaults."""

    event = models.OneToOneField(Event, on_delete=models.PROTECT, related_name="+")
    holder = models.ForeignKey(Entry, null=True, on_delete=models.PROTECT, related_name="+")
    settles_all = models.BooleanField(default=False)  # everybody pays it or is paid by it, and nobody pays another


class Transfer(Watched):
    """Money that went between two players or, where one side is empty, between a player and the kitty."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="transfers")
    payer = models.ForeignKey(Entry, null=True, on_delete=models.PROTECT, related_name="transfers_made")
    payee = models.ForeignKey(Entry, null=True, on_delete=models.PROTECT, related_name="+")
    cents = models.PositiveBigIntegerField()
    method = models.CharField(max_length=8, choices=Payment.Method, blank=True, default="")
    plan = models.CharField(max_length=16, blank=True)  # the fingerprint of the list on which it was ticked, if any
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    undone = models.BooleanField(default=False)
