import pytest
from playwright.sync_api import expect

from tests.browser.conftest import QUIET
from tests.browser.listening import Listener
from tests.browser.room import button, connected, loads_of, photograph, sheet, toast
from tests.recordings import undecodable, wav
from tournaments.events.services import clock
from tournaments.models import Action

pytestmark = pytest.mark.soak
LEVEL_2 = "Level 2. The blinds are 15 hundred and 3 thousand, with an ante of 3 thousand."
HINT = "document.querySelector('#start')"
CUES = "document.querySelector('[data-cues]').dataset.cues"
LARGER_SCREEN = {"width": 1920, "height": 1080}


def begin(stage, **terms):
    stage.scene.tournament({1: 4, 2: 4}, tracked=False, level=(750, 1_500, 1_500), **terms)


def listen(stage, *, paired=False, voices=True, **options):
    page = stage.open("television", **options)
    ears = Listener(page, voices=voices)
    if paired:
        page.context.add_cookies(
            [{"name": "floorcall_television", "value": stage.scene.television(), "url": stage.server.url}]
        )
    page.goto("/tv" if paired else f"/lobby/{stage.scene.floor_pages()[1]}/")
    ears.until("document.body.hasAttribute('data-connected')")
    return ears


def started(stage, **options):
    ears = listen(stage, **options)
    ears.page.keyboard.press("Enter")
    ears.hears("ready")
    return ears


def staff_phone(stage, page=""):
    phone = stage.floor_of_scene("phone")
    phone.set_viewport_size({"width": 390, "height": 664})
    phone.goto(f"{phone.locator('.brand').get_attribute('href')}televisions/{page}")
    return phone


def until_told(ears, key):
    ears.until(f"{CUES}.includes('{key}')")


def test_a_lobby_asks_for_its_tap_and_drops_what_happens_before_it(stage):
    begin(stage)
    ears = listen(stage, screen=LARGER_SCREEN)
    ears.until(f"!{HINT}.hidden")
    assert ears.read(f"{HINT}.textContent").startswith("Tap for sound and full screen")
    stage.scene.move((1, 1), (2, 7))
    until_told(ears, "move:")
    photograph(ears.page, "sound-hint")
    ears.page.mouse.click(640, 500)
    ears.hears("ready")
    ears.until(f"document.fullscreenElement && {HINT}.hidden")
    ears.hears()


def test_the_hint_goes_after_two_minutes_and_a_key_still_counts(stage):
    begin(stage)
    ears = listen(stage, screen=LARGER_SCREEN)
    ears.until(f"!{HINT}.hidden")
    ears.read("{ const now = performance.now.bind(performance); performance.now = () => now() + 121_000; }")
    ears.until(f"{HINT}.hidden")
    ears.page.keyboard.press("ArrowDown")
    ears.hears("ready")


def test_a_kiosk_has_no_hint_and_is_silent_as_it_loads(stage, launch_browser):
    stage.browser.close()
    stage.browser = launch_browser(args=[*QUIET, "--autoplay-policy=no-user-gesture-required"])
    begin(stage)
    stage.scene.move((1, 1), (2, 7))
    ears = listen(stage, voices=False)
    ears.hears()
    assert ears.read(f"{HINT}.hidden")
    stage.scene.do(clock.jump, 1, 0)
    stage.scene.move((1, 2), (2, 8))
    ears.hears("level", "move")


def test_a_browser_with_no_audio_still_follows_the_clock(stage):
    begin(stage)
    page = stage.open("television")
    page.add_init_script("delete window.AudioContext; delete window.speechSynthesis")
    page.goto(f"/lobby/{stage.scene.floor_pages()[1]}/")
    stage.scene.do(clock.jump, 1, 0)
    expect(page.locator("[data-clock=name]").first).to_have_text("Level 2")
    assert "AudioContext" in stage.script_errors.pop()


def test_the_board_offers_no_sound_and_plays_none(stage):
    begin(stage)
    board = staff_phone(stage).get_by_role("link", name="Board").get_attribute("href")
    ears = Listener(stage.open("television", screen=LARGER_SCREEN))
    ears.page.goto(board)
    button(ears.page, "Tap for full screen, or press OK on the remote control").click()
    stage.scene.do(clock.jump, 1, 0)
    expect(ears.page.get_by_text("1,500 / 3,000")).to_be_visible()
    ears.hears()


def test_a_level_and_a_move_take_turns_once_each_with_the_event_on_several_slides(stage):
    begin(stage)
    ears = started(stage, paired=True)
    stage.scene.two_events_on_television()
    expect(ears.page.locator("[data-cues]")).to_have_count(2)
    ears.hears()
    stage.scene.do(clock.jump, 1, 0)
    stage.scene.move((1, 1), (2, 7))
    level, words, move, _ = ears.hears("level", f"Sample night. {LEVEL_2}", "move", "Sample night.")
    assert words["voice"] == "Local"
    assert level["until"] <= move["at"]
    stage.scene.undo(Action.MOVED)
    stage.scene.undo(Action.CLOCK_JUMPED)
    until_told(ears, "minute:0")
    ears.hears()


