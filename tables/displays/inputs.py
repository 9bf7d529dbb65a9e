"""What a player's phone and the lobby's screens send."""

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Text, Verbatim


class SignUp(Input):
    name: Text
    code: Text
    declared: Flag
    email: Text
    shown: Text


class ScreenKey(Input):
    key: Verbatim
