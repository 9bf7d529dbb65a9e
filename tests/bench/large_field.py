"""The largest field: its draw, its balancing plans, and the floor's pages."""

import asyncio
from random import Random
from statistics import median
from time import perf_counter

from django.urls import reverse

from tables.seating.services import seats
from tests.bench import servers
from tests.bench.devices import Failed
from tests.bench.rooms import Room, data_of

PLAYERS = 5_400
ROUNDS = 5


def measure(report, options):
    with servers.embedded(report) as server, data_of(server):
        room, what = Room(PLAYERS), f"{PLAYERS:,} players"
        night, code = room.night, room.code
        floor = asyncio.run(room.floor(server)).device
        pages = {"floor before the draw": _page(floor, reverse("floor", args=[code]))}

        began = perf_counter()
        drawn = asyncio.run(floor.tap(reverse("draw", args=[code]), everyone=1))
        if len(night.seated()) != PLAYERS:
            raise Failed("The draw left somebody without a seat.")
        report.add("draw_ms", f"{what}: seat draw", (drawn.at - began) * 1000, "ms")

        room.start()
        for entry in night.seated(1)[:3]:
            night.bust(entry)
        _plan(report, night, "balance")

        entry = night.seated(2)[0]
        paths = {name: reverse(name, args=[code]) for name in ("floor", "desk", "log", "room-sheet", "change-sheet")}
        paths["search"] = reverse("floor-find", args=[code]) + "?q=ada"
        paths["table-sheet"] = reverse("table-sheet", args=[code, 2])
        paths["entry-sheet"] = reverse("entry-sheet", args=[code, entry.pk])
        pages |= {name.replace("-", " "): _page(floor, path) for name, path in paths.items()}

        gone = [entry.pk for entry in Random(0).sample(night.seated(), PLAYERS // 20)]
        night.do(lambda change: seats.vacate(change, gone) and "")
        _plan(report, night, "break")
    note = ", ".join(f"{name} {took:.0f}" for name, took in pages.items())
    report.add("slowest_page_ms", f"{what}: slowest staff page", max(pages.values()), "ms", note=note)


def _page(device, path):
    took = []
    for _ in range(ROUNDS):
        began = perf_counter()
        took.append((asyncio.run(device.get(path)).at - began) * 1000)
    return median(took)


def _plan(report, night, kind):
    """From reading the seats to having the moves, in this process: no request asks for a plan alone."""
    took = []
    for _ in range(ROUNDS):
        began = perf_counter()
        suggestion = night.suggestion()
        took.append((perf_counter() - began) * 1000)
    if suggestion is None or suggestion.plan.kind != kind:
        raise Failed(f"There was no plan to {kind}.")
    what, note = f"{PLAYERS:,} players: a plan to {kind} tables", f"{len(suggestion.plan.moves)} moves"
    report.add(f"{kind}_plan_ms", what, median(took), "ms", note=note)
