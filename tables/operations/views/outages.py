from tables.floor.views.floor_taps import floor_tap
from tables.operations import inputs
from tables.operations.services import outages
from tournaments.core.change import EventChange


@floor_tap
def answer(change: EventChange, sent: inputs.OutageAnswer) -> str:
    return (outages.give_back if sent.give else outages.dismiss)(change, sent.outage)
