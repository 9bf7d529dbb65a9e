from django.db import models

from tables.models.report import PlayerReport
from tournaments.models import Entry, Phone
from tournaments.models.watched import Watched


class PhoneClaim(Watched):
    """A phone's word that it belongs to a listed player. It grants nothing until the floor approves it."""

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="phone_claims")
    token_digest = models.CharField(max_length=64, db_index=True)  # empty while `phone` has it
    phone = models.ForeignKey(Phone, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=PlayerReport.Status, default=PlayerReport.Status.WAITING)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry"], condition=models.Q(status="waiting"), name="one_waiting_claim")
        ]
