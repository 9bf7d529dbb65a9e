import pytest
from playwright.sync_api import expect

from tests.browser.listening import Listener
from tests.browser.room import photograph
from tournaments.events.services import clock

pytestmark = pytest.mark.soak
LEVEL_2 = "Level 2. The blinds are 15 hundred and 3 thousand, with an ante of 3 thousand."
LEVEL_MINUTES = 120


def listen(stage, path, **options):
    page = stage.open("television", screen={"width": 1920, "height": 1080})
    ears = Listener(page, **options)
    page.goto(path)
    ears.until("document.body.hasAttribute('data-connected')")
    return ears


def lobby(stage, **options):
    """It has had its key pressed."""
    stage.scene.tournament({1: 4, 2: 4}, tracked=False, level=(750, 1_500, 1_500))
    ears = listen(stage, f"/lobby/{stage.scene.floor_pages()[1]}/", **options)
    ears.page.keyboard.press("Enter")
    ears.hears("ready")
    return ears


def test_a_lobby_asks_for_its_tap_and_drops_what_happens_before_it(stage):
    stage.scene.tournament({1: 4, 2: 4}, tracked=False)
    ears = listen(stage, f"/lobby/{stage.scene.floor_pages()[1]}/")
    ears.until("!document.querySelector('#start').hidden")
    assert ears.read("document.querySelector('#start').textContent").startswith("Tap for sound and full screen")
    stage.scene.move((1, 1), (2, 7))
    ears.until("document.querySelector('[data-cues]').dataset.cues.includes('move')")
    photograph(ears.page, "sound-hint")
    ears.page.mouse.click(640, 500)
    ears.hears("ready")
    ears.until("document.fullscreenElement !== null")
    expect(ears.page.locator("#start")).to_be_hidden()
    ears.hears()


def test_a_level_and_a_move_at_once_take_turns_and_the_blinds_are_spoken_by_a_local_voice(stage):
    ears = lobby(stage)
    ears.page.wait_for_timeout(1_200)
    stage.scene.do(clock.jump, 1, 0)
    stage.scene.move((1, 1), (2, 7))
    level, words, move = ears.hears("level", LEVEL_2, "move")
    assert words["voice"] == "Local"
    assert level["until"] <= move["at"]
    ears.page.reload()
    ears.taken = 0
    ears.hears()
