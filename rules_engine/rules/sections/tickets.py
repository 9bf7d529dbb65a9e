"""The rulebook's section on the tickets that a satellite gives."""

from typing import Annotated, Literal

from rules_engine.rules.setting import Says, Section


class Tickets(Section):
    title = "Tickets"
    fixed = {
        "ticket": "A ticket belongs to one player, and pays the whole price of one entry. It is not money.",
    }

    second_ticket: Annotated[
        Literal["value", "nominee"],
        Says(
            {
                "value": "A winner who already has a ticket to the same event takes its value in money.",
                "nominee": "A winner who already has a ticket to the same event names somebody else to have it.",
            }
        ),
    ] = "value"
