"""One event on a television: crowded panels take turns, and the clock words its breaks."""

import re

import pytest
from playwright.sync_api import expect

from rules_engine.structure.blinds import Break, Level, Structure
from tests.browser.room import TELEVISION_MISFITS, button, connected, photograph
from tournaments.events.services import clock

pytestmark = pytest.mark.soak

SHOWN_PANELS = "[...document.querySelectorAll('.panel')].filter((one) => one.checkVisibility()).map((one) => one.id)"


def test_crowded_panels_take_turns_under_those_that_stay(room):
    code = room.server.manage(
        "shell", "-v", "0", "-c", "from tests.lobbies import crowded; print(crowded().code)"
    ).stdout
    crowded = room.open("television")
    crowded.clock.install()
    crowded.goto(f"/lobby/{code.strip()}/")
    expect(connected(crowded).locator("#seats li").first).to_be_attached()
    turns = []
    for _ in range(7):
        crowded.clock.run_for(7_000)
        turns.append(set(crowded.evaluate(SHOWN_PANELS)))
        assert crowded.evaluate(TELEVISION_MISFITS) == []
    assert all("players" in turn for turn in turns)
    assert set().union(*turns) >= {"seats", "scan", "leaders", "prizes", "next-levels", "time-of-day"}
    assert crowded.locator(".time").evaluate("(time) => parseFloat(getComputedStyle(time).fontSize)") > 720 / 4


def test_the_clock_says_which_level_is_paused_and_when_there_are_no_more_breaks(stage):
    stage.scene.tournament({1: 4}, tracked=False, level=(25, 50, 0))
    stage.floor_of_scene()
    lobby = stage.lobby()
    expect(lobby.locator("#seats li")).to_have_count(4)
    expect(lobby.locator("#next-break")).to_be_hidden()
    expect(lobby.locator("#no-more-breaks")).to_be_hidden()

    level = Level(small_blind=25, big_blind=50, minutes=120)
    stages = (level, Break(minutes=10, optional=True), level.doubled(1))
    stage.scene.do(clock.edit_structure, Structure(stages=stages))
    expect(lobby.locator("#next-break")).to_contain_text("Next break, if taken", use_inner_text=True, ignore_case=True)
    stage.scene.do(clock.jump, 2, 0)
    stage.scene.do(clock.jump, 3, 2)
    stage.scene.do(clock.pause)
    expect(lobby.get_by_text("Paused")).to_be_visible()
    expect(lobby.get_by_text("Level 3")).to_be_visible()
    expect(lobby.get_by_text("No more breaks")).to_be_visible()


def test_the_seat_list_never_shows_a_seat_that_a_player_has_left(stage):
    stage.scene.tournament({1: 2, 2: 2}, tracked=False)
    stage.floor_of_scene()
    lobby, held = stage.lobby(), []
    row = lobby.locator("#seats li", has_text="Player 1")
    expect(row).to_contain_text("T1 S1")
    lobby.route("**/seats/", lambda route: held.append(route))
    stage.scene.move((1, 1), (2, 5))
    expect(lobby.locator("#notices")).to_contain_text("Table 2, seat 5")
    assert row.is_visible() and row.locator(".figure").is_hidden()
    photograph(lobby, "seat-list-behind")
    lobby.unroute("**/seats/")  # which lets the held request through
    expect(row).to_contain_text("T2 S5", use_inner_text=True, timeout=5_000)


def test_panels_are_arranged_by_thumb_and_a_stranger_finds_a_seat(stage):
    stage.scene.tournament({1: 4, 2: 4}, tracked=False)
    phone = stage.floor_of_scene("phone")
    lobby, venue = stage.lobby(), phone.locator("body").get_attribute("data-venue")
    phone.goto(f"/venue/{venue}/televisions/panels/")
    photograph(phone, "panels-page", whole=True)
    left = lobby.locator(".left > .panel:visible")
    button(phone, "Time of day: add left").click()
    expect(left.last).to_contain_text(re.compile(r"Time\s*\d\d:\d\d"))
    button(phone, "Average stack: up").click()
    expect(left.first).to_contain_text("Average stack")
    button(phone, "Average stack: to the right").click()
    expect(lobby.locator(".right > #average")).to_be_visible()
    button(phone, "Prizes: take off").click()
    expect(lobby.locator("#prizes")).to_have_count(0)
    button(phone, "Go back to the usual panels").click()
    expect(lobby.locator("#prizes")).to_be_visible()

    stranger = stage.open("phone", f"/play/{stage.code}/")
    photograph(stranger, "seat-finder-link")
    stranger.get_by_role("link", name="Already in? Find your seat").click()
    photograph(stranger, "seat-finder")
    stranger.get_by_label("Your name").fill("player 7")
    button(stranger, "Find").click()
    expect(stranger.locator("tbody td")).to_have_text(["Player 7", "2", "3"])
