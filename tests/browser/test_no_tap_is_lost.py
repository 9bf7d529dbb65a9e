"""Taps that are made with no network, wrong taps, and taps from the wrong tablet."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, photograph, sheet
from tests.browser.tablet import answered, bet, cut_off, said_on, seat, tap

pytestmark = pytest.mark.slow


def six_handed(stage, **options):
    """10,000 each, with blinds of 25 and 50 on seats 2 and 3."""
    stage.scene.tournament({1: 6}, table_size=6, **options)
    return stage.tablet()


def changes(stage):
    return {number: chips - 10_000 for number, chips in stage.scene.stacks().items() if chips != 10_000}


def bust(page, number):
    seat(page, number).tap()
    button(sheet(page), "Bust").tap()
    said_on(page, number, "Out")


def test_a_hand_and_seats_mode_behind_it_are_shown_at_once_and_entered_later(stage):
    page = six_handed(stage)
    with cut_off(page):
        tap(page, 1, "all-in", 2)
        said_on(page, 1, "Calls")
        said_on(page, 2, re.compile("All-in"))
        tap(page, "all-fold")
        button(page, "Seats mode").tap()
        button(page, re.compile("^Next hand")).tap()
        expect(page.locator("#offline")).to_contain_text("5 taps are waiting")
        expect(button(page, "Do not send")).to_be_hidden()
    assert changes(stage) == {1: -50, 2: 100, 3: -50}
    expect(button(page, "Action mode")).to_be_visible()
    assert stage.scene.not_entered() == []


def test_three_next_hands_move_the_button_three_times(stage):
    page = six_handed(stage, tracked=False)
    with cut_off(page):
        for _ in range(3):
            page.locator("#next-hand").tap()
        expect(page.locator("#next-hand")).to_have_attribute("data-said", "+3")
    expect(page.locator("#spot-4")).to_have_text("D")


def test_three_next_hands_at_a_cash_table_take_three_collections(stage):
    stage.scene.cash_game(6, tracked=False)
    page = stage.tablet()
    each = int(re.search(r"take \$(\d+)", page.locator("#deal").inner_text())[1])
    with cut_off(page):
        for _ in range(3):
            page.locator("#deal").tap()
    expect(page.locator("#spot-3")).to_have_text("D")
    assert stage.scene.collected() == [each] * 3


def test_two_taps_on_the_button_and_a_bust_put_right(stage):
    page = six_handed(stage, tracked=False)
    with cut_off(page):
        page.locator("#spot-3").tap()
        page.locator("#spot-4").tap()
        bust(page, 6)
    assert (stage.scene.button(), stage.scene.places()) == (4, {"Player 6": 6})

    with cut_off(page):
        bust(page, 1)
        page.locator("#undo-bust").tap()
        expect(seat(page, 1)).not_to_have_attribute("data-said", "Out")
        bust(page, 2)
    assert stage.scene.places() == {"Player 6": 6, "Player 2": 5}
    assert stage.scene.not_entered() == []


def test_taps_that_are_an_hour_old_survive_a_reload_that_the_dealer_is_warned_of(stage):
    page = six_handed(stage, minutes_in=61)
    page.route("**/facts/", lambda route: route.abort())
    bet(page, 4, 150)
    tap(page, "all-fold", 5)
    page.clock.set_system_time(time.time() + 3_600)
    asked = []
    page.on("dialog", lambda question: (asked.append(question.type), question.accept()))
    expect(page.locator("#offline")).to_be_visible()
    page.reload()
    assert asked == ["beforeunload"]
    expect(page.locator("#offline")).to_contain_text("3 taps are waiting")
    said_on(page, 5, "Calls")
    page.unroute("**/facts/")
    answered(page)
    assert stage.scene.hands() == [("settled", 1, 50), ("live", 1, 50)]


def test_an_illegal_bet_is_shown_on_its_seat_and_the_taps_after_it_wait_for_its_correction(stage):
    page = six_handed(stage)
    with cut_off(page):
        bet(page, 4, 200)
        bet(page, 5, 250)
        tap(page, 4, "won", 5)
        bet(page, 6, 300)
        tap(page, "all-fold")
    said_on(page, 5, "Not entered")
    expect(page.locator("#problem")).to_contain_text("Seat 5 (Player 5) made it 250, and 4 more")
    expect(page.locator("#problem")).to_contain_text("the least raise is to 350")
    expect(page.locator("#problem .rule")).to_contain_text("raise")
    photograph(page, "illegal-bet")
    assert changes(stage) == {}

    page.locator("#correct").tap()
    button(sheet(page), "Enter it differently").tap()
    bet(page, 5, 500)
    answered(page)
    expect(page.locator("#problem")).to_have_count(0)
    assert changes(stage) == {2: -25, 3: -75, 4: -550, 5: 575, 6: 75}


def test_undo_takes_back_waiting_taps_and_then_those_that_were_entered(stage):
    page = six_handed(stage)
    tap(page, 4, 5)
    answered(page)
    with cut_off(page):
        bet(page, 6, 400)
        tap(page, 1, "undo", "undo")
        expect(page.locator(".chair[data-said]")).to_have_count(0)
        tap(page, "undo")
        bet(page, 1, 200)
        tap(page, "all-fold")
    assert changes(stage) == {1: 125, 2: -25, 3: -50, 4: -50}


def test_two_tablets_do_not_enter_a_hand_twice(stage):
    first = six_handed(stage)
    second = stage.tablet()
    with cut_off(second):
        for page in (first, second):
            bet(page, 6, 150)
            tap(page, "all-fold")
        answered(first)
    expect(second.locator("#problem")).to_contain_text("Another tablet")
    second.locator("#correct").tap()
    button(sheet(second), "Leave this hand out").tap()
    for page in (first, second):
        expect(page.locator("#problem")).to_have_count(0)
    assert changes(stage) == {2: -25, 3: -50, 6: 75}
    assert len(stage.scene.hands()) == 1


def test_an_unpaired_tablet_lists_the_taps_that_it_could_not_send(stage):
    page = six_handed(stage)
    page.context.set_offline(True)
    bet(page, 4, 150)
    tap(page, "all-fold", "out", 2)
    stage.scene.unpair()
    page.context.set_offline(False)
    expect(page.locator(".pairing-code")).to_be_visible()
    button(page, "3 taps could not be sent").tap()
    expect(sheet(page).locator("li")).to_have_text(["Seat 4 makes it 150", "All fold", "Seat 2 (Player 2) is out"])
    photograph(page, "unsent")
    assert stage.scene.hands() == []
    button(sheet(page), "Throw them away").tap()
    expect(page.locator("#unsent")).to_be_hidden()
