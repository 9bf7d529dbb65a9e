import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph, sheet, toast

pytestmark = pytest.mark.soak
NAMES = ("Ada Quill", "Bruno Okonkwo-Lindqvist", "Cleo Marsh", "Dev Patel")


def test_a_ticket_goes_from_a_satellite_to_the_desk_and_to_somebody_else(room):
    floor = room.first_event(name="Sample main event")
    main, venue = room.code, floor.locator("body").get_attribute("data-venue")
    floor.goto(f"/venue/{venue}/new-event/")
    floor.get_by_label("Event name").fill("Sample satellite")
    button(floor, "Open for sign-up").click()
    expect(floor.get_by_role("heading", name="Scan to play")).to_be_visible()
    room.code = satellite = re.search(r"/setup/([^/]+)/", floor.url)[1]

    floor.goto(f"/setup/{satellite}/payouts/")
    floor.get_by_text("A guarantee, a curve").click()
    floor.get_by_label("How the pool is shared").select_option("seats")
    photograph(floor, "ticket-payouts")
    floor.get_by_role("link", name="name that event").click()
    floor.get_by_label("Sample main event").check()
    button(floor, "Save").click()
    expect(floor.get_by_text("in the pool is a ticket")).to_be_visible()
    photograph(floor, "ticket-events")

    phone, desk = room.register(NAMES[0]), room.desk()
    desk.get_by_label("Find or add a player").fill(NAMES[0])
    button(desk, re.compile(r"^Take \$")).click()
    room.walk_in(desk, *NAMES[1:])
    floor.goto(f"/floor/{satellite}/")
    connected(floor)
    room.start_play()
    room.edit_behind_its_back(
        f"Event.objects.filter(code='{satellite}').update(entry_override=False, entry_open=False)"
    )
    button(floor, "Award the seats").click()
    expect(floor.get_by_text("have won a seat")).to_be_visible()

    floor.goto(f"/money/{satellite}/")
    photograph(floor, "ticket-winnings-due")
    button(floor, "Other ways").first.click()
    expect(sheet(floor)).to_contain_text("Whom they name")
    photograph(floor, "ticket-other-ways")
    floor.keyboard.press("Escape")
    button(floor, "Give 4 tickets").click()
    expect(floor.get_by_role("link", name="Ticket 0004")).to_be_visible()
    photograph(floor, "ticket-winnings")
    expect(phone.get_by_role("heading", name="Ticket 0001")).to_be_visible()
    photograph(phone, "ticket-phone")
    floor.get_by_role("link", name="Print the tickets").click()
    expect(floor.locator(".ticket")).to_have_count(4)
    photograph(floor, "ticket-print")

    phone.get_by_role("link", name="Go to the event").click()
    button(connected(phone), "Register").click()
    expect(phone.get_by_text("Use your ticket at the desk")).to_be_visible()
    photograph(phone, "ticket-phone-registered")
    room.code = main
    desk = room.desk()
    desk.get_by_label("Find or add a player").fill("a")
    expect(button(desk, "Add with ticket 0003")).to_be_visible()
    photograph(desk, "ticket-desk")
    desk.set_viewport_size({"width": 390, "height": 664})
    photograph(desk, "ticket-desk-phone")
    room.walk_in(desk, NAMES[0], NAMES[1])
    expect(toast(desk)).to_contain_text("Ticket 0002 pays")
    expect(phone.get_by_text("Paid by ticket")).to_be_visible()

    floor.goto(f"/venue/{venue}/tickets/")
    floor.get_by_role("link", name="Ticket 0003").click()
    floor.get_by_text("Hand it to somebody else").click()
    floor.get_by_label("Their name").fill("Esme Rook")
    floor.get_by_label("Reason").first.fill("Cleo is away that weekend")
    button(floor, "Hand it over").click()
    button(sheet(floor), "Yes, go ahead").click()
    expect(floor.locator(".ticket .whose")).to_have_text("Esme Rook")
    photograph(floor, "ticket-page", whole=True)
    floor.goto(f"/money/{main}/report/")
    expect(floor.get_by_text("2 tickets owed")).to_be_visible()
    photograph(floor, "ticket-report", whole=True)
    floor.set_viewport_size({"width": 390, "height": 664})
    for name, path in (
        ("list", f"/venue/{venue}/tickets/?everything=1"),
        ("winnings", f"/money/{satellite}/"),
    ):
        floor.goto(path)
        photograph(floor, f"ticket-{name}-phone", whole=True)
