"""What the Webhooks pages send."""

from tables.webhooks.kinds import Subject
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Choice, Flag, Id, Text


class Receiver(Input):
    name: Text
    address: Text
    subject: list[Choice[Subject]]
    in_full: Flag


class OfDelivery(Input):
    delivery: Id
