"""Fill and credit slips."""

from collections.abc import Mapping

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, Slip
from tournaments.money.selectors.accounts import slip_totals
from tournaments.money.services.payments import numbered


def write(change: EventChange, kind: Slip.Kind, counts: Mapping[int, int]) -> str:
    """`counts` are by the chip's value. A wrong slip is put right by one of the other kind."""
    colours = {chip.value: chip.colour for chip in change.venue.chip_set.chips}
    if counts.keys() - colours.keys():
        raise Refusal("The venue's chips have changed. Reload the page and count again.")
    listed = [[value, colours[value], count] for value, count in sorted(counts.items()) if count]
    if not listed:
        raise Refusal("Enter how many chips of each colour.")
    total = sum(value * count for value, count in counts.items())
    slip = numbered(change, Slip, kind=kind, counts=listed, total=total)
    change.log(Action.SLIP_WRITTEN, kind=kind, number=slip.number, chips=total)
    out = slip_totals(change.event)["out"]
    state = f"{out:,} are out." if out > 0 else f"{-out:,} more came back than went out." if out else "The slips agree."
    return f"{kind.label} slip {slip.number} is for {total:,}. {state}"
