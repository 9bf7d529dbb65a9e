"""The inputs that belong to no one feature."""

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, SingleSpaced, Text, Verbatim


class Nothing(Input):
    """For a request whose address says it all."""


class Remedies(Input):
    """What any tap can carry, to get through what would otherwise stop it, or to say that its money is not cash."""

    reason: Text
    approval: Text
    overrule: Flag
    sure: Flag
    paid_by: Text


class Editing(Input):
    """What a staff form showed, and which open page it is."""

    seen: Verbatim
    editor: Verbatim


class Search(Input):
    q: SingleSpaced
