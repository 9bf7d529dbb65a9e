"""The director's choice of the address that codes carry."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from tournaments.core import addresses


@dataclass(frozen=True)
class AddressChoice:
    found: Sequence[addresses.Address]
    chosen: str
    in_use: str

    @property
    def is_open(self) -> bool:
        return len(self.found) > 1 or bool(self.chosen and self.found)

    @property
    def is_gone(self) -> bool:
        return self.chosen not in ("", *(one.ip for one in self.found))


def address_choice(request: HttpRequest) -> AddressChoice:
    return AddressChoice(addresses.on_offer(), addresses.chosen(), addresses.host(request))


GLOBALS = (address_choice,)
