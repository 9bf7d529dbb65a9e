from django.db import models


class Device(models.Model):
    """A browser that shows a code until staff pair it. Deleting the row revokes it."""

    token_digest = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=6, null=True, blank=True, unique=True)
    code_expires_at = models.DateTimeField(null=True)
    paired_at = models.DateTimeField(null=True)
    heard_at = models.DateTimeField(null=True)  # to within a few seconds
    # Stored, and not worked out from the time, so that screens are told of it and an outage is not held against it.
    out_of_touch = models.BooleanField(default=False)

    class Meta:
        abstract = True
