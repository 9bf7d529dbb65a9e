"""From a satellite, through two flights, to the payout slip of day 2's winner. Every step is on a screen."""

import re

from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph, sheet, toast, type_on_keypad

ADA, BRUNO, CLEO, DEV, ESME, FELIX = (f"Sample {name}" for name in ("Ada", "Bruno", "Cleo", "Dev", "Esme", "Felix"))


def make_tournament(room):
    """Returns the codes of its days."""
    page = room.first_account("laptop")
    page.get_by_role("link", name="Make a tournament with flights").click()
    page.get_by_label("Tournament name").fill("Sample main event")
    page.get_by_label("Rulebook").select_option("standard")
    page.get_by_label("Buy-in").fill("60")
    page.locator('[name="unlimited"]').check()
    button(page, "Open for sign-up").click()
    expect(page.locator(".day h3")).to_contain_text(["Day 1A", "Day 1B", "Day 2"])
    desks = page.get_by_role("link", name=re.compile("^Floor: "))
    return [re.search(r"/floor/([^/]+)/", link.get_attribute("href"))[1] for link in desks.all()]


def go_to_floor(room, code):
    room.code = code
    room.floor.goto(f"/floor/{code}/")
    return connected(room.floor)


def enter_and_start(room, code, *names):
    room.floor.goto(f"/desk/{code}/")
    room.walk_in(connected(room.floor), *names)
    go_to_floor(room, code)
    button(room.floor, "Draw seats and start").click()
    expect(button(room.floor, "Pause")).to_be_visible()


def win_ticket(room, winner, *losers):
    floor = room.floor
    floor.goto(f"/venue/{floor.locator('body').get_attribute('data-venue')}/new-event/")
    floor.get_by_label("Event name").fill("Sample satellite")
    floor.get_by_role("radio", name="Standard").check()
    button(floor, "Open for sign-up").click()
    expect(floor.get_by_role("heading", name="Scan to play")).to_be_visible()
    satellite = re.search(r"/setup/([^/]+)/", floor.url)[1]
    floor.goto(f"/setup/{satellite}/payouts/")
    floor.get_by_text("A guarantee, a curve").click()
    floor.get_by_label("How the pool is shared").select_option("seats")
    floor.get_by_role("link", name="name that event").click()
    floor.get_by_label("Sample main event").check()
    button(floor, "Save").click()
    expect(floor.get_by_text("in the pool is a ticket")).to_be_visible()

    enter_and_start(room, satellite, winner, *losers)
    button(floor, "More").click()
    button(sheet(floor), "Close entry now").click()
    for name in losers:
        room.bust_from_floor(name)
    floor.goto(f"/money/{satellite}/")
    button(floor, "Give a ticket worth $60").click()
    expect(floor.get_by_role("link", name="Ticket 0001")).to_be_visible()


def call_last_hands(floor):
    button(floor, "More").click()
    button(sheet(floor), "End the day…").click()
    sheet(floor).get_by_label("More hands at each table").select_option("0")
    button(sheet(floor), "Call the last hands").click()


def end_day(floor, label):
    expect(floor.get_by_text("The bags agree with the ledger")).to_be_visible()
    button(floor, "End the day").click()
    expect(floor.get_by_role("heading", name=f"Day {label} is over")).to_be_visible()


def test_from_a_satellite_through_two_flights_to_the_winners_payout_slip(room):
    first, second, later = make_tournament(room)
    floor = room.floor
    win_ticket(room, ADA, BRUNO, CLEO)

    room.code = first
    phone = room.register(DEV)
    enter_and_start(room, first, ADA, BRUNO, DEV)
    tablet = room.pair_tablet(1)
    room.bust_from_floor(BRUNO)
    call_last_hands(floor)
    button(tablet, "Bag the chips").tap()
    for _ in range(2):
        type_on_keypad(tablet, 15_000)
        button(sheet(tablet), "Next seat").tap()
    button(sheet(tablet), "Agreed: bag them").tap()
    end_day(floor, "1A")
    expect(phone.locator("main")).to_contain_text("You are through to day 2")

    enter_and_start(room, second, ADA, BRUNO, ESME, FELIX)
    for name in (BRUNO, FELIX):
        room.bust_from_floor(name)
    call_last_hands(floor)
    floor.locator("[id^=bags-] button").click()
    sheet(floor).get_by_label(f"{ADA}'s chips").fill("31,000")
    sheet(floor).get_by_label(f"{ESME}'s chips").fill("9,000")
    button(sheet(floor), "Bag them").click()
    end_day(floor, "1B")

    go_to_floor(room, later)
    button(floor, "Draw seats for day 2").click()
    expect(floor.locator("#later-day")).to_contain_text("1 surrendered bag leaves play")
    expect(phone.locator("#through .place")).to_be_visible()
    draw = connected(room.open("phone", f"/play/{later}/draw/"))
    draw.get_by_label("Find a name").fill("ada")
    expect(draw.locator("#draw tbody tr:visible")).to_have_text([re.compile(f"{ADA}.*31,000", re.S)])
    button(floor, "Open day 2").click()
    expect(toast(floor)).to_contain_text("Day 2 is open, with 3 seated")
    button(floor, "Start day 2").click()
    expect(button(floor, "Pause")).to_be_visible()
    photograph(floor, "whole-festival-day-2")
    for name in (ESME, DEV):
        room.bust_from_floor(name)
    expect(phone.locator("main")).to_contain_text("2nd")

    floor.get_by_role("link", name="Pay the winners").click()
    photograph(floor, "whole-festival-winnings")
    button(floor, re.compile(r"^Pay \$")).first.click()
    floor.get_by_role("link", name="Slip 1").click()
    expect(floor.locator(".paper")).to_contain_text(re.compile(rf"Payout slip 0001.*{ADA}.*1st place.*\$273", re.S))
    floor.goto(f"/money/{later}/report/")
    photograph(floor, "whole-festival-report", whole=True)
    expect(floor.get_by_role("row", name=re.compile("ticket", re.I)).first).to_contain_text("$60")
