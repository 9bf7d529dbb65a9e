"""A long list shows every name in turn, whatever interrupts it, and costs a television little."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import connected
from tournaments.events.services import clock

pytestmark = pytest.mark.soak

PLAYERS = 500
NAMES = "[...document.querySelectorAll('.slide:not([hidden]) .seats li .clip')].map((one) => one.textContent)"


def on_fake_time(stage, *views):
    stage.scene.seat_crowd(PLAYERS)
    page = stage.television(*views)
    page.clock.install()
    page.reload()
    return connected(page)


def test_a_redraw_keeps_the_page_and_only_that_page_is_in_the_document(stage):
    page = on_fake_time(stage, "seat_list")
    count = page.locator("[data-page-count]")
    expect(count).to_have_text(re.compile(r"Page 1 of \d+"))
    page.clock.run_for(17_000)
    before = count.inner_text()
    assert not before.startswith("Page 1 ")
    stage.scene.bust_first()
    expect(page.locator(".foot-line")).to_contain_text(f"{PLAYERS - 1} of {PLAYERS} left")
    assert int(count.inner_text().split()[1]) >= int(before.split()[1])
    expect(page.locator("[data-letters]")).to_have_text("Pla")
    assert page.evaluate("document.querySelectorAll('*').length") < PLAYERS


def test_a_rotation_comes_back_to_the_clock_and_still_reaches_every_name(stage):
    page = on_fake_time(stage, "clock", "seat_list")
    expect(page.locator(".seats")).to_be_attached()
    page.context.set_offline(True)  # or the server would put the time right
    seen, turns = set(), ""
    for _ in range(36):
        page.clock.run_for(6_000)
        seen |= set(names := page.evaluate(NAMES))
        turns += "s" if names else "c"
    assert len(seen) == PLAYERS
    assert max(map(len, turns.split("c"))) <= 9


def test_a_list_that_stands_still_is_not_laid_out_again(stage):
    stage.scene.tournament({1: 9, 2: 9}, tracked=False)
    stage.scene.do(clock.pause)
    page = stage.television("seat_list")
    expect(page.locator(".seats li")).to_have_count(18)
    expect(page.locator("#start")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def layouts():
        page.wait_for_timeout(2_000)
        return next(
            one["value"] for one in devtools.send("Performance.getMetrics")["metrics"] if one["name"] == "LayoutCount"
        )

    assert layouts() == layouts()
