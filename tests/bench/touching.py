"""The real tablet in a browser, and a finger that touches its keys and seats."""

import asyncio
import json
from pathlib import Path
from time import perf_counter

from django.urls import reverse

from tables.core.access import TABLET_COOKIE
from tables.facts.screens.keypad import endings
from tests.bench.devices import sleep_until
from tests.browser.room import DEVICES

BOUNCE_SECONDS = 0.45  # the tablet takes a second touch on a seat or a named key, sooner than this, for a slip
PACE_SECONDS = 0.15  # between taps that are timed: a quick dealer
PATIENCE_MS = 30_000

_PLACES = """() => [...document.querySelectorAll("main [data-seat], main [data-does]")]
    .filter((one) => one.checkVisibility())
    .map((one) => [one.dataset, one.getBoundingClientRect()])
    .map(([{ seat, does }, box]) => [does ?? Number(seat), box.x + box.width / 2, box.y + box.height / 2])"""
_READY = f"""(keys) => document.body.hasAttribute("data-connected")
    && document.querySelector("main header").dataset.keys === keys
    && document.querySelector("main").dataset.shows === "between"
    && JSON.stringify(({_PLACES})())"""
_ANSWERED = """() => document.querySelector("main").dataset.waiting === "0" """
_TAKE_NOTES = "async () => [finger.hits.splice(0), await Promise.all(finger.shownAfter.splice(0))]"


class Tablet:
    def __init__(self, page, screen, is_timed):
        self.page, self.screen, self.is_timed = page, screen, is_timed
        self.places, self._last, self._last_at = {}, None, 0

    @classmethod
    async def open(cls, browser, server, table, report, *, is_timed):
        """One that is not timed is laid out but not painted, which halves the browser's work."""
        context = await browser.new_context(base_url=server.url, **DEVICES["tablet"])
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: report.error(f"The tablet's script failed: {error.error.message}"))
        await context.add_cookies([{"name": TABLET_COOKIE, "value": table.token, "url": server.url}])
        await context.add_init_script(path=Path(__file__).with_name("finger.js"))
        page = await context.new_page()
        await page.goto(reverse("dealer", args=[table.loan.table_id]))
        await page.evaluate("finger.isTiming = true" if is_timed else "document.documentElement.style.opacity = 0")
        return cls(page, await context.new_cdp_session(page), is_timed)

    async def close(self):
        await self.page.context.close()

    async def look(self, smallest_chip):
        """Waits for the keys to follow the level, and finds them and the seats. Returns those that end an amount."""
        places = await self._until(_READY, json.dumps([(ending, ending) for ending in endings(smallest_chip)]))
        self.places = {what: (x, y) for what, x, y in json.loads(places)}
        return [key for key in self.places if isinstance(key, str) and key.isdigit() and len(key) > 1]

    async def tap(self, taps):
        """Nothing waits for the server, and unless they are timed, no touch waits for a frame."""
        burst = []
        for one in taps:
            if one == self._last and (isinstance(one, int) or not (one.isdigit() or one == "street")):
                await self._touch(burst)
                await sleep_until(self._last_at + BOUNCE_SECONDS)
            burst.append(one)
            self._last = one
            if self.is_timed:
                await self._touch(burst)
                await asyncio.sleep(PACE_SECONDS)
        await self._touch(burst)

    async def _touch(self, burst):
        """Empties the list."""
        if not burst:
            return
        events = [
            {"type": kind, "touchPoints": points}
            for x, y in (self.places[one] for one in burst)
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", []))
        ]
        burst.clear()
        await asyncio.gather(*(self.screen.send("Input.dispatchTouchEvent", event) for event in events))
        self._last_at = perf_counter()

    async def notes(self):
        """What the page saw touched since it was last asked, and the milliseconds that each timed tap took to show."""
        return await self.page.evaluate(_TAKE_NOTES)

    async def set_offline(self, is_offline):
        await self.page.context.set_offline(is_offline)

    async def answered(self):
        await self._until(_ANSWERED)

    async def _until(self, check, argument=None):
        # Playwright's own waiting evaluates text in the page, which the content security policy forbids.
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not (found := await self.page.evaluate(check, argument)):
                await asyncio.sleep(0.05)
        return found
