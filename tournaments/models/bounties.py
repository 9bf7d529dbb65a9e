"""The envelopes of mystery bounties. Flat and progressive ones follow from the payments and the knockouts."""

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.watched import Watched


class Drum(Watched):
    """The bounty pool, once it has been cut. It serves the later days of its event's tournament too."""

    event = models.OneToOneField(Event, on_delete=models.PROTECT, related_name="+")
    cut_at = models.DateTimeField()
    hunted = models.JSONField()  # the ids of the entries whose knockout wins an envelope
    left = models.JSONField()  # cents, largest first. Which comes next is not decided until it is drawn


class Envelope(Watched):
    """One that has been drawn for an entry's knockout. It belongs to whoever is credited with that."""

    entry = models.OneToOneField(Entry, on_delete=models.PROTECT, related_name="envelope")
    cents = models.PositiveBigIntegerField()
