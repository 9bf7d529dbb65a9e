"""A series of events that share a public page."""

from django.db import models

from tournaments.models.event import Event
from tournaments.models.venue import Venue
from tournaments.models.watched import Watched
from tournaments.tokens import new_code


class Festival(Watched):
    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="festivals")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    # Any one day of a tournament stands for all its days, whenever they are added.
    events = models.ManyToManyField(Event, related_name="+")
