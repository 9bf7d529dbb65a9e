from django.db import models

from tournaments.models.venue import Venue
from tournaments.models.watched import Watched


class Publicity(Watched):
    """What a venue shows to those who are not its staff. One that has chosen nothing has no row."""

    class Names(models.TextChoices):  # from the most open to the strictest
        FULL = "full", "Full names"
        FIRST = "first", "First name and initial"
        INITIALS = "initials", "Initials"

    venue = models.OneToOneField(Venue, on_delete=models.CASCADE, related_name="+")
    names = models.CharField(max_length=8, choices=Names)
    stacks = models.BooleanField()
    shares = models.BooleanField()  # of a deal
