"""Televisions are paired and switched from a phone, and nobody touches them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, loads_of, photograph, sheet, toast
from tests.televisions import slide
from tournaments.events.services import clock

PHONE = {"width": 390, "height": 664}


def on_show(television):
    return television.locator(".slide:visible")


def view(television, kind):
    return on_show(television).locator(f'[data-topic^="{kind}:"] > .display')


def card(phone, name):
    return phone.get_by_role("region", name=name)


def screens_page(stage):
    phone = stage.floor_of_scene("phone")
    phone.set_viewport_size(PHONE)
    button(phone, "More").click()
    sheet(phone).get_by_role("link", name="Televisions").click()
    return connected(phone)


def pair(phone, television, name):
    if not phone.get_by_label("The television's code").is_visible():
        phone.get_by_text("Pair a television").click()
    phone.get_by_label("The television's code").fill(television.locator(".pairing-code").inner_text())
    phone.get_by_label("Its name").fill(name)
    button(phone, "Pair").click()
    expect(card(phone, name)).to_contain_text("In touch")
    connected(phone)


def switch(phone, name, choice):
    button(card(phone, name), "Change").click()
    button(sheet(phone), choice).click()


def test_two_televisions_are_paired_and_switched_from_a_phone_and_never_load_a_page(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    bar, door = (stage.open("television", path) for path in ("/tv", "/TV/"))
    loads = [loads_of(bar), loads_of(door)]
    phone = screens_page(stage)
    photograph(bar, "television-code")
    photograph(phone, "screens-none")
    pair(phone, bar, "Bar")
    expect(view(bar, "lobby")).to_contain_text("Sample night")
    expect(bar.locator(".screen-name")).to_have_text("Bar")
    expect(door.locator(".pairing-code")).to_be_visible()
    pair(phone, door, "Door")

    switch(phone, "Door", "Seat list")
    expect(view(door, "seat_list")).to_contain_text("Player 4")
    expect(card(phone, "Door")).to_contain_text("Seat list: Sample night")
    expect(view(bar, "lobby")).to_be_visible()
    switch(phone, "Bar", "The day's schedule")
    expect(view(bar, "board")).to_contain_text("4 of 4 left")
    switch(phone, "Door", "Clock")
    expect(view(connected(door), "lobby")).to_contain_text("Level 1")
    assert loads == [[], []]


@pytest.mark.soak
def test_a_television_catches_up_after_being_offline_and_goes_back_to_a_code_when_unpaired(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    television, phone = stage.television(), screens_page(stage)
    loads = loads_of(television)
    phone.get_by_text("Pair a television").click()
    phone.get_by_label("Its name").fill("Half typed")
    television.context.set_offline(True)
    expect(television.locator("#offline")).to_be_visible()
    switch(phone, "Bar", "Prizes")
    expect(card(phone, "Bar")).to_contain_text("Prizes")
    expect(phone.get_by_label("Its name")).to_have_value("Half typed")
    television.context.set_offline(False)
    expect(view(television, "prizes")).to_be_visible()
    assert loads == []

    expect(television.locator(".screen-name")).to_be_hidden()
    button(card(phone, "Bar"), "Identify").click()
    expect(television.locator(".screen-name:visible")).to_have_text("Bar")
    button(card(phone, "Bar"), "More").click()
    photograph(phone, "screens-more")
    button(sheet(phone), "Unpair").click()
    button(sheet(phone), "Yes, go ahead").click()
    expect(card(phone, "Bar")).to_have_count(0)
    expect(television.locator(".pairing-code")).to_be_visible()


@pytest.mark.soak
def test_a_rotation_turns_alike_on_two_screens_shows_every_page_and_brings_a_pause_forward(stage):
    stage.scene.tournament(dict.fromkeys(range(1, 11), 9), tracked=False, capacity=90)
    first, phone = stage.television(), screens_page(stage)
    second = first.context.new_page()
    second.set_viewport_size({"width": 1920, "height": 1080})
    second.goto("/tv")
    switch(phone, "Bar", "A rotation…")
    sheet(phone).get_by_label("View 2", exact=True).select_option("seat_list")
    for number in (1, 2):
        sheet(phone).get_by_label(f"Seconds for view {number}", exact=True).fill("5")
    photograph(phone, "screens-rotation")
    button(sheet(phone), "Show this rotation").click()
    expect(toast(phone)).to_contain_text("a rotation of 2 views")

    expect(first.locator(".slide")).to_have_count(2)
    expect(connected(first).locator(".slide").first).to_be_visible(timeout=60_000)
    count = view(first, "seat_list").locator("[data-page-count]")
    expect(count).to_have_text(re.compile("Page 1 of"))
    pages = int(count.inner_text().split()[-1])
    for page in range(2, pages + 1):
        expect(count).to_have_text(f"Page {page} of {pages}")
        expect(view(second, "seat_list")).to_contain_text(f"Page {page} of {pages}", timeout=2_000)
    expect(view(first, "lobby")).to_be_visible()
    expect(count).to_have_text(re.compile("Page 1 of"))
    stage.scene.do(clock.pause)
    expect(view(first, "lobby")).to_be_visible(timeout=6_000)


@pytest.mark.soak
def test_two_three_and_four_clocks_share_a_screen_either_way_up(stage):
    stage.scene.tournament({1: 4}, tracked=False, name="Sample Friday Night Deepstack Freezeout")
    television = stage.television("clocks")
    for count in (2, 3, 4):
        stage.scene.side_event(f"Sample side event {count}")
        expect(view(television, "small_clock")).to_have_count(count)
        for width, height in ((1080, 1920), (1280, 720)):
            television.set_viewport_size({"width": width, "height": height})
            photograph(television, f"clocks-{count}-{width}")
            boxes = [tile.bounding_box() for tile in television.locator(".tile").all()]
            whole = television.locator("#stage").bounding_box()
            assert len({(box["x"], box["y"]) for box in boxes}) == count
            covered = sum(box["width"] * box["height"] for box in boxes)
            assert covered == pytest.approx(whole["width"] * whole["height"], rel=0.01)
    phone = screens_page(stage)
    photograph(phone, "screens")
    button(card(phone, "Bar"), "Change").click()
    photograph(phone, "screens-change")
    sheet(phone).get_by_text("Choose two to four clocks").click()
    for name in ("side event 2", "side event 4"):
        sheet(phone).get_by_role("checkbox", name=name).check()
    button(sheet(phone), "Show these clocks").click()
    expect(on_show(television).locator("h1")).to_have_text(["Sample side event 2", "Sample side event 4"])


@pytest.mark.soak
def test_a_scanned_television_gets_the_venues_topics_and_its_events_door_codes(stage):
    in_person = {"rules": {"entries.in_person": True}}
    stage.scene.tournament({1: 4}, tracked=False, name="Sample Friday Night Deepstack Freezeout", **in_person)
    stage.scene.side_event("Sample Pot-Limit Omaha Bounty Turbo", **in_person)
    television, phone = stage.open("television", "/tv"), stage.floor_of_scene("phone")
    loads = loads_of(television)
    phone.set_viewport_size(PHONE)
    phone.goto(f"/setup/{stage.code}/codes/")
    expect(phone.get_by_text(re.compile("/tv$"))).to_be_visible()
    photograph(phone, "codes-on-a-phone", whole=True)
    phone.goto("/tv/pair/?code=" + television.locator(".pairing-code").inner_text().replace(" ", ""))
    phone.get_by_label("Its name").fill("Sample screen at the far end of the bar")
    photograph(phone, "screens-scanned")
    button(phone, "Pair").click()

    expect(television.locator(".door-code")).to_have_text(re.compile(r"Sign-up code\s+\d{3} \d{3}"))
    expect(connected(television).locator("[data-awaits]:not([data-topic])")).to_have_count(0)
    switch(connected(phone), "Sample screen", "All running clocks")
    expect(television.locator(".door-code")).to_contain_text(["Deepstack", "Omaha"])
    photograph(television, "door-codes")
    photograph(phone, "screens-paired")
    assert loads == []


@pytest.mark.soak
def test_a_rotation_brings_its_clock_forward_for_the_end_of_a_level(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    television = stage.television(slide("clock", seconds=5), slide("board", seconds=600))
    expect(view(television, "board")).to_be_visible()
    stage.scene.let_pass(14.7)
    expect(view(television, "lobby")).to_contain_text(re.compile("Level 1.*0:0", re.DOTALL), timeout=20_000)
    expect(view(television, "lobby")).to_contain_text("Level 2")
    expect(view(television, "board")).to_be_visible(timeout=25_000)


@pytest.mark.soak
def test_a_television_that_takes_anothers_place_keeps_its_page(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    old, new, phone = stage.television("prizes"), stage.open("television", "/tv"), screens_page(stage)
    loads = loads_of(new)
    phone.goto("/tv/pair/?code=" + new.locator(".pairing-code").inner_text().replace(" ", ""))
    phone.get_by_label("Its name").fill("Bar")
    button(phone, "Pair").click()
    button(sheet(phone), "Yes, go ahead").click()
    expect(view(new, "prizes")).to_be_visible()
    expect(old.locator(".pairing-code")).to_be_visible()
    assert loads == []


@pytest.mark.soak
def test_a_television_that_keeps_no_cookies_says_so_and_stays_on_its_page(stage):
    television = stage.open("television")

    def lose_cookies(route):
        television.context.clear_cookies()
        route.continue_()

    television.route("**/js/television/index*.js", lose_cookies)
    loads = loads_of(television)
    television.goto("/tv")
    expect(television.get_by_text("Allow cookies")).to_be_visible()
    television.wait_for_timeout(3_000)
    expect(television.locator("#offline")).to_be_hidden()
    photograph(television, "television-no-cookies")
    assert len(loads) == 1


@pytest.mark.soak
def test_a_television_starts_again_when_a_backup_from_before_its_pairing_is_restored(room, tmp_path):
    floor, television = room.first_event(), room.open("television", "/tv")
    expect(television.locator(".pairing-code")).to_be_visible()
    room.server.manage("backup", tmp_path / "night.zip")
    floor.goto("/tv/pair/")
    pair(floor, television, "Bar")
    expect(television.locator('[data-topic^="look:"]')).to_be_attached()
    room.server.stop()
    room.server.manage("restore", tmp_path / "night.zip")
    room.server.start()
    expect(television.locator('[data-topic^="look:"]')).to_have_count(0)
    pair(connected(floor), television, "Door")
    expect(connected(television).locator(".screen-name")).to_have_text("Door")


@pytest.mark.soak
def test_a_paired_televisions_schedule_shows_a_break_and_a_pause(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    state = view(stage.television("board"), "board").locator(".state .big")
    expect(state).to_have_text(re.compile(r"25 / 50 · [\d:]+$"), use_inner_text=True)
    stage.scene.start_a_break()
    stage.scene.do(clock.pause)
    expect(state).to_have_text(re.compile(r"^Break · [\d:]+ paused$"), use_inner_text=True)
