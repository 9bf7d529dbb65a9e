from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Id, Text


class NewToken(Input):
    name: Text
    role: Text
    venue: list[Id]


class OfToken(Input):
    token: Id
