"""A room in play: dealers tap on a fixed schedule while every screen watches. The casino and the festival."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from random import Random
from time import perf_counter, process_time

from django.conf import settings
from django.utils import timezone

from tables.live import fragments
from tests.bench import bare_view, dealers, servers
from tests.bench.devices import Device, Failed, Screen, sleep_until, watching
from tests.bench.figures import Report, percentile, schedule
from tests.bench.rooms import Room, data_of

LATE_SECONDS = 2
LOBBIES = 3
BUST_TABLE = 1
MOST_PHONES_COMPARED = 300


@dataclass(frozen=True)
class Load:
    name: str
    prefix: str  # of its keys in the JSON
    tables: int
    table_size: int
    tap_every: float
    bust_every: float
    against_bare_view: bool


CASINO = Load("Casino", "", 11, 10, tap_every=2, bust_every=4, against_bare_view=False)
FESTIVAL = Load("Festival", "festival_", 300, 9, tap_every=8, bust_every=8, against_bare_view=True)
FESTIVAL_SECONDS = 56
LARGEST = replace(FESTIVAL, name="Festival of 600 tables", prefix="festival_600_", tables=600)


def casino(report, options):
    with servers.embedded(report) as server:
        Play(CASINO, [server], [server], report).run(options.seconds or (6 if options.quick else 80))


def festival(report, options):
    load = _paced(FESTIVAL, options)
    if options.tables:
        load = replace(load, name=f"Festival of {options.tables} tables", tables=options.tables)
    with servers.services(report) as (webs, processes):
        Play(load, webs, processes, report).run(options.seconds or FESTIVAL_SECONDS)


def largest_festival(report, options):
    """It has no target, so falling behind is a figure of its own. A server's traceback is still an error."""
    own = Report()
    with servers.services(report) as (webs, processes):
        Play(_paced(LARGEST, options), webs, processes, own).run(options.seconds or FESTIVAL_SECONDS)
    report.figures += own.figures
    causes = " ".join(f"({times:,}) {what.removeprefix(f'{LARGEST.name}: ')}" for what, times in own.errors.items())
    report.add(f"{LARGEST.prefix}errors", f"{LARGEST.name}: errors", own.errors.total(), note=causes)


def _paced(load, options):
    return replace(load, tap_every=options.tap_every or load.tap_every)


