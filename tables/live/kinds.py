"""Each kind of topic: the projection that makes its view from states and ids, and the template that shows it."""

from tables.dealer.screens import table
from tables.displays.screens import clock
from tables.hands.screens import hand
from tables.live import public_kinds, staff_kinds
from tables.live.kind import Kind

KINDS = {
    "clock": Kind("parts/clock_topic.html", clock.project),
    "table": Kind("dealer/table.html", table.project),
    "hand": Kind("dealer/hand.html", hand.project),
    **public_kinds.KINDS,
    **staff_kinds.KINDS,
}
