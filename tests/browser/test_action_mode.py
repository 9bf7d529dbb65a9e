"""The tablet in action mode, at its real size."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph, sheet, toast, type_on_keypad
from tests.browser.test_fit import OVERLAPS

NAMES = ["Ada Quill", "Bruno Tarn", "Cleo Marl", "Dev Fenwick", "Esme Okoro", "Felix Vale", "Gita Birch", "Hugo Lund"]
BAR = "[...document.querySelectorAll('.tablet .bar button')].map(one => one.id + one.dataset.values).join()"


class Tablet:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        """One tap at a dealer's pace, and the table's answer to it."""
        before = self.page.evaluate(BAR)
        self.open(selector)
        self.page.wait_for_function(f"was => ({BAR}) !== was", arg=before)

    def open(self, selector):
        self.page.locator(selector).tap()
        self.taps += 1

    def stacks(self, *seats):
        return [self.page.locator(f"#chair-{seat} .figure").inner_text() for seat in seats]

    def fits(self, name):
        photograph(self.page, name)
        assert self.page.evaluate(OVERLAPS) == []
        assert self.page.evaluate("(m => m.scrollHeight - m.clientHeight)(document.querySelector('.middle'))") <= 1


def nine_handed(room, stacks=None, **options):
    """In action mode, with the button on seat 1."""
    room.first_event(capacity=9)
    room.walk_in(room.desk(), *NAMES, "Sunniva Featherstonehaugh")
    room.start_play()
    page = room.pair_tablet(1, **options)
    button(page, "Action mode").tap()
    for seat, chips in (stacks or {}).items():
        sheet(page).locator("input[inputmode]").nth(seat - 1).tap()
        type_on_keypad(page, chips)
    photograph(page, "action-count")
    button(sheet(page), "Start action mode").tap()
    expect(page.locator("#deal")).to_be_visible()
    tablet = Tablet(page)
    tablet.open("#spot-1")
    expect(page.locator("#spot-1")).to_have_text("D")
    return tablet


@pytest.mark.slow
def test_a_raised_and_folded_hand_takes_five_taps_and_survives_the_wifi(room):
    tablet = nine_handed(room)
    page, tablet.taps = tablet.page, 0
    tablet.tap("#deal")
    tablet.fits("action-dealt")
    tablet.tap("#chair-7")
    tablet.open("#raise")
    photograph(page, "action-raise")
    tablet.tap(".sizes button:has-text('3×')")
    tablet.fits("action-raised")
    tablet.tap("#all-fold")
    expect(page.locator("#chair-7")).to_contain_text("Wins 125")
    assert (tablet.taps, tablet.stacks(2, 3, 7)) == (5, ["9,975", "9,950", "10,075"])
    tablet.fits("action-won")

    tablet.tap("#deal")
    tablet.open("#what-happened")
    photograph(page, "action-helper")
    button(sheet(page), re.compile("chips in silence")).tap()
    button(sheet(page), "500").tap()
    photograph(page, "action-chips")
    button(sheet(page), "Rule on it").tap()
    expect(toast(page)).to_contain_text("Seat 5 calls 50.One large chip")
    tablet.open("#what-happened")
    tablet.tap("#sheet button:has-text('clock called')")
    expect(page.locator(".middle")).to_contain_text(re.compile(r"Seat 6 has 0:[23]\d"))
    tablet.fits("action-clock")

    # The server gets this tap and its answer is lost, so the tablet sends it again.
    page.route("**/hand/enter/", lambda route: (route.fetch(), route.abort()), times=2)
    tablet.tap("#call")
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    second = connected(room.staff_page(page.url))
    page.reload()
    for screen in (page, second):
        expect(screen.locator(".chair.to-act")).to_have_id("chair-7")
        expect(screen.locator(".pots")).to_contain_text("175")
    tablet.tap("#to-seats-mode")
    expect(button(second, "Next hand")).to_be_visible()


@pytest.mark.slow
def test_a_three_way_all_in_with_a_side_pot_and_a_split(room):
    tablet = nine_handed(room, {4: 2_025, 5: 6_000}, viewport={"width": 1024, "height": 768})
    page, lobby = tablet.page, room.lobby()
    for tap in ("#deal", "#all-in", "#all-in", "#call", "#all-fold"):
        tablet.tap(tap)
    expect(page.locator(".pots li")).to_have_text(
        [re.compile(r"6,150\s+seats 4, 5, 6"), re.compile(r"7,950\s+seats 5, 6")]
    )
    tablet.fits("action-showdown")
    tablet.tap("#chair-6")
    tablet.open("#split-pot")
    for seat in (4, 6):
        sheet(page).locator(f"[name=high][value='{seat}']").tap()
    photograph(page, "action-split")
    tablet.tap("#sheet .primary")
    assert tablet.stacks(4, 5, 6) == ["3,075", "0", "15,025"]
    tablet.fits("action-bust")

    # The same hand again, by its cards: seat 5 wins the side pot, and seats 4 and 5 tie for the main pot.
    tablet.tap("#undo")
    tablet.tap("#undo")
    tablet.open("#enter-cards")
    for card in ["2c", "7d", "9h", "Js", "3s", "Ah", "Kh", "Ad", "Kd", "Qc"]:
        sheet(page).locator(f"[data-card='{card}']").tap()
    expect(sheet(page).locator("[data-card='Ah']")).to_be_disabled()
    photograph(page, "action-cards")
    sheet(page).locator("[data-card='Tc']").tap()
    sheet(page).locator(".slot").nth(3).tap()
    sheet(page).locator("[data-card='4d']").tap()
    tablet.tap("#sheet .primary")
    assert tablet.stacks(4, 5, 6) == ["3,075", "11,025", "4,000"]
    tablet.fits("action-by-cards")

    for tap in ("#deal", "#all-in", "#call", "#all-fold", "#chair-5", "#confirm-busts"):
        tablet.tap(tap)
    expect(lobby.locator("#leaders")).to_contain_text("15,100")
    expect(room.floor.locator("#figures")).to_contain_text("8 of 9")
    photograph(lobby, "action-lobby")
    photograph(room.floor, "action-floor")
    room.floor.get_by_role("link", name="Hands").click()
    photograph(room.floor, "action-hands")
    room.floor.get_by_role("link", name="Table 1, hand 1").click()
    photograph(room.floor, "action-viewer")
    room.floor.get_by_role("link", name="The deal").click()
    expect(room.floor.locator("[aria-current=step]")).to_contain_text("posts a small blind")
    room.floor.get_by_role("link", name="Next →").click()
    expect(room.floor.locator("[aria-current=step]")).to_contain_text("raises to 2,025")
