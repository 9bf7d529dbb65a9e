"""Tickets: the seats that a satellite gives, each of which pays once for an entry to an event that it names."""

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.ledger import Payment
from tournaments.models.player import Player
from tournaments.models.staff import Staff
from tournaments.models.venue import Organisation
from tournaments.models.watched import Watched


class Satellite(Watched):
    """An event whose seats are tickets. Here and in `enters`, a day of a tournament stands for all its days."""

    event = models.OneToOneField(Event, on_delete=models.PROTECT, related_name="satellite")
    enters = models.ManyToManyField(Event, related_name="+")


class Ticket(Watched):
    """An entry has one for as long as its payout slips give it a seat."""

    class Ended(models.TextChoices):
        NOT = ""
        VOID = "void"  # by staff, and the house keeps its value
        WITHDRAWN = "withdrawn"  # the seat was taken back, or its slip was voided

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="tickets")
    number = models.PositiveIntegerField()  # from 1 in the organisation, with no gaps
    satellite = models.ForeignKey(Satellite, on_delete=models.PROTECT, related_name="tickets")
    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="tickets")  # that won it
    holder = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="tickets")
    value = models.PositiveBigIntegerField()  # the cents of the satellite's pool that paid for it
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    ended = models.CharField(max_length=16, choices=Ended, blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "number"], name="ticket_numbers_are_unique"),
            models.UniqueConstraint(fields=["entry"], condition=~models.Q(ended="withdrawn"), name="one_ticket_a_seat"),
        ]

    @property
    def label(self) -> str:
        return f"Ticket {self.number:04}"


class Redemption(Watched):
    """The payment that a ticket made."""

    ticket = models.ForeignKey(Ticket, on_delete=models.PROTECT, related_name="redemptions")
    payment = models.OneToOneField(Payment, on_delete=models.PROTECT, related_name="redemption")
    returned = models.BooleanField(default=False)  # the payment has been reversed

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ticket"], condition=models.Q(returned=False), name="a_ticket_pays_once")
        ]


class CashedSeat(Watched):
    """The winner takes the value of their seat, so all their prize is money."""

    entry = models.OneToOneField(Entry, on_delete=models.PROTECT, related_name="cashed_seat")
