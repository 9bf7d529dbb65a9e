"""Choosing the panels beside the clock."""

from tables.displays.selectors import panels
from tables.displays.selectors.panels import Arrangement, Side
from tables.models import Panel, SidePanels
from tournaments.core.change import Change
from tournaments.models import Action


def place(change: Change, panel: Panel, side: Side, above: Panel | None = None) -> str:
    _store(change, panels.of_venue(change.venue.pk).placing(panel, side, above))
    return ""


def reset(change: Change) -> str:
    _store(change, panels.USUAL)
    return "The televisions have the usual panels again."


def _store(change: Change, chosen: Arrangement) -> None:
    if chosen == panels.of_venue(change.venue.pk):
        return
    row = SidePanels.objects.filter(venue=change.venue).first() or SidePanels(venue=change.venue)
    if chosen == panels.USUAL:
        row.delete()
    else:
        row.left, row.right = list(chosen.left), list(chosen.right)
        row.save()
    change.log(Action.PANELS_CHANGED)
