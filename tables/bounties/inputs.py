"""What requests about bounties hold."""

from tables.cage.inputs import Cents
from tables.core.inputs import OfEntry


class DrawnEnvelope(OfEntry):
    cents: Cents
