from django.db import models

from tables.models.television import Television
from tournaments.models import Venue
from tournaments.models.watched import Watched


class Sound(models.TextChoices):
    MINUTE = "minute", "A minute left"
    LEVEL = "level", "A new level"
    BREAK = "break", "A break"
    MOVE = "move", "A seat move"
    BUBBLE = "bubble", "The bubble"


class SoundFile(Watched):
    """What a venue's televisions play in place of one built-in sound."""

    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="+")
    sound = models.CharField(max_length=8, choices=Sound)
    content = models.BinaryField()
    content_type = models.CharField(max_length=16)
    digest = models.CharField(max_length=64)  # in its address, so that a browser can keep it and never has an old one
    seconds = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["venue", "sound"], name="one_file_a_sound")]


class Speaker(Watched):
    """One television's sound. One that has only ever had these defaults has no row."""

    television = models.OneToOneField(Television, on_delete=models.CASCADE, related_name="+")
    is_on = models.BooleanField(default=True)
    volume = models.PositiveSmallIntegerField(default=100)
    silenced = models.JSONField(default=list)  # the sounds that it leaves out
    speech = models.BooleanField(default=True)
    tested = models.CharField(max_length=8, choices=Sound, default=Sound.LEVEL)
    tested_at = models.DateTimeField(null=True)
    # As its browser last reported.
    needs_tap = models.BooleanField(default=False)
    lacks_voice = models.BooleanField(default=False)
