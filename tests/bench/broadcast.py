"""A level change reaching every phone, against a bare `websockets` server sending the same message."""

import asyncio
import sys
from statistics import median

from django.urls import reverse

from tests.bench import servers
from tests.bench.arrivals import Arrivals
from tests.bench.devices import Device, Failed, Screen, in_turns, watching
from tests.bench.rooms import Room, data_of
from tests.bench.sockets import Socket
from tests.processes import HOST, ROOT, Process, free_port

REST_SECONDS = 0.3


def measure(report, options):
    count, rounds = (2_000, 3) if options.quick else (3_000, 5)
    port = free_port()
    bare_server = Process([sys.executable, "-m", "tests.bench.bare_sockets", HOST, port], ready_when="listen", cwd=ROOT)
    with servers.embedded(report) as server, bare_server:
        with data_of(server):
            room = Room(9 if options.quick else count).start()
        # A visitor's phone gets the clock as a player's does, and connects several times sooner.
        visitors = [Screen(Device(server), "play", room.code) for _ in range(count)]
        phones = visitors if options.quick else room.phones([server])
        ours, bare = map(median, asyncio.run(_take_turns(room, phones, server, port, rounds, report)))
    what = f"A level change reaching {count:,} sockets against a bare broadcast"
    note = f"{ours * 1000:.0f} ms against {bare * 1000:.0f} ms, to the last socket; median of {rounds}"
    report.add("broadcast_vs_bare_websockets", what, ours / bare, "x", note=note)


async def _take_turns(room, phones, server, bare_port, rounds, report):
    floor = (await room.floor(server)).device
    ours, bare = Arrivals(len(phones)), Arrivals(len(phones))
    sockets, times = [], ([], [])

    async def join(index):
        sockets.append(await Socket.open(bare_port, "/", bare.listener(index)))

    joining = asyncio.create_task(in_turns(map(join, range(len(phones) + 1))))
    async with watching(phones, report, pings=False):
        for index, phone in enumerate(phones):
            phone.socket.on_message = ours.listener(index)
        await joining
        *_, sender = sockets
        for stage in range(1, rounds + 1):

            async def jump(stage=stage):
                await floor.tap(reverse("jump", args=[room.code]), stage=stage, seen=stage - 1)

            async def relay():
                sender.send(ours.messages[0])

            times[0].append(await _time(ours, jump, stage))
            times[1].append(await _time(bare, relay, stage))
    for socket in sockets:
        socket.close()
    return times


async def _time(arrivals, cause, stage):
    took = await arrivals.time(cause, REST_SECONDS)
    if {clock["stages"][0]["index"] for clock in arrivals.clocks()} != {stage}:
        raise Failed("A socket was sent the wrong level.")
    return took
