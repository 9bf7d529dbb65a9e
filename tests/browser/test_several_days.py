"""A director makes a tournament of several days, and changes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, photograph, toast

pytestmark = pytest.mark.soak


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_from_the_new_event_page_to_three_flights_and_two_later_days(room, device):
    page = room.first_account(device)
    page.get_by_role("link", name="Make a tournament with flights").click()
    page.get_by_label("Tournament name").fill("Sample Spring Main Event")
    page.get_by_label("Rulebook").select_option("standard")
    page.get_by_label("Buy-in").fill("500")
    page.get_by_label("Guarantee").fill("100000")
    for _ in range(2):
        button(page, "Add a flight").click()
    page.get_by_role("group", name="Day 1D").get_by_label("Remove this day").click()
    second = page.get_by_role("group", name="Day 2")
    second.get_by_label("Ends").select_option("level")
    button(page, "Add a day").click()
    button(page, "Open for sign-up").click()
    expect(page.get_by_text("the last level of day 2")).to_be_visible()
    second.locator('[name="ends_at"]').fill("22")
    photograph(page, f"new-tournament-{device}", whole=True)
    button(page, "Open for sign-up").click()

    expect(page.locator(".day h3")).to_contain_text(["Day 1A", "Day 1B", "Day 1C", "Day 2", "Day 3"])
    days = page.url
    page.get_by_role("link", name="Desk: Sample Spring Main Event, day 1B").click()
    room.walk_in(page, "Sample Ada", "Sample Bo")
    photograph(page, f"flight-desk-{device}")
    desk = page.url
    page.goto(desk.replace("/desk/", "/floor/"))
    button(page, "Draw seats and start").click()
    expect(page.locator("#figures")).to_contain_text("From day 1B")
    photograph(page, f"flight-floor-{device}", whole=True)
    page.goto(days)
    page.get_by_role("link", name="Report").click()
    expect(page.locator("#pool-by-day")).to_contain_text("$99,000")
    photograph(page, f"flight-report-{device}", whole=True)
    page.goto(days)
    page.get_by_text("Change day 1A").click()
    first = page.locator(".day").first
    form = page.locator("#changes form").first
    form.locator('[name="ends_at"]').fill("12.5")
    button(form, "Save").click()
    expect(toast(page)).to_contain_text("Day 1A is saved.")
    expect(first).to_contain_text("ends with 12.5% left")
    page.get_by_text("Cancel a day, or the tournament").click()
    button(page, "Cancel day 1C").click()
    expect(page.locator(".day").nth(2)).to_contain_text("Cancelled")
    page.get_by_text("Cancel a day, or the tournament").click()
    photograph(page, f"days-{device}", whole=True)
    page.locator(".brand").click()
    expect(page.get_by_role("link", name="The whole tournament")).to_be_visible()
    photograph(page, f"venue-with-days-{device}", whole=True)
