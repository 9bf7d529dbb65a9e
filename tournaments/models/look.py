from django.db import models

from tournaments.models.picture import Picture
from tournaments.models.venue import Venue
from tournaments.models.watched import Watched


class Look(Watched):
    """A venue that has chosen nothing has no row. The colours are as they were chosen, before any adjustment."""

    venue = models.OneToOneField(Venue, on_delete=models.CASCADE, related_name="+")
    theme = models.CharField(max_length=16)
    accent = models.CharField(max_length=7, blank=True)
    page = models.CharField(max_length=7, blank=True)
    logo = models.ForeignKey(Picture, null=True, on_delete=models.SET_NULL, related_name="+")
    background = models.ForeignKey(Picture, null=True, on_delete=models.SET_NULL, related_name="+")
