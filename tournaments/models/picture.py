from django.db import models
from django.urls import reverse

from tournaments.models.venue import Venue
from tournaments.tokens import new_token


class Picture(models.Model):
    """A picture that Floorcall has encoded itself. Its pixels never change, so its address can be cached for good.

    Read one with `defer("content")`, unless it is to be served.
    """

    class Purpose(models.TextChoices):
        LOGO = "logo"
        BACKGROUND = "background"
        SPONSOR = "sponsor"

    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="pictures")
    code = models.CharField(max_length=32, unique=True, default=new_token)
    purpose = models.CharField(max_length=16, choices=Purpose)
    content_type = models.CharField(max_length=16)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # A transparent picture whose outline cannot be made out there, and so needs something behind it.
    lost_on_dark = models.BooleanField(default=False)
    lost_on_light = models.BooleanField(default=False)
    # The least and the most of red, green and blue in any pixel, from which a background's scrim is worked out.
    darkest = models.CharField(max_length=7, default="#000000")
    lightest = models.CharField(max_length=7, default="#ffffff")
    draft_since = models.DateTimeField(null=True)  # chosen for a preview, and not saved yet
    content = models.BinaryField()

    @property
    def address(self) -> str:
        return reverse("picture", args=[self.code])
