"""The ticker and the sponsors, kept from a phone and seen on a television."""

import pytest
from playwright.sync_api import expect

from tests.browser import networks
from tests.browser.room import TELEVISION_MISFITS, button, connected, loads_of, photograph, sheet
from tests.browser.test_pairing import pair
from tests.looks.samples import logo, plain

pytestmark = pytest.mark.soak

LONG = "The kitchen closes at half past ten, so please order now. Cars parked in the lane must be moved before eleven."
PLAYED = "document.querySelector('.ticker-track').getAnimations().map((one) => one.currentTime)"
IN_A_BREAK = """
from tables.core.services.act import act
from tournaments.core.change import Ask
from tournaments.events.services import clock
event = Event.objects.get()
act(Ask(sure=True), event.pk, lambda change: clock.jump(change, event.structure.next_break(0), 0))
"""
IN_A_LEAGUES_BREAK = f"""{IN_A_BREAK}
from types import SimpleNamespace
from tests.leagues.club import league_around
league_around(SimpleNamespace(venue=event.venue, event=event, event_id=event.pk))
"""


def messages_page(room):
    room.floor.set_viewport_size({"width": 390, "height": 664})
    room.floor.locator(".brand").click()
    room.floor.get_by_role("link", name="Televisions").click()
    room.floor.get_by_role("link", name="Messages").click()
    return room.floor


def say(phone, text):
    phone.get_by_label("A new message").fill(text)
    button(phone, "Add to the ticker").click()
    expect(phone.locator("#ticker li").last).to_contain_text(text)


def upload(phone, name, content):
    phone.get_by_label("The sponsor's name").fill(name)
    phone.get_by_label("Its picture").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": content})
    button(phone, "Add the sponsor").click()


def test_the_ticker_stands_still_if_it_fits_and_is_not_restarted_by_a_redraw(room):
    room.first_event()
    lobby, desk, phone = room.lobby(), room.desk(), messages_page(room)
    strip = lobby.locator("#ticker")
    say(phone, "Next Friday: the deep stack, at seven")
    expect(strip).to_contain_text("Next Friday")
    assert lobby.evaluate(PLAYED) == []
    photograph(lobby, "ticker-still")
    say(phone, LONG)
    expect(strip).to_have_class("ticker moves")
    lobby.wait_for_timeout(2_500)
    [before] = lobby.evaluate(PLAYED)
    room.walk_in(desk, "Ada Quill")
    expect(lobby.locator("#stage")).to_contain_text("Ada Quill")
    [after] = lobby.evaluate(PLAYED)
    assert after > before
    stage, box = lobby.locator("#stage").bounding_box(), strip.bounding_box()
    assert stage["y"] + stage["height"] <= box["y"] + 0.5
    assert box["y"] + box["height"] == pytest.approx(720, abs=0.5)
    photograph(lobby, "ticker-moving")
    button(phone, f"Move up: {LONG}").click()
    expect(strip.locator("bdi").first).to_have_text(LONG)
    phone.get_by_label("Show it").select_option("day")
    photograph(phone, "messages-ticker", whole=True)
    phone.get_by_label("Show it").select_option("tonight")
    for left in (1, 0):
        phone.locator("#ticker li").first.get_by_role("button", name="Remove").click()
        expect(phone.locator("#ticker li")).to_have_count(left)
    expect(strip).to_have_count(0)
    phone.get_by_role("link", name="Privacy").click()
    phone.get_by_role("radio", name="Initials").check()
    photograph(phone, "privacy", whole=True)
    button(phone, "Save").click()
    expect(lobby.locator("#stage")).to_contain_text("A. Q.")