class Play:
    def __init__(self, load, webs, processes, report):
        self.load, self.webs, self.processes, self.report = load, webs, processes, report
        self.taps = defaultdict(list)  # milliseconds until the other screen had it, by kind
        self.busts, self.memory = [], []

    def run(self, seconds):
        with data_of(self.webs[0]):
            self.room = room = Room(self.load.tables * self.load.table_size, self.load.table_size)
            room.start().track_hands()
            self.dealers = {n: dealers.InActionMode(Random(n)) for n in room.numbers if n != BUST_TABLE}
            room.stagger(self.dealers)
            self.dealers[BUST_TABLE] = dealers.AtABust()
            room.bring_to_a_bust(BUST_TABLE)
            self._compare(asyncio.run(self._play(seconds)))
        self._add_figures(seconds)

    async def _play(self, seconds):
        """Returns the screens to compare with the database."""
        room, webs = self.room, self.webs
        if self.load.against_bare_view:
            self.bare_ms = await bare_view.median_time(webs)  # while they are idle: a loaded one would flatter
        self.floor = await room.floor(webs[-1])
        pairs = {n: [room.tablet(webs[n % len(webs)], n) for _ in range(2)] for n in room.numbers}
        # With two servers, a table's taps go to the one that does not hold its sockets, so each crosses Redis.
        self.tapping = {n: room.tablet(webs[(n + 1) % len(webs)], n).device for n in room.numbers}
        lobbies = [Screen(Device(webs[index % len(webs)]), "lobby", room.code) for index in range(LOBBIES)]
        phones, tablets = room.phones(webs), [screen for pair in pairs.values() for screen in pair]
        async with watching([self.floor, *lobbies, *tablets, *phones], self.report):
            used, own, began = servers.cpu_seconds(self.processes), process_time(), perf_counter() + 0.2
            dealing = (self._deal(number, *pair, began, seconds) for number, pair in pairs.items())
            await asyncio.gather(self._weigh(began, seconds), *dealing)
            self.lasted, self.own_cpu_seconds = perf_counter() - began, process_time() - own
            self.cpu_seconds = servers.cpu_seconds(self.processes) - used
            await asyncio.sleep(settings.LIVE_SWEEP_SECONDS + LATE_SECONDS)
        return [self.floor, *lobbies, *tablets, *Random(0).sample(phones, min(len(phones), MOST_PHONES_COMPARED))]

    async def _deal(self, number, tablet, other, began, seconds):
        every = self.load.bust_every / 2 if number == BUST_TABLE else self.load.tap_every
        # A tap is timed from when it was due, so a slow server cannot ease its own load.
        times = [began + offset for offset in schedule(every, seconds, Random(number).random())]
        for done, due in enumerate(times):
            await sleep_until(due)
            tap = self.dealers[number].next_tap(tablet.html)
            try:
                await self._tap(self.tapping[number], tap, due, tablet, other)
            except Failed as failure:
                self.report.error(f"{self.load.name}: {failure}")
                self.report.error(f"{self.load.name}: a tap was not sent, after an error.", len(times) - done - 1)
                return

    async def _tap(self, device, tap, due, tablet, other):
        waits = [other.shows(tap.has_shown), tablet.shows(tap.has_shown)]
        if tap.does in ("bust", "undo"):
            waits.append(self.floor.shows(lambda html: ('id="suggestion-' in html) == (tap.does == "bust")))
        _, seen_at, _, *floor_at = await asyncio.gather(device.tap(tap.path, **tap.form), *waits)
        self._note(self.taps[tap.does], seen_at - due)
        if tap.does == "bust":
            self._note(self.busts, floor_at[0] - due)

    def _note(self, samples, seconds):
        samples.append(seconds * 1000)
        if seconds > LATE_SECONDS:
            self.report.error(f"{self.load.name}: a screen was over {LATE_SECONDS} s late.")

    async def _weigh(self, began, seconds):
        for offset in [*schedule(4, seconds, 0), seconds]:
            await sleep_until(began + offset)
            self.memory.append(await asyncio.to_thread(servers.megabytes, self.processes))

    def _compare(self, screens):
        shown = [fragment for screen in screens for fragment in screen.fragments.items()]
        true = {topic: fragments.render(topic, timezone.now()) for topic in dict(shown)}
        for topic, html in shown:
            if html != true[topic]:
                self.report.error(f"{self.load.name}: a screen's {topic.partition(':')[0]} was out of date at the end.")

    def _add_figures(self, seconds):
        load, add = self.load, self.report.add
        taps = [one for samples in self.taps.values() for one in samples]
        starts, ends = len(self.taps["deal"]), len(self.taps["end"])
        if not (starts and ends):
            self.report.error(f"{load.name}: the run was too short for hands to start and end.")
        for key, what, samples, counted in (
            ("tap_to_screen", "tap to the table's other screen", taps, f"taps ({starts} deals, {ends} ends of hands)"),
            ("bust_to_suggestion", "bust to the floor's suggestion", self.busts, "busts"),
        ):
            spread = f"; median {percentile(samples, 50):.0f} ms, worst {max(samples):.0f} ms" if samples else ""
            note = f"{len(samples):,} {counted} in {seconds} s{spread}"
            p95 = percentile(samples, 95)
            add(f"{load.prefix}{key}_p95_ms", f"{load.name}: {what}, p95", p95, "ms", note=note)
        add(f"{load.prefix}memory_mb", f"{load.name}: peak memory", max(self.memory), "MB")
        self._add_processor_time(len(taps))

    def _add_processor_time(self, taps):
        load, add = self.load, self.report.add
        percent, note = (
            self.cpu_seconds / self.lasted * 100,
            f"making the load took {self.own_cpu_seconds / self.lasted:.0%}",
        )
        add(f"{load.prefix}cpu_percent", f"{load.name}: processor time", percent, "% of a core", note=note)
        if load.against_bare_view:
            each = self.cpu_seconds * 1000 / taps if taps else None
            what = f"{load.name}: processor time a tap, against a bare view"
            note = f"{each:.1f} ms against {self.bare_ms:.1f} ms" if taps else ""
            add(f"{load.prefix}cpu_per_tap_vs_bare_view", what, each and each / self.bare_ms, "x", note=note)
