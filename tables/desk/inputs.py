"""What the desk's requests hold."""

from tables.core.inputs import Newcomer, OfEntry, VouchedEntry
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.values import Choice, Day, Flag, Id, Text
from tournaments.models import Payment


class WalkIn(Newcomer):
    paid: Flag


class Admission(VouchedEntry):
    paid: Flag
    complimentary: Flag


class Paying(OfEntry):
    tab: Flag
    complimentary: Flag


class Purchase(OfEntry):
    kind: Choice[Payment.Kind]
    paid: Flag


class Lapse(Input):
    release: Flag


class NewName(OfEntry):
    name: Text


class Ban(Input):
    lift: Flag
    until: Later[Day]


class Merge(Input):
    duplicate: Id
