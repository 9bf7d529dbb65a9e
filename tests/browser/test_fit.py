"""In a crowded event a dealer's tablet cuts no figure off, and its targets are large."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph
from tests.browser.tablet import fits

CROWDED = """
from django.utils import timezone
from random import Random
from itertools import islice
from rules_engine.blinds import Level, Structure
from rules_engine.payouts import Band, PayoutTable
from rules_engine.rulebook import preset
from tables.seating.services import seats
from tables.simulation.sample import Sample, names
from tournaments.accounts.services import links
from tournaments.events.services import clock, events
from tournaments.models import Link

now = timezone.now()
sample = Sample.create(preset("standard"), now, Random(1), capacity=110, table_size=10, buy_in=2_500_000,
                       starting_stack=50_000_000)
level = Level(small_blind=2_500_000, big_blind=5_000_000, ante=5_000_000, minutes=120)
sample.do(lambda change: clock.edit_structure(change, Structure(stages=(level, level))))
table = PayoutTable(bands=(Band(min_entries=2, percent=(100,)), Band(min_entries=100, percent=(1,) * 100)))
sample.do(lambda change: events.edit_payouts(change, table, 100))
for name in islice(names(), 105):
    sample.add_player(f"{name} of the Very Long Sample Family Name")
sample.do(lambda change: seats.draw(change, everyone=True))
print(sample.event.code, links.issue(Link.Kind.DEMO, now, staff=sample.ask.staff))
"""

pytestmark = pytest.mark.soak


def test_seven_digit_blinds_and_long_names_fit_a_tablet(room):
    room.code, token = room.server.manage("shell", "-v", "0", "-c", CROWDED).stdout.split()
    room.floor = connected(room.open("laptop", f"/demo/{token}/"))
    button(room.floor, "Start the clock").click()
    expect(button(room.floor, "Pause")).to_be_visible()
    photograph(room.floor, "crowded-floor")
    fits(room.pair_tablet(1), "crowded-tablet", [(1280, 800), (1024, 700), (800, 1280)])
