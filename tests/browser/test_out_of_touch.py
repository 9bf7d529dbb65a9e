"""A tablet goes flat, on the real clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, loads_of, photograph, sheet

pytestmark = [pytest.mark.slow, pytest.mark.soak]
NAMES = [f"{first} {last}" for first in ("Ada", "Bruno", "Cleo", "Dev") for last in ("Quill", "Tarn", "Marl")]


def test_the_floor_sees_a_tablet_go_and_return_and_the_move_waits_for_it(room):
    floor = room.first_event(table_size=7)
    room.walk_in(room.desk(), *NAMES)
    room.start_play()
    button(floor, "Break order and options").click()
    sheet(floor).get_by_label("Accept suggestions automatically").check()
    button(sheet(floor), "Save").click()
    expect(sheet(floor)).to_be_hidden()
    flat, _ = room.pair_tablet(1), room.pair_tablet(2)
    loads, notice, address = loads_of(floor), floor.locator("#out-of-touch"), flat.url

    flat.goto("about:blank")
    expect(notice).to_contain_text("The tablet at table 1 is out of touch", timeout=90_000)
    expect(notice).to_contain_text(re.compile(r"Not heard since \d\d:\d\d"))
    expect(floor.locator("#table-1")).to_contain_text("Out of touch")
    expect(floor.locator("#table-2")).not_to_contain_text("Out of touch")
    for name in room.names_at(2)[:2]:
        room.bust_from_floor(name)
    expect(floor.locator(".suggestion")).to_contain_text("its dealer will not see the move")
    photograph(floor, "floor-out-of-touch")
    floor.set_viewport_size({"width": 390, "height": 844})
    photograph(floor, "floor-out-of-touch-phone", whole=True)

    listed = room.staff_page(notice.get_by_role("link", name="Tablets").get_attribute("href"))
    expect(listed.locator(".list .tag")).to_have_text([re.compile("Not heard since"), "In touch"])
    photograph(listed, "tablets-out-of-touch")

    flat.goto(address)
    connected(flat)
    expect(notice).to_have_count(0, timeout=30_000)
    expect(floor.locator(".suggestion")).to_have_count(0)
    expect(floor.locator("#table-2 .chairs button")).to_have_count(5)
    assert loads == []