def test_the_bubble_sounds_and_bursts(stage):
    begin(stage, qualifiers=6, entry_levels=0)
    ears = started(stage)
    stage.scene.bust(1, 1)
    ears.hears("bubble", "We are on the bubble.")
    stage.scene.bust(2, 1)
    ears.hears("bubble", "The bubble has burst.")
    stage.scene.undo(Action.BUSTED)
    until_told(ears, "on the bubble")
    ears.hears()


def test_the_clock_sounds_offline_and_what_was_slept_through_does_not(stage):
    begin(stage)
    ears = started(stage)
    page = ears.page
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    times = {cue["key"]: cue["time"] for cue in ears.read(f"JSON.parse({CUES}).cues")}
    page.clock.set_system_time((times["minute:0"] - 500) / 1000)
    ears.hears("minute")
    page.clock.set_system_time((times["stage:1"] - 500) / 1000)
    ears.hears("level", LEVEL_2)
    page.clock.set_system_time((times["stage:3"] + 30_000) / 1000)
    ears.hears()
    page.context.set_offline(False)
    connected(page)
    ears.hears()


def test_a_level_that_the_server_confirms_sounds_once(stage):
    begin(stage)
    ears = started(stage, voices=False)
    stage.scene.leave_on_the_clock(seconds=8)
    ears.hears("minute", "level")
    until_told(ears, "stage:12")
    ears.hears()


def test_a_phone_sets_one_television_and_sees_that_it_needs_its_tap(stage):
    begin(stage)
    ears, phone = listen(stage, paired=True), staff_phone(stage)
    expect(phone.get_by_text("Needs a tap")).to_be_visible()
    photograph(phone, "sound-needs-tap")
    button(phone, "Sound").click()
    expect(sheet(phone)).to_contain_text("It is silent until")
    photograph(phone, "sound-sheet")
    ears.page.keyboard.press("Enter")
    ears.hears("ready")
    expect(phone.get_by_text("Needs a tap")).to_have_count(0)

    sheet(phone).get_by_label("Volume").fill("50")
    sheet(phone).get_by_role("checkbox", name="A seat move").uncheck()
    sheet(phone).get_by_label("The sound to test").select_option("A break")
    button(phone, "Play a test sound").click()
    assert [one["loudness"] for one in ears.hears("break", "This is only a test.")] == [0.25, 0.25]
    expect(sheet(phone)).to_contain_text("is playing the test")
    photograph(phone, "sound-sheet-tested")
    sheet(phone).get_by_label("Say the blinds").uncheck()
    button(phone, "Save").click()
    ears.until("!JSON.parse(document.querySelector('[data-speaker]').dataset.speaker).speech")
    stage.scene.move((1, 1), (2, 7))
    stage.scene.do(clock.jump, 1, 0)
    ears.hears("level")

    button(phone, "Sound").click()
    sheet(phone).get_by_label("Play sounds on this television").uncheck()
    button(phone, "Save").click()
    expect(phone.get_by_text("Sound off")).to_be_visible()
    stage.scene.do(clock.jump, 0, 1)
    until_told(ears, "minute:0")
    ears.page.wait_for_timeout(3_000)
    ears.hears()


def test_the_houses_file_is_played_with_no_reload_and_one_that_fails_falls_back(stage):
    begin(stage)
    ears, phone = started(stage, voices=False), staff_phone(stage, "sounds/")
    loads, row, moves = loads_of(ears.page), phone.locator("#sound-move"), iter([(1, 7), (1, 8), (1, 1)] * 2)
    at = (1, 1)

    def choose(content):
        row.locator("[type=file]").set_input_files({"name": "a.wav", "mimeType": "audio/wav", "buffer": content})

    def after_a_move(content=None):
        nonlocal at
        if content:
            with ears.page.expect_request("**/sounds/**"):
                choose(content)
        ears.page.wait_for_timeout(1_000)
        stage.scene.move(at, at := next(moves))
        return ears

    after_a_move(wav(0.6)).hears(0.6)
    after_a_move(wav(0.9)).hears(0.9)
    expect(row).to_contain_text("Your own, 0.9 s")
    photograph(phone, "sounds", whole=True)
    listening = Listener(phone)
    phone.reload()
    button(row, "Listen").click()
    listening.hears(0.9)
    button(phone.locator("#sound-minute"), "Listen").click()
    listening.hears("minute")

    choose(b"<script>")
    expect(toast(phone)).to_contain_text("That file is not a sound")
    photograph(phone, "sounds-refused")
    choose(b"0" * 9_000_000)
    expect(toast(phone)).to_contain_text("at most 5 MB")

    after_a_move(undecodable()).hears("move")
    button(row, "Listen").click()
    expect(toast(phone)).to_contain_text("cannot play that file")
    ears.page.route("**/sounds/**", lambda route: route.abort())
    after_a_move(wav(0.4)).hears("move")
    with ears.page.expect_response("**/sounds/**", timeout=30_000):
        ears.page.unroute("**/sounds/**")
    after_a_move().hears(0.4)
    button(row, "Remove").click()
    ears.until("document.querySelector('[data-recordings]').dataset.recordings === '{}'")
    after_a_move().hears("move")
    assert loads == []
