from django.db import models

from tournaments.models import Venue
from tournaments.models.watched import Watched


class Panel(models.TextChoices):
    """What can stand beside the clock. The values are stored, so they never change."""

    PLAYERS = "players", "Players"
    AVERAGE = "average", "Average stack"
    CHIPS_IN_PLAY = "chips_in_play", "Chips in play"
    NEXT_BREAK = "next_break", "Next break"
    ENTRY = "entry", "Close of entry"
    BUBBLE = "bubble", "The bubble"
    JUMP = "jump", "Next prize jump"
    PRIZES = "prizes", "Prizes"
    LEADERS = "leaders", "Chip leaders"
    CHIP_COLOURS = "chip_colours", "Chip colours"
    PURCHASES = "purchases", "Rebuys and add-ons"
    NEXT_LEVELS = "next_levels", "Next levels"
    TIME_OF_DAY = "time_of_day", "Time of day"
    SEATS = "seats", "Seat list"
    SCAN = "scan", "The code to scan"


class SidePanels(Watched):
    """The panels beside the clock on a venue's televisions, from the top down. A venue with the usual has no row."""

    venue = models.OneToOneField(Venue, on_delete=models.CASCADE, related_name="+")
    left = models.JSONField()
    right = models.JSONField()
