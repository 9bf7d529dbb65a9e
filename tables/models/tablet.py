from django.db import models

from tables.models.device import Device
from tables.models.table import Table
from tournaments.models import Staff


class Tablet(Device):
    """A dealer's device, which the floor pairs to a table."""

    table = models.ForeignKey(Table, null=True, on_delete=models.CASCADE, related_name="tablets")
    dealer = models.ForeignKey(Staff, null=True, on_delete=models.SET_NULL, related_name="+")
