"""The end of a day, on the floor's phone and a dealer's tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, photograph, sheet, toast
from tests.browser.tablet import SIZES, answered, cut_off, fits, said_on, seat, tap
from tests.browser.test_floor_on_a_phone import NAMES, host_of
from tests.browser.test_money import printed_pages

pytestmark = pytest.mark.soak


def count(tablet, *stacks):
    """From the seat that the keypad is at, onward."""
    for chips in stacks:
        for digit in str(chips):
            sheet(tablet).locator(f"[data-key='{digit}']").tap()
        button(sheet(tablet), "Next seat").tap()


def test_a_flight_is_bagged_by_a_tablet_with_no_wifi_and_by_the_floor(stage):
    stage.scene.flight({1: 9, 2: 8, 3: 8}, names=NAMES[:9], capacity=27, last_level=1)
    tablet, floor = stage.tablet(), host_of(stage)
    photograph(floor, "bagging-last-level")
    stage.scene.leave_on_the_clock(1)
    expect(floor.get_by_role("heading", name="Level 1 is over")).to_be_visible()
    expect(tablet.get_by_role("timer")).to_have_text("0:00")
    photograph(floor, "bagging-level-over")
    button(floor, "Call the last hands…").tap()
    sheet(floor).get_by_label("More hands at each table").select_option("2")
    photograph(floor, "bagging-call")
    button(sheet(floor), "Call the last hands").tap()
    expect(tablet.get_by_text("Last hands: deal 2 more.")).to_be_visible()
    fits(tablet, "bagging-last-hands", SIZES)
    button(tablet, "Next hand").tap()
    expect(floor.locator("#bags-1")).to_contain_text("1 to deal")

    with cut_off(tablet):
        tablet.locator("#next-hand").tap()
        expect(tablet.get_by_text("Deal no new hand")).to_be_visible()
        button(tablet, "Bag the chips").tap()
        count(tablet, 12500, 7500, 31000, 4000)
        fits(tablet, "bagging-sheet", SIZES)
        button(sheet(tablet), "Agreed: bag them").tap()
        said_on(tablet, 3, "Bagged")
    expect(tablet.get_by_text("4 of 9 have bagged.")).to_be_visible()
    fits(tablet, "bagging-some", SIZES)
    photograph(floor, "bagging-floor-some")
    button(tablet, "Bag the chips").tap()
    count(tablet, 7000, 7000, 7000, 7000, 6500)
    button(sheet(tablet), "Agreed: bag them").tap()
    expect(floor.locator("#bags-1")).to_contain_text("−500")

    for number in (2, 3):
        floor.locator(f"#bags-{number} button").tap()
        expect(sheet(floor).get_by_role("heading")).to_have_text(f"Bags at table {number}")
        for box in sheet(floor).get_by_placeholder("Count").all():
            box.fill("10,000")
        button(sheet(floor), "Bag them").tap()
        expect(floor.locator(f"#bags-{number}")).to_contain_text("Agrees")
    photograph(floor, "bagging-floor-all")
    floor.locator("#bags-1 button").tap()
    sheet(floor).get_by_label("Ada Quill's chips").fill("13000")
    photograph(floor, "bagging-table-sheet")
    button(sheet(floor), "Bag them").tap()
    expect(toast(floor)).to_contain_text("Bag 26: Ada Quill, 13,000. Bag 1 is void.")
    expect(toast(floor).get_by_role("link")).to_have_text("Slip")
    expect(floor.get_by_text("The bags agree with the ledger")).to_be_visible()
    button(floor, "End the day").tap()
    expect(tablet.get_by_text("Play is over for today")).to_be_visible()
    expect(floor.get_by_role("heading", name="Day 1A is over")).to_be_visible()
    photograph(floor, "bagging-ended")
    floor.get_by_role("link", name="Bag slips").tap()
    expect(floor.locator(".paper")).to_have_count(25)
    floor.set_viewport_size({"width": 1000, "height": 800})
    photograph(floor, "bagging-slips")
    assert printed_pages(floor, "bagging-slips-roll", width="80mm", height="200mm") == 25
    assert printed_pages(floor, "bagging-slips-a4", format="A4") == 7


def test_a_tablet_that_missed_the_call_bags_in_seats_mode(stage):
    stage.scene.flight({1: 9}, names=NAMES[:9])
    tablet = stage.tablet()
    bag = tablet.get_by_role("button", name="Bag the chips")
    expect(bag).to_be_hidden()
    with cut_off(tablet):
        stage.scene.call_last_hands(1)
        tablet.locator("#next-hand").tap()
        seat(tablet, 2).tap()
        button(sheet(tablet), "Bust").tap()
        fits(tablet, "bagging-missed-call", SIZES)
        bag.tap()
        count(tablet, 20000, 10000)
        button(sheet(tablet), "Agreed: bag them").tap()
        bag.tap()
        expect(sheet(tablet).get_by_placeholder("Count").first).to_have_value("20,000")
        count(tablet, *[10000] * 6)
        button(sheet(tablet), "Agreed: bag them").tap()
    expect(tablet.get_by_text("All bagged: 90,000 chips.")).to_be_visible()


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_tablet_with_hands_queued_bags_in_action_mode_from_no_stale_stack(stage, has_heard):
    stage.scene.flight({1: 4}, names=NAMES[:4])
    stage.scene.track()
    if has_heard:
        stage.scene.call_last_hands(1)
    tablet = stage.tablet()
    bag = tablet.get_by_role("button", name="Bag the chips")
    with cut_off(tablet):
        if not has_heard:
            stage.scene.call_last_hands(1)
        expect(bag).to_be_visible()
        tap(tablet, "5", "0", "0", 4)
        expect(bag).to_be_hidden()
        tap(tablet, 1, "won", 1)
        expect(tablet.get_by_text("Deal no new hand").filter(visible=True)).to_have_count(has_heard * 1)
        fits(tablet, "bagging-hands-queued", SIZES)
        bag.tap()
        for box in sheet(tablet).get_by_placeholder("Count").all():
            expect(box).to_have_value("")
        count(tablet, 10700, 9900, 9900, 9500)
        button(sheet(tablet), "Agreed: bag them").tap()
    expect(tablet.get_by_text("All bagged: 40,000 chips.")).to_be_visible()
    assert stage.scene.stacks()[4] == 9_500


def test_the_days_page_is_live_around_what_a_director_has_typed(stage):
    stage.scene.flight({1: 4}, buy_in=10_000)
    stage.floor_of_scene()
    page = connected(stage.staff_page(f"/setup/{stage.code}/days/"))
    for summary in ("The pool, day by day", "Change day 1A", "Change day 2"):
        page.get_by_text(summary).click()
    first, second = page.locator("#changes form").all()
    first.get_by_label("Ends").select_option("level")
    first.locator('[name="ends_at"]').fill("6")
    second.get_by_label("New entries").select_option("1")
    stage.scene.bust(1, 2)
    expect(page.locator(".day").first).to_contain_text("3 left")
    expect(page.locator("#pool table")).to_be_visible()
    button(first, "Save").click()
    expect(toast(page)).to_contain_text("Your other changes here are not saved yet")
    expect(page.locator(".day").first).to_contain_text("ends after level 6")
    stage.scene.bust(1, 3)
    expect(page.locator(".day").first).to_contain_text("2 left")
    expect(second.get_by_label("New entries")).to_have_value("1")
    photograph(page, "days-live", whole=True)


def test_a_weekly_night_in_action_mode_is_bagged_with_its_tracked_stacks(stage):
    stage.scene.tournament({1: 4}, names=NAMES[:4])
    tablet, floor = stage.tablet(), host_of(stage)
    button(floor, "More").tap()
    sheet(floor).get_by_text("Not used tonight").tap()
    button(sheet(floor), "Bag and resume another day…").tap()
    sheet(floor).get_by_label("Today's play stops").select_option("1")
    photograph(floor, "bagging-another-day")
    button(sheet(floor), "Add the day").tap()
    expect(tablet.get_by_text("Last hands: deal 1 more.")).to_be_visible()
    tap(tablet, "all-fold")
    answered(tablet)
    expect(tablet.get_by_text("Deal no new hand")).to_be_visible()
    fits(tablet, "bagging-action", SIZES)
    button(tablet, "Bag the chips").tap()
    for box in sheet(tablet).get_by_role("checkbox").all():
        box.check()
    button(sheet(tablet), "Agreed: bag them").tap()
    expect(tablet.get_by_text("All bagged: 40,000 chips.")).to_be_visible()
    assert [chips for _, _, chips in stage.scene.bags()] == list(stage.scene.stacks().values())
    photograph(tablet, "bagging-action-done")
    button(floor, "End the day").tap()
    expect(floor.get_by_role("link", name="Go to day 2")).to_be_visible()


def test_the_screens_of_an_added_day_say_so_when_it_is_taken_away(stage):
    stage.scene.tournament({1: 3}, tracked=False)
    floor = host_of(stage)
    button(floor, "More").tap()
    sheet(floor).get_by_text("Not used tonight").tap()
    button(sheet(floor), "Bag and resume another day…").tap()
    button(sheet(floor), "Add the day").tap()
    expect(button(floor, "Change…")).to_be_visible()
    desk = stage.staff_page(f"/setup/{stage.code}/days/")
    desk.get_by_role("link", name="Desk: Sample night, day 2").tap()
    desk.wait_for_url("**/desk/**")
    code = desk.url.split("/")[-2]
    others = [stage.open("phone", path) for path in (f"/play/{code}/", f"/lobby/{code}/")]
    pages = [connected(page) for page in (desk, *others)]
    button(floor, "Change…").tap()
    button(sheet(floor), "Play to a winner today").tap()
    for page in pages:
        expect(page.get_by_text("There is nothing at this address")).to_be_visible()
