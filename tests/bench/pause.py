"""A pause of the clock reaching the lobby's screens, against a bare view."""

import asyncio
from statistics import median

from django.urls import reverse

from tests.bench import bare_view, servers
from tests.bench.arrivals import Arrivals
from tests.bench.devices import Device, Failed, Screen, watching
from tests.bench.rooms import Room, data_of

LOBBIES, PLAYERS, TABLE_SIZE = 10, 110, 10
WARM_UP, ROUNDS = 3, 40
SETTLE_SECONDS = 0.1  # for whatever else a change redraws, which would slow the bare view and flatter the ratio


def measure(report, options):
    with servers.embedded(report, bare_view.SETTINGS) as server:
        with data_of(server):
            room = Room(PLAYERS, TABLE_SIZE).start()
        ours, bare = asyncio.run(_take_turns(room, server, report))
    what = f"A pause reaching {LOBBIES} lobby screens, against a bare view"
    note = f"{ours:.1f} ms against {bare:.1f} ms, to the last screen; median of {ROUNDS}"
    report.add("pause_vs_bare_view", what, ours / bare, "x", note=note)


async def _take_turns(room, server, report):
    """Returns the median milliseconds of a pause and of the bare view."""
    floor = (await room.floor(server)).device
    lobbies = [Screen(Device(server), "lobby", room.code) for _ in range(LOBBIES)]
    pause, resume = (reverse(name, args=[room.code]) for name in ("pause", "resume"))
    ours, bare = [], []
    async with watching(lobbies, report, pings=False):
        for _ in range(WARM_UP + ROUNDS):
            await asyncio.sleep(SETTLE_SECONDS)
            bare.append(await bare_view.time_to_answer(floor))
            ours.append(await _reach(lobbies, floor, pause, "paused"))
            await _reach(lobbies, floor, resume, "running")
    return median(ours[WARM_UP:]), median(bare[WARM_UP:])


async def _reach(lobbies, floor, path, state):
    """The milliseconds from the floor's request until the last screen has the clock in that state."""
    arrivals = Arrivals(len(lobbies))
    for index, lobby in enumerate(lobbies):
        lobby.socket.on_message = arrivals.listener(index)
    took = await arrivals.time(lambda: floor.tap(path), bare_view.REST_SECONDS)
    if {clock["state"] for clock in arrivals.clocks()} != {state}:
        raise Failed(f"A screen's clock was not {state}.")
    return took * 1000
