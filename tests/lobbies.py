"""Nights in each state that the lobby has a screen for."""

from datetime import timedelta
from html import unescape
from io import BytesIO
from itertools import cycle

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django.utils.html import strip_tags
from PIL import Image

from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import Break, Level, Structure
from tables.cage.services import prize_deals
from tables.displays.selectors.panels import Side
from tables.displays.services import panels
from tables.floor.services import ending, stacks
from tables.live import fragments
from tables.live.pages import holder
from tables.live.store import Reader, for_one_use
from tables.messages.services import add_sponsor
from tables.models import Panel
from tables.seating.services import halts, seats, tables
from tables.simulation.sample import names
from tests.factories import Night
from tournaments.accounts.services import staff
from tournaments.core import topics
from tournaments.core.change import change_venue
from tournaments.core.names import search_form
from tournaments.events.services import clock, formats, schedule
from tournaments.looks.pictures.checking import checked
from tournaments.models import Picture, Player
from tournaments.tokens import fingerprint

LONG_NAME = "Sample Wolfeschlegelsteinhausen-Montgomery of the Long Name"
LONGEST_ANNOUNCEMENT = ("The kitchen closes in ten minutes, so please order now. Cars in the lane must move. " * 3)[
    :200
]


def words(night, topic=topics.lobby):
    """What a screen says, without its markup."""
    return " ".join(
        unescape(strip_tags(fragments.render(topic(night.event_id), night.now).replace("><", "> <"))).split()
    )


def plan(**values):
    return {"prize_plan_data": PrizePlan(**values).model_dump(mode="json")}


def at_venue(night, service, *arguments):
    outcome = change_venue(night.ask(), night.venue.pk, lambda change: service(change, *arguments))
    assert outcome.ok, outcome.message


def close_entry(night):
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    return night


def bust_down_to(night, left):
    for entry in night.seated()[left:]:
        last = night.bust(entry)
    return last


def count(night, *chips, table=1):
    counted = {entry.pk: stack for entry, stack in zip(night.seated(table), chips, strict=False)}
    night.do(night.tap(table, stacks.count, counted), reason="Sample")


def _counted(night, shares):
    """Stacks in these proportions."""
    unit = night.event.stack * night.event.entries.count() // sum(shares)
    return {entry.pk: unit * share for entry, share in zip(night.seated(), shares, strict=True)}


def deal(night, *shares, **more):
    terms = prize_deals.Terms(prize_deals.Method.CHIPS, _counted(night, shares), {}, **more)
    seen = fingerprint(prize_deals.work_out(night.event, terms))
    return night.do(lambda change: prize_deals.make(change, terms, seen), reason="Sample")


def end_on_chips(night, *shares):
    counted = _counted(night, shares)
    night.do(lambda change: ending.finish_by_chips(change, counted), overrule=True, reason="Sample")


def _night(seating, *, start=True, is_long=False, **terms):
    night = Night.at_tables(seating, start=False, now=timezone.now() - timedelta(seconds=5), **terms)
    for entry, name in zip(night.event.entries.all(), names(), strict=False):
        typed = f"{name} {LONG_NAME}"[:60] if is_long else name
        Player.objects.filter(pk=entry.player_id).update(name=typed, search_name=search_form(typed))
    if is_long:
        level = Level(small_blind=2_500_000, big_blind=5_000_000, ante=5_000_000, minutes=120)
        stages = (level, Break(minutes=10, optional=True), level.doubled(1))
        night.do(lambda change: clock.edit_structure(change, Structure(stages=stages)))
    if start:
        night.do(clock.start)
    night.wait(seconds=1)
    return night


def crowded():
    """Everything at once, at its longest."""
    prizes = plan(method="curve", percent_paid=100, gifts=[LONG_NAME])
    terms = {"name": LONG_NAME, "capacity": 120, "buy_in": 2_500_000, "starting_stack": 50_000_000, **prizes}
    night = _night(dict.fromkeys(range(1, 14), 8), is_long=True, **terms)
    for panel, side in zip(Panel, cycle((Side.LEFT, Side.RIGHT))):
        at_venue(night, panels.place, panel, side)
    count(night, *(50_000_000 + step * 1_000_000 for step in (1, -1, 2, -2, 3, -3, 4, -4)))
    for table in range(2, 7):
        origin = Spot(table, 1)
        night.do(night.on(night.at(*origin), seats.move_one, origin, Spot(table + 1, 9)))
    night.do(lambda change: tables.hold(change, 2, held=True))
    night.do(lambda change: formats.announce(change, LONGEST_ANNOUNCEMENT))
    night.do(clock.pause)
    return night


def _picture():
    Image.new("RGB", (900, 600), "teal").save(content := BytesIO(), "PNG")
    return checked(SimpleUploadedFile("sponsor.png", content.getvalue()), Picture.Purpose.SPONSOR)


def every_state():
    """For each, the event's code, and the tile that it has on a television of several clocks."""
    satellite = plan(method="seats", seat_value=40)
    found = {"crowded": crowded(), "draw": _night({1: 8, 2: 8, 3: 8}, start=False)}
    found["sign-up"] = night = Night(now=None)
    night.add_crowd(12)
    found["play"] = night = _night({1: 8, 2: 8, 3: 8})
    at_venue(night, staff.set_chips, night.venue.chip_set)
    count(night, *(night.event.stack + step * 500 for step in (1, -1, 2, -2, 3, -3, 4, -4)))
    night.add("Sample Latecomer")
    found["bubble"] = night = close_entry(_night({1: 6, 2: 6}))
    for entry in (*night.seated(1)[2:], *night.seated(2)[2:]):
        night.bust(entry)
    night.do(lambda change: halts.call_next_hand(change, 0))
    found["break"] = night = _night({1: 6})
    night.do(lambda change: clock.jump(change, change.event.structure.next_break(0), 0))
    found["sponsor"] = night = _night({1: 8, 2: 8})
    at_venue(night, add_sponsor, "Sample sponsor", _picture())
    night.do(lambda change: clock.jump(change, change.event.structure.next_break(0), 0))
    endings = {
        "in-the-money": ({}, lambda night: None),
        "winner": (plan(gifts=["A sample trophy"]), lambda night: bust_down_to(night, 1)),
        "deal": ({}, lambda night: deal(night, 3, 2, 1)),
        "tie": ({"is_long": True}, lambda night: end_on_chips(night, 1, 1, 1)),
        "satellite": (satellite, lambda night: night.do(ending.award_seats)),
        "abandoned": ({}, lambda night: deal(night, 3, 2, 1, abandoned=True)),
        "cancelled": ({}, lambda night: night.do(ending.cancel_event, reason="Sample")),
    }
    for name, (terms, end) in endings.items():
        found[name] = night = close_entry(_night({1: 6, 2: 6}, **terms))
        bust_down_to(night, 5 if name == "satellite" else 3)
        end(night)
    return {name: (night.code, _tile(night)) for name, night in found.items()}


def _tile(night):
    read = Reader(for_one_use(), timezone.now())
    holders = "".join(holder(topic(night.event_id), read) for topic in (topics.small_clock, topics.clock))
    sponsors = topics.sponsors(night.venue.pk)
    holders = holders.replace(f'<div data-topic="{sponsors}" hidden></div>', str(holder(sponsors, read)))
    return f'<div class="tile" data-clock-scope>{holders}</div>'
