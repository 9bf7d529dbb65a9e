"""Enters a file's hands on the real tablet, counts the taps, and checks the stacks that the server ends with."""

import asyncio
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from django.db import connections
from playwright.async_api import async_playwright

from tests import programs
from tests.bench import fewest, histories, servers
from tests.bench.figures import percentile
from tests.bench.laid_table import LaidTable
from tests.bench.rooms import data_of
from tests.bench.touching import Tablet
from tests.browser.conftest import QUIET

WAYS = {"action by action": fewest.action_by_action, "straight to the result": fewest.straight_to_the_result}
TABLETS = 4  # so that the cores have work while one waits for a frame
HANDS_A_TABLET = 10  # fewer are not worth opening another for
TIMED_HANDS, QUICKLY_TIMED_HANDS = 12, 2


def measure(report, options):
    file, program = options.hands, programs.chromium()
    for fault in file.faults:
        report.error(fault)
    with servers.embedded(report) as server, data_of(server), ThreadPoolExecutor(1) as database:
        entering = Entering(server, database, report)
        asyncio.run(entering.run(program, file.hands, QUICKLY_TIMED_HANDS if options.quick else TIMED_HANDS))
        database.submit(connections.close_all)
    _add_figures(report, file, entering)


class Entering:
    def __init__(self, server, database, report):
        self.server, self.database, self.report = server, database, report
        self.counts = defaultdict(list)  # each hand's taps, by the way that it was entered
        self.shown_after = defaultdict(list)  # milliseconds, "online" and "offline"

    async def run(self, program, hands, timed):
        async with async_playwright() as playwright:
            self.browser = await playwright.chromium.launch(executable_path=program, args=QUIET)
            # In this order a tablet seldom needs another table, or other keys.
            in_order = sorted(hands, key=lambda hand: (len(hand.played.seats), hand.stakes.smallest_chip))
            jobs = iter([(hand, way, None) for hand in in_order for way in WAYS])
            await asyncio.gather(*(self._work(jobs) for _ in range(min(TABLETS, 1 + len(hands) // HANDS_A_TABLET))))
            sample = in_order[:: max(1, len(hands) // timed)][:timed]
            await self._work((hand, "action by action", link) for hand in sample for link in ("online", "offline"))
            await self.browser.close()

    async def _work(self, jobs):
        table = tablet = None
        for hand, way, link in jobs:
            if table is None or len(table.entries) != len(hand.played.seats):
                if tablet:
                    await tablet.close()
                table = await self._in_database(LaidTable, len(hand.played.seats))
                tablet = await Tablet.open(self.browser, self.server, table, self.report, is_timed=bool(link))
            try:
                fault = await self._enter(table, tablet, hand, way, link)
            except TimeoutError:
                fault = "the tablet did not catch up with the server"
            if fault:
                self.report.error(f"Hand {hand.name}, {way}{f', timed {link}' if link else ''}: {fault}")
                table = None  # what it left behind must not spoil the next
        if tablet:
            await tablet.close()

    async def _enter(self, table, tablet, hand, way, link):
        """Returns what went wrong. With a `link` the taps are timed, and otherwise counted."""
        await self._in_database(table.lay, hand)
        taps = WAYS[way](hand.played, await tablet.look(hand.stakes.smallest_chip))
        if link == "offline":
            await tablet.set_offline(True)
        await tablet.tap(taps)
        hits, shown_after = await tablet.notes()
        if link == "offline":
            await tablet.set_offline(False)
        if link:
            self.shown_after[link] += filter(None, shown_after)
        else:
            self.counts[way].append(len(hits))
        await tablet.answered()
        if hits != taps:
            return f"the taps {taps} landed on {hits}"
        if None in shown_after:
            return "a tap never showed"
        return await self._in_database(_fault, table, hand)

    async def _in_database(self, work, *args):
        return await asyncio.get_running_loop().run_in_executor(self.database, work, *args)


def _fault(table, hand):
    if fault := table.fault():
        return fault
    stacks, recorded = table.stacks(), hand.finishing_stacks
    return None if histories.agree(stacks, recorded) else f"the stacks are {stacks}, and should be {recorded}"


def _add_figures(report, file, entering):
    for key, way in zip(("taps_per_hand", "taps_per_result"), WAYS, strict=True):
        counts = entering.counts[way]
        note = f"{sum(counts):,} taps in {len(counts):,} hands; the most was {max(counts, default=0)}"
        report.add(key, f"Taps a hand, {way}", mean(counts) if counts else None, "taps", note=note)
    p95 = {link: percentile(samples, 95) for link, samples in entering.shown_after.items() if samples}
    note = "; ".join(f"{link} {p95[link]:.0f} ms, of {len(entering.shown_after[link])} taps" for link in p95)
    report.add("tap_shown_p95_ms", "A tap to its mark, p95", max(p95.values(), default=None), "ms", note=note)
    report.add("hands_entered", "Hands entered", len(file.hands))
    left_out = sum(map(len, file.left_out.values()))
    report.add("hands_left_out", "Hands left out", left_out, note=file.why_left_out)
