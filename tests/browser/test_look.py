"""The Look page on a phone, and the televisions that follow it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, connected, loads_of, photograph, toast
from tests.looks import samples
from tests.looks.themes import THEMES
from tests.processes import wait_for

pytestmark = pytest.mark.soak

LOGO = """body => {
  const logo = getComputedStyle(body.querySelector(".display > header"), "::before");
  return [logo.content, logo.display].includes("none") ? "" : logo.backgroundImage;
}"""


def choose(phone, label, content):
    phone.get_by_label(label, exact=True).set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": content})


def wears(body, variable, value):
    expect(body).to_have_attribute("style", re.compile(f"--{variable}: {re.escape(str(value))}"))


def test_the_preview_follows_each_choice_and_the_lobby_follows_the_save(stage):
    stage.scene.tournament({1: 6}, tracked=False)
    phone, venue = stage.floor_of_scene("phone"), stage.scene.set_look()
    phone.set_viewport_size({"width": 390, "height": 664})
    lobby = stage.lobby()
    loads, television = loads_of(lobby), lobby.locator("body")
    phone.goto(f"/venue/{venue}/televisions/look/")
    preview = phone.frame_locator("iframe").locator("body")
    expect(preview).to_contain_text("Sample night")
    expect(preview.get_by_role("timer")).to_have_text(re.compile(r"^1[34]:\d\d$"))
    photograph(phone, "look")

    phone.get_by_text("Midnight").click()
    wears(preview, "page", THEMES["midnight"].level.page)
    phone.get_by_label("Accent colour", exact=True).fill("#0000aa")
    expect(phone.locator("#accent-tried")).to_contain_text("Lightened to")
    choose(phone, "Logo", samples.logo() + b"<script>go()</script>")
    expect(phone.locator(".problem")).to_contain_text("has a script in it")
    photograph(phone, "look-refused")
    choose(phone, "Logo", samples.logo("black"))
    choose(phone, "Background picture", samples.plain(kind="JPEG").ljust(12_000_000, b"\0"))  # as large as a photo
    expect(phone.locator("#background-tried")).to_contain_text("dimmed")
    expect(phone.locator("#logo-tried")).to_contain_text("plate")
    assert "/pictures/" in preview.evaluate(LOGO)
    phone.get_by_label("Break", exact=True).check()
    expect(preview).to_contain_text("Back at")
    photograph(phone, "look-tried")
    wears(television, "page", THEMES["felt"].level.page)

    button(phone, "Save").click()
    expect(toast(phone).locator("p")).to_have_text("Saved. Every television has the new look.")
    wears(television, "page", THEMES["midnight"].level.page)
    assert "/pictures/" in television.evaluate(LOGO)

    button(phone, "Remove the logo").click()
    expect(phone.locator("#logo-tried")).to_be_hidden()
    button(phone, "Back to the default look").click()
    wears(preview, "page", THEMES["felt"].level.page)
    button(phone, "Save").click()
    wears(television, "page", THEMES["felt"].level.page)
    assert (television.evaluate(LOGO), loads) == ("", [])


def test_a_save_waits_for_a_picture_and_says_so_only_until_it_has_come(stage):
    stage.scene.tournament({1: 3}, tracked=False)
    phone, held = stage.floor_of_scene("phone"), []
    phone.goto(f"/venue/{stage.scene.set_look()}/televisions/look/")
    phone.route("**/look/picture/", lambda route: held.append(route))
    choose(phone, "Logo", samples.logo())
    button(phone, "Save").click()
    expect(phone.locator(".problem")).to_contain_text("still being sent")
    held[0].continue_()
    expect(phone.locator("#logo-tried img")).to_be_attached()
    expect(phone.locator(".problem")).to_have_count(0)


def test_a_television_that_is_paired_later_takes_the_look(stage):
    stage.scene.tournament({1: 6}, tracked=False)
    stage.scene.set_look("daylight", logo=samples.plain("#ff00ff"))
    screen = connected(stage.open("television", "/tv"))
    loads = loads_of(screen)
    stage.scene.pair_television(screen.locator(".pairing-code").inner_text().replace(" ", ""))
    wears(screen.locator("body"), "page", THEMES["daylight"].level.page)
    wait_for(lambda: samples.shows(screen.screenshot(), (255, 0, 255)), "the logo")
    stage.scene.set_look("onyx")
    wears(screen.locator("body"), "page", THEMES["onyx"].level.page)
    assert loads == []


def test_several_clocks_show_the_logo_once(stage):
    stage.scene.tournament({1: 6}, tracked=False)
    for number in range(3):
        stage.scene.side_event(f"Sample side event {number}")
    stage.scene.set_look("onyx", logo=samples.logo())
    screen = stage.television("clocks")
    expect(screen.locator(".tile .display")).to_have_count(4)
    assert [bool(tile.evaluate(LOGO)) for tile in screen.locator(".tile").all()] == [True, False, False, False]
    photograph(screen, "look-tiles")


def test_a_picture_that_fails_to_load_is_tried_again(stage):
    stage.scene.tournament({1: 6}, tracked=False)
    _, code = stage.scene.floor_pages()
    stage.scene.set_look(logo=samples.plain("#ff00ff"), background=samples.plain("#000040"))
    lobby = stage.open("television")
    lobby.route("**/pictures/**", lambda route: route.abort())
    lobby.goto(f"/lobby/{code}/")
    wears(connected(lobby).locator("body"), "logo-missing", "none")

    lobby.unroute("**/pictures/**")
    wait_for(lambda: samples.shows(lobby.screenshot(), (255, 0, 255)), "the logo")
    wait_for(lambda: samples.shows(lobby.screenshot(), (1, 2, 47), least=200_000), "the background")
