from tables.floor.views.floor_taps import floor_tap
from tables.operations.services import outages
from tournaments.core.change import EventChange
from tournaments.core.posted import Posted


@floor_tap
def answer(change: EventChange, posted: Posted) -> str:
    return (outages.give_back if posted.flag("give") else outages.dismiss)(change, posted.number("outage"))