def test_sponsors_take_turns_with_the_standings_while_offline_and_a_lost_picture_is_tried_again(room):
    room.first_event()
    room.walk_in(room.desk(), "Ada Quill", "Bo Reed", "Cy Stone")
    room.start_play()
    phone = messages_page(room)
    pictures = {
        "Sample Ales": logo("black", "SAMPLE ALES"),
        "Sample Taxis": plain(),
        "Sample Pies": plain("brown", (600, 900)),
    }
    upload(phone, "Sample Ales", b"<svg/>")
    expect(phone.locator("#new-sponsor .problem")).to_contain_text("SVG")
    expect(phone.get_by_label("The sponsor's name")).to_have_value("Sample Ales")
    for name, content in pictures.items():
        upload(phone, name, content)
        expect(phone.locator("#sponsors li").last).to_contain_text(name)
    say(phone, LONG)
    photograph(phone, "messages", whole=True)
    lost = phone.locator("#sponsors img").nth(1).get_attribute("src")
    room.edit_behind_its_back(IN_A_LEAGUES_BREAK)

    lobby = room.open("television")
    lobby.clock.install()
    lobby.route(f"**{lost}", lambda route: route.abort())
    lobby.goto(f"/lobby/{room.code}/")
    slot = connected(lobby).locator(".in-break")
    expect(slot).to_contain_text("Standings")
    lobby.wait_for_function("() => [...document.images].filter((one) => one.naturalWidth).length >= 2")

    def turns(seconds):
        seen = []
        for _ in range(seconds // 2):
            lobby.clock.run_for(2_000)
            shown = slot.locator(".sponsor:visible figcaption").all_inner_texts() or ["Standings"]
            assert lobby.locator('[role="timer"]').is_visible()
            if seen[-1:] != shown:
                seen += shown
                for shape, width, height in (("portrait", 720, 1280), ("landscape", 1280, 720)):
                    lobby.set_viewport_size({"width": width, "height": height})
                    photograph(lobby, f"break-{shown[0]}-{shape}")
                    box = slot.locator("> :visible").bounding_box()
                    assert box["x"] + box["width"] <= width
                    assert box["y"] + box["height"] <= lobby.locator("#ticker").bounding_box()["y"]
        return " ".join(seen)

    lobby.context.set_offline(True)
    assert "Sample Ales Sample Pies Standings" in turns(72)
    lobby.context.set_offline(False)
    lobby.unroute(f"**{lost}")
    assert "Sample Taxis" in turns(64)


def test_a_television_gets_the_ticker_and_the_sponsors_on_being_paired_and_loses_one_that_is_removed(room):
    room.first_event()
    room.walk_in(room.desk(), "Ada Quill", "Bo Reed")
    room.start_play()
    television, phone = room.open("television", "/tv"), messages_page(room)
    loads, picture = loads_of(television), television.locator(".sponsor img")
    say(phone, LONG)
    upload(phone, "Sample Ales", plain())
    expect(phone.locator("#sponsors li")).to_have_count(1)
    phone.get_by_role("link", name="Screens").click()
    pair(phone, television, "Bar")
    expect(television.locator("#ticker.moves")).to_be_visible()
    expect(picture).to_be_hidden()
    room.edit_behind_its_back(IN_A_BREAK)
    expect(picture).to_be_visible()
    phone.get_by_role("link", name="Messages").click()
    button(phone, "Remove: Sample Ales").click()
    button(sheet(phone), "Yes, go ahead").click()
    expect(phone.locator("#sponsors li")).to_have_count(0)
    expect(television.locator(".in-break")).to_have_count(0)
    assert loads == []


def test_neither_form_wipes_the_other_on_slow_wifi_and_a_proxys_refusal_is_told_truly(stage):
    stage.scene.tournament({1: 3}, tracked=False)
    phone = stage.floor_of_scene("phone")
    phone.goto(f"/venue/{stage.scene.set_look()}/televisions/messages/")
    name, message = phone.get_by_label("The sponsor's name"), phone.get_by_label("A new message")
    phone.route("**/sponsors/add/", lambda route: route.fulfill(status=413, body="<h1>Too large</h1>"))
    upload(phone, "Sample Ales", plain())
    expect(phone.locator("#new-sponsor .problem")).to_contain_text("too large for the proxy")
    phone.unroute("**/sponsors/add/")

    say(networks.slow(phone), "Sample message")
    expect(name).to_have_value("Sample Ales")
    message.fill("Half of a mess")
    button(phone, "Add the sponsor").dblclick()
    expect(phone.locator("#sponsors li")).to_have_count(1)
    expect(message).to_have_value("Half of a mess")
    expect(name).to_have_value("")


def test_sponsors_show_under_the_small_clock_that_is_in_a_break_and_in_the_preview(stage):
    stage.scene.tournament({1: 3}, tracked=False)
    stage.scene.side_event("Sample side event")
    phone, venue = stage.floor_of_scene("phone"), stage.scene.set_look()
    phone.goto(f"/venue/{venue}/televisions/messages/")
    television = stage.television("clocks")
    upload(phone, "Sample Ales", logo("black", "SAMPLE ALES"))
    expect(television.locator(".sponsor")).to_have_count(2)
    expect(television.locator(".tally:visible")).to_have_count(2)
    stage.scene.start_a_break()
    expect(television.locator(".sponsor img:visible")).to_have_count(1)
    expect(television.locator(".tally:visible")).to_have_count(1)
    assert television.evaluate(TELEVISION_MISFITS) == []
    photograph(television, "sponsor-small-clock")

    phone.get_by_role("link", name="Look").click()
    phone.get_by_label("Break", exact=True).check()
    expect(phone.frame_locator("iframe").locator(".sponsor img")).to_be_visible()
