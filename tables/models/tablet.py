from django.db import models

from tables.models.table import Table
from tournaments.models import Staff


class Tablet(models.Model):
    """A browser that shows a code until the floor pairs it to a table. Deleting the row revokes it."""

    token_digest = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=6, null=True, blank=True, unique=True)
    code_expires_at = models.DateTimeField(null=True)
    table = models.ForeignKey(Table, null=True, on_delete=models.CASCADE, related_name="tablets")
    paired_at = models.DateTimeField(null=True)
    dealer = models.ForeignKey(Staff, null=True, on_delete=models.SET_NULL, related_name="+")
    heard_at = models.DateTimeField(null=True)  # to within a few seconds
    # Stored, and not worked out from the time, so that screens are told of it and an outage is not held against it.
    out_of_touch = models.BooleanField(default=False)
