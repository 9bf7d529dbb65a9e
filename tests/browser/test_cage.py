"""Cards at the desk and at a cash table, a cashier's shift, a redraw, and results for a database."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph, sheet, toast, type_on_keypad
from tests.browser.tablet import SIZES, fits, tap
from tests.money.cage import OFFERS

pytestmark = pytest.mark.soak
NAMES = ["Ada Quill", "Bruno Tarn", "Cleo van der Marl"]


def way(scope, name):
    return scope.get_by_role("radio", name=name, exact=True)


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_shift_from_its_float_to_its_count(stage, device):
    stage.scene.tournament({1: 3}, tracked=False, names=NAMES, offers_data=OFFERS)
    page = stage.floor_of_scene(device)
    page.locator(".brand").click()
    page.get_by_role("link", name="Venue", exact=True).click()
    page.get_by_text("Cards, transfers and cashiers' shifts").click()
    for label in ("Take cards", "Take bank transfers", "Each cashier opens"):
        page.get_by_label(label).check()
    photograph(page, f"cage-settings-{device}", whole=True)
    button(page, "Save these").click()
    expect(page.get_by_role("link", name="Shifts")).to_be_attached()

    desk = stage.desk()
    stage.walk_in(desk, "Dara Early")
    desk.get_by_role("link", name="Open one").click()
    desk.get_by_label("The float").fill("200")
    photograph(desk, f"shift-open-{device}")
    button(desk, "Open the shift").click()
    button(desk, "Take into the drawer").click()
    expect(toast(desk)).to_contain_text("should hold $220")

    desk = stage.desk()
    way(desk, "Card").check()
    desk.get_by_label("Find or add a player").fill("Eli Card")
    photograph(desk, f"desk-card-{device}")
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("has paid $20 by card")
    stage.walk_in(desk, "Fay Cash")
    expect(toast(desk)).to_contain_text("has paid $20:")
    button(desk.locator("#found"), re.compile("^Ada Quill")).click()
    way(sheet(desk), "Transfer").check()
    photograph(desk, f"sheet-transfer-{device}")
    button(sheet(desk), re.compile("^Rebuy")).first.click()
    expect(toast(desk)).to_contain_text("by transfer")
    expect(way(desk.locator("main"), "Cash")).to_be_checked()
    desk.goto(toast(desk).get_by_role("link").get_attribute("href"))
    photograph(desk, f"receipt-{device}")
    button(desk, "Card").click()
    expect(desk.locator(".paper")).to_contain_text("Paid by card.")

    desk = stage.desk()
    desk.get_by_role("link", name="Your shift and its drawer").click()
    desk.get_by_text("Add cash, or drop it to the safe").click()
    desk.get_by_label("Amount").fill("100")
    photograph(desk, f"shift-working-{device}", whole=True)
    way(desk, "Dropped").check()
    button(desk, "Record it").click()
    expect(toast(desk)).to_contain_text("should hold $140")
    desk.get_by_label("All the cash counted").fill("135")
    button(desk, "Close the shift").click()
    expect(sheet(desk)).to_contain_text("The drawer is $5 short.")
    button(sheet(desk), "Yes, go ahead").click()
    expect(desk.locator(".figures")).to_contain_text("$5 short")
    photograph(desk, f"shift-closed-{device}", whole=True)
    desk.emulate_media(media="print")
    photograph(desk, f"shift-printed-{device}", whole=True)
    desk.emulate_media(media="screen")
    desk.get_by_role("link", name="Shifts").click()
    photograph(desk, f"shifts-{device}")

    desk.goto(f"/money/{stage.code}/report/")
    desk.get_by_text("Results for a poker database").click()
    desk.get_by_label("Country").uncheck()
    photograph(desk, f"report-{device}", whole=True)
    with desk.expect_download() as download:
        button(desk, "Download as CSV").click()
    assert "Event,Date,First name,Last name,Player number" in Path(download.value.path()).read_text("utf-8")
    desk.locator(".brand").click()
    desk.get_by_role("link", name="Players", exact=True).click()
    desk.get_by_role("link", name=NAMES[2]).click()
    desk.get_by_text("Full name, country and player number").click()
    desk.get_by_label("Country").fill("nl")
    photograph(desk, f"particulars-{device}")
    button(desk, "Save these").click()
    expect(desk.get_by_label("Country")).to_have_value("Netherlands")


def test_a_card_that_is_chosen_with_no_connection_is_still_a_card(stage):
    stage.scene.tournament({1: 3}, tracked=False)
    stage.scene.use_the_whole_cage()
    stage.floor_of_scene()
    desk = stage.desk()
    desk.context.set_offline(True)
    for name, method in (("Eli Card", "Card"), ("Fay Cash", None)):
        if method:
            way(desk, method).check()
        desk.get_by_label("Find or add a player").fill(name)
        desk.keyboard.press("Enter")
    desk.context.set_offline(False)
    expect(toast(desk)).to_contain_text("Fay Cash is checked in and has paid $20:")
    expect(desk.locator(".entered")).to_contain_text("Eli Card is checked in and has paid $20 by card")


def test_a_cash_tables_sheets_have_room_for_the_method(stage):
    stage.scene.cash_game(3, names=NAMES, tracked=False)
    stage.scene.use_the_whole_cage()
    tablet = stage.tablet()
    tap(tablet, 5)
    fits(tablet, "walk-up-by-card", SIZES)
    button(sheet(tablet), "Close").click()
    stage.scene.walk_in("Dara Called")
    expect(tablet.locator("body")).to_contain_text("Dara Called")
    tap(tablet, 5)
    fits(tablet, "buy-in-by-card", SIZES)
    button(sheet(tablet), "Close").click()
    tap(tablet, 1)
    button(sheet(tablet), re.compile("Top up")).click()
    way(sheet(tablet), "Card").check()
    sheet(tablet).get_by_label("Amount to add").click()
    type_on_keypad(tablet, 50)
    fits(tablet, "top-up-by-card", SIZES)
    button(sheet(tablet), "Top up").click()
    expect(toast(tablet)).to_contain_text("adds $50 by card")


@pytest.mark.parametrize("tracked", [False, True])
def test_a_redraw_reaches_the_floor_the_tablet_and_a_phone(stage, tracked):
    rules = {"seating.redraw_at": [27, 18]}
    stage.scene.tournament({1: 7, 2: 7, 3: 7, 4: 7}, tracked=tracked, names=NAMES, rules=rules, capacity=36)
    floor, tablet, phone = stage.floor_of_scene("phone"), stage.tablet(), stage.open("phone")
    phone.context.add_cookies(
        [{"name": "floorcall_phone", "value": stage.scene.phone_of(NAMES[0]), "url": stage.server.url}]
    )
    phone.goto(f"/play/{stage.code}/")
    connected(phone)
    stage.scene.bust(4, 1)
    expect(floor.get_by_role("heading", name="Redraw all 27 players")).to_be_visible()
    photograph(floor, "redraw-floor")
    button(floor, "Accept").click()
    expect(tablet.get_by_text("Redraw: everybody has a new seat")).to_be_visible()
    expect(phone.get_by_text(re.compile("moved|new seat", re.IGNORECASE)).first).to_be_visible()
    photograph(phone, "redraw-phone")
    photograph(floor, "redraw-done")
    fits(tablet, f"redraw-{tracked}", SIZES)
    floor.goto(f"/setup/{stage.code}/rules/")
    floor.get_by_role("heading", name="Seats and tables").click()
    floor.locator('[name="seating.redraw_at"]').scroll_into_view_if_needed()
    expect(floor.locator('[name="seating.redraw_at"]')).to_have_value("27, 18")
    photograph(floor, "redraw-rule")
