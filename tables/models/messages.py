from django.db import models

from tournaments.models import Picture, Venue
from tournaments.models.watched import Watched


class TickerMessage(Watched):
    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    text = models.TextField()
    ends_at = models.DateTimeField(null=True)  # null runs until it is removed


class Sponsor(Watched):
    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    name = models.TextField()
    picture = models.OneToOneField(Picture, on_delete=models.CASCADE, related_name="+")
