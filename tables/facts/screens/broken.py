"""The seats of a table that has broken, as its tablet had them, so that a refused hand can still be corrected."""

from tables.dealer.screens.parts import NOTHING, Chair
from tables.dealer.selectors.state import Loan
from tables.seating.selectors import layout


def old_chairs(loan: Loan) -> tuple[Chair, ...]:
    """None unless such a hand is waiting."""
    sitting = next((line.sitting for line in loan.unentered if line.sitting and line.holds), ())
    if loan.is_open or not loan.in_action_mode or not loan.terms.is_running or not sitting:
        return ()
    return tuple(
        Chair(
            number=chair.number,
            entry_id=chair.seat.entry_id if chair.seat else None,
            x=chair.x,
            y=chair.y,
            style="" if chair.seat else "empty",
            does=NOTHING,
            name=chair.seat.name if chair.seat else "Open",
            blind="",
            blind_is_dead=False,
            chips=None,
            tag=None,
            won=None,
            has_button=False,
            moves_button=NOTHING,
        )
        for chair in layout.chairs(loan, sitting)
    )
