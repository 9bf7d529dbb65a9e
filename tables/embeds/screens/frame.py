"""What every embed has around its rows or its clock."""

from dataclasses import dataclass

from tables.displays.screens.event_list import Message


@dataclass(frozen=True)
class Frame:
    title: str
    subtitle: str
    address: str  # of the public page that has the rest
    link: str
    message: Message | None = None  # in place of the rows or the clock
