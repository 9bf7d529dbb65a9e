"""Sign-up opens, and far more people than there are seats register at once from their phones."""

import asyncio
import json
import re
from time import perf_counter

from django.urls import reverse
from websockets.frames import Opcode

from tests.bench import servers
from tests.bench.devices import GIVE_UP_SECONDS, Device, Failed, Screen, in_turns, sleep_until, watching
from tests.bench.figures import percentile
from tests.bench.rooms import Room, data_of
from tournaments.entries.selectors import field
from tournaments.models import Entry

PEOPLE, SEATS, SECONDS = 500, 110, 10
WAITS_SECONDS = 180  # a browser tries again until it is answered, so a late answer is an error and still counts


def measure(report, options):
    with servers.embedded(report) as server, data_of(server):
        room = Room(0, capacity=SEATS)
        told, waits, used = asyncio.run(_rush(room, server, report))
        event = room.night.event
        in_order = [entry.name for entry in field.entries(event)]
        seated = room.night.names(Entry.Status.ACTIVE)
        waiting = [entry.name for entry in field.waitlist(event)]
    # Each was told on their phone where they stand, and that has to be the truth.
    places = dict.fromkeys(seated, 0) | {name: place for place, name in enumerate(waiting, 1)}
    report.error(
        "Rush: somebody was not told their true place.", sum(told.get(name) != places[name] for name in places)
    )
    report.error(f"Rush: an answer took over {GIVE_UP_SECONDS} s.", sum(ms > GIVE_UP_SECONDS * 1000 for ms in waits))
    in_line = sum(name == due for name, due in zip(waiting, in_order[SEATS:], strict=False))
    what = f"{PEOPLE} registering in {SECONDS} s for {SEATS} seats"
    report.add("rush_seated", f"{what}: seated", len(seated), exactly=SEATS)
    report.add("rush_waiting_in_order", f"{what}: waiting in order", in_line, exactly=PEOPLE - SEATS)
    note = f"{used / PEOPLE * 1000:.0f} ms of the server's processor time a person"
    report.add("rush_answer_p95_ms", f"{what}: tap to answer, p95", percentile(waits, 95), "ms", note=note)


async def _rush(room, server, report):
    """Returns the place in line that each was told (0 for a seat), the answers' times, and the server's CPU time."""
    phones, told, waits = [Device(server, WAITS_SECONDS) for _ in range(PEOPLE)], {}, []
    page = reverse("play", args=[room.code])

    async def register(n, name, due):
        await sleep_until(due)
        try:
            answer = await phones[n].tap(reverse("register", args=[room.code]), name=name, open_page=page)
            waits.append((answer.at - due) * 1000)
            said = json.loads(answer.body)
            place = re.search(r"number (\d+) on the waitlist", said["message"])
            told[name] = int(place[1]) if place else 0
            if name not in "".join(said.get("parts", ())):
                raise Failed("An answer did not carry the player's status.")
            await _reopen(screens, n, name, room)
        except Failed as failure:
            report.error(f"Rush: {failure}")

    await in_turns(phone.get(page) for phone in phones)
    screens = [Screen(phone, "play", room.code) for phone in phones]
    screens += [await room.floor(server), Screen(Device(server), "lobby", room.code)]
    async with watching(screens, report):
        began, before = perf_counter(), servers.cpu_seconds([server])
        await asyncio.gather(*(register(n, f"Player {n + 1}", began + n * SECONDS / PEOPLE) for n in range(PEOPLE)))
        return told, waits, servers.cpu_seconds([server]) - before


async def _reopen(screens, n, name, room):
    """As static/js/socket.js does after a sign-up: a new socket, which follows the player, and its whole snapshot."""
    old, new = screens[n], Screen(screens[n].device, "play", room.code)
    if old.socket.lost:
        raise Failed("A socket was dropped.")
    old.socket.send(b"", Opcode.CLOSE)
    try:
        await new.open()
    except OSError as error:
        raise Failed(f"A phone's new socket gave no snapshot: {type(error).__name__}.") from error
    finally:
        screens[n] = new if new.socket else old
    if name not in new.html:
        raise Failed("A phone's new socket does not follow its player.")
