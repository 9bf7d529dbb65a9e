"""Money and chips. An amount is never edited: a mistake gets a second row that reverses it."""

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.staff import Staff
from tournaments.models.watched import Watched


class Numbered(Watched):
    """A piece of paper. Each kind is numbered from 1 within its event, with no gaps."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="%(class)ss")
    number = models.PositiveIntegerField()
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="%(class)s_numbers_are_unique")]


class Payment(Numbered):
    class Kind(models.TextChoices):
        ENTRY = "entry"
        REENTRY = "reentry", "Re-entry"
        REBUY = "rebuy"
        ADD_ON = "add_on", "Add-on"
        BUY_IN = "buy_in", "Buy-in"
        TOP_UP = "top_up", "Top-up"
        CASH_OUT = "cash_out", "Cash-out"

    class Method(models.TextChoices):
        CASH = "", "Cash"
        CARD = "card"
        TRANSFER = "transfer"
        TICKET = "ticket"
        TAB = "tab", "On a tab"

    PARTS = ("pool", "fee", "dealer_fee", "bounty")
    FOR_A_SEAT = (Kind.ENTRY, Kind.REENTRY)

    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="payments")
    kind = models.CharField(max_length=8, choices=Kind)
    method = models.CharField(max_length=8, choices=Method, blank=True, default="")
    pool = models.BigIntegerField()
    fee = models.BigIntegerField()
    dealer_fee = models.BigIntegerField()
    bounty = models.BigIntegerField(default=0)
    cash = models.BigIntegerField(default=0)  # changed for a cash game's chips; negative when they are cashed out
    chips = models.BigIntegerField(default=0)  # of a rebuy, an add-on or a cash game
    complimentary = models.BooleanField(default=False)  # any money is the house's, not the player's
    reverses = models.OneToOneField("self", null=True, on_delete=models.PROTECT, related_name="reversal")
    is_refund = models.BooleanField(default=False)  # any other reversal voids a mistake

    @property
    def total(self) -> int:
        return self.pool + self.fee + self.dealer_fee + self.bounty + self.cash

    @property
    def is_on_tab(self) -> bool:
        return self.method == self.Method.TAB

    @property
    def is_by_ticket(self) -> bool:
        return self.method == self.Method.TICKET

    @property
    def reversal_kind(self) -> str:
        """For a row that reverses another. Nothing is refunded from a tab."""
        return ("removal" if self.is_on_tab else "refund") if self.is_refund else "void"


class Payout(Numbered):
    """Winnings handed over or, if negative, handed back."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="payouts_made")
    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="payouts")
    prize = models.BigIntegerField()
    seat = models.BigIntegerField(default=0)  # the cents of the prize that were a seat in another event
    bounties = models.BigIntegerField()
    place = models.PositiveIntegerField()
    gift = models.TextField(blank=True)
    method = models.CharField(max_length=8, choices=Payment.Method, blank=True, default="")
    reverses = models.OneToOneField("self", null=True, on_delete=models.PROTECT, related_name="reversal")

    @property
    def total(self) -> int:
        return self.prize + self.bounties

    @property
    def cash_prize(self) -> int:
        return self.prize - self.seat

    @property
    def cash(self) -> int:
        return self.total - self.seat


class Slip(Numbered):
    """Chips that left the cage for an event, or went back to it."""

    class Kind(models.TextChoices):
        FILL = "fill"
        CREDIT = "credit"

    kind = models.CharField(max_length=8, choices=Kind)
    counts = models.JSONField()  # [value, colour, count] for each chip
    total = models.BigIntegerField()


class ChipChange(Watched):
    """Chips that came into play or, if negative, left it."""

    class Why(models.TextChoices):
        BUY_IN = "buy-in", "Entries"
        REBUY = "rebuy", "Rebuys"
        ADD_ON = "add_on", "Add-ons"
        VOID = "void", "Entries taken back"
        FIELD_SIZE = "field size", "Stacks fitted to the field"
        RACE = "race", "Chip races"
        CORRECTION = "correction", "Corrections from the tray"
        FORFEIT = "forfeit", "Short blinds forfeited"
        PENALTY = "penalty", "Penalties"
        LEFT = "left", "Players who left"
        GIVEN_UP = "given up", "Stacks given up"
        DISQUALIFIED = "disqualified", "Disqualifications"
        TOP_UP = "top-up", "Top-ups"
        CASH_OUT = "cash-out", "Cash-outs"
        COLLECTION = "collection", "The collection"
        CARRIED = "carried", "Taken to another table"
        BAGGING = "bagging", "Differences in the bags"
        SURRENDERED = "surrendered", "Bags surrendered"
        ADDED = "bags added", "Bags added together"

    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="chip_changes")
    amount = models.BigIntegerField()
    why = models.CharField(max_length=16, choices=Why)
    at = models.DateTimeField()

    # A cash game's report is made from these.
    payment = models.OneToOneField(Payment, null=True, on_delete=models.PROTECT, related_name="chip_change")
    table = models.PositiveSmallIntegerField(null=True)
    dealer = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    day = models.DateField(null=True, db_index=True)  # the gaming day
    hands = models.SmallIntegerField(default=0)  # 1 for a collection, and -1 for one that is given back
