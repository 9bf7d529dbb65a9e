"""The demo on a real server, with no bots, so that nothing changes but what a test sends."""

from typing import NamedTuple

_PROGRAM = """
from rules_engine.rules.rulebook import preset
from tables.simulation import demo
from django.db import transaction
from django.utils import timezone

with transaction.atomic():
    made = demo.create(preset({!r}), timezone.now())
    event = Event.objects.get(code=made.event)
    EventTable.objects.filter(event__venue=event.venue).update(bots_at=None)
    festival = event.venue.festivals.create(name="Sample festival")
    festival.events.add(event)
print(made.event, made.api_token, festival.code)
"""


class Demo(NamedTuple):
    event: str
    token: str
    festival: str


def still_demo(server, rulebook):
    return Demo(*server.manage("shell", "--command", _PROGRAM.format(rulebook)).stdout.split()[-3:])
