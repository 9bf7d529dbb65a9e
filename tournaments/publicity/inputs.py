"""What the Privacy page sends."""

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Choice, Flag
from tournaments.models import Publicity


class Chosen(Input):
    name_style: Choice[Publicity.Names]
    stacks: Flag
    shares: Flag
