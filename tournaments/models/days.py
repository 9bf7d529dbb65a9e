"""A tournament that takes more than one day: its flights and later days, and the bags that go from one to the next."""

from django.db import models

from rules_engine.days.bags import Fate
from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.ledger import Numbered
from tournaments.models.venue import Venue
from tournaments.models.watched import Watched


class Tournament(Watched):
    """What joins the events that have one pool and one result. A one-day event has none."""

    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)


class Day(Watched):
    """An event's place in its tournament, and when its play stops."""

    event = models.OneToOneField(Event, on_delete=models.PROTECT, related_name="day")
    number = models.PositiveSmallIntegerField()
    letter = models.CharField(max_length=2, blank=True)  # only a starting flight has one
    last_level = models.PositiveSmallIntegerField(default=0)  # it ends after this level; 0 for no such end
    percent_left = models.DecimalField(max_digits=5, decimal_places=2, default=0)  # or at this share of its entries

    # Only a later day has these.
    takes_entries = models.BooleanField(default=False)  # it stays open for entry, until the level at which that closes
    drawn_at = models.DateTimeField(null=True)
    opened_at = models.DateTimeField(null=True)  # the entries of the days before it have moved into its event

    @property
    def label(self) -> str:
        return f"{self.number}{self.letter}"

    @property
    def is_flight(self) -> bool:
        return bool(self.letter)

    @property
    def is_closed(self) -> bool:
        """Whether it is only for those who have bagged."""
        return self.number > 1 and not self.takes_entries

    @property
    def awaits_bags(self) -> bool:
        return self.number > 1 and self.opened_at is None


class Bag(Numbered):
    """A survivor's chips at the end of a day. It stays with the event in which it was sealed, as its slip does."""

    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="bags")
    chips = models.PositiveBigIntegerField()
    table = models.PositiveSmallIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    voided = models.BooleanField(default=False)

    # From the next day's draw.
    fate = models.CharField(max_length=16, choices=[(fate.value, fate.value) for fate in Fate], blank=True)
    next_table = models.PositiveSmallIntegerField(null=True)
    next_seat = models.PositiveSmallIntegerField(null=True)

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.UniqueConstraint(fields=["event", "entry"], condition=models.Q(voided=False), name="one_bag_a_day"),
        ]
