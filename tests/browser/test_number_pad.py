"""A USB or Bluetooth number pad enters a hand with no touch of the screen."""

import pytest
from playwright.sync_api import expect

from rules_engine.cash.stakes import Stake
from rules_engine.games import Game, Limit
from tests.browser.room import toast
from tests.browser.tablet import answered, tap

pytestmark = pytest.mark.slow

SIGNS = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", ".": "Decimal"}
MOVES = "Insert End ArrowDown PageDown ArrowLeft Clear ArrowRight Home ArrowUp PageUp"
WITHOUT_NUM_LOCK = dict(zip("0123456789", MOVES.split(), strict=True)) | {".": "Delete"}


def enter(page, *lines, num_lock=True):
    devtools = page.context.new_cdp_session(page)
    for line in lines:
        for one in [*line, "Enter"]:
            key = one if num_lock else WITHOUT_NUM_LOCK.get(one, one)
            event = {"code": f"Numpad{SIGNS.get(one, one)}", "key": key, "isKeypad": True}
            for phase in ("keyDown", "keyUp"):
                devtools.send("Input.dispatchKeyEvent", event | {"type": phase})


@pytest.mark.parametrize("num_lock", [True, False])
def test_a_whole_hand_with_an_undo_and_a_bust(stage, num_lock):
    stage.scene.tournament({1: 9}, stacks={7: 1_000, 8: 19_000})
    page = stage.tablet()
    before_the_flop = ["150+4", "5", "-", "6", "*7", "8", "9", "4"]
    enter(page, *before_the_flop, "", "2000+8", "9", "/9", ".7", num_lock=num_lock)
    answered(page)
    assert stage.scene.not_entered() == []
    lost = {2: 25, 3: 50, 4: 1_000, 6: 150}
    others = {number: 10_000 - lost.get(number, 0) for number in range(1, 7)}
    assert stage.scene.stacks() == others | {8: 16_000, 9: 15_225}
    assert stage.scene.places() == {"Player 7": 9}

    enter(page, "1++2", num_lock=num_lock)
    expect(toast(page)).to_contain_text("“1++2” means nothing here")


def test_a_quartered_pot_from_the_keys_and_from_the_pad(stage):
    stage.scene.cash_game(4, stake=Stake(Game.OMAHA_HI_LO, Limit.FIXED_LIMIT, 4, 8))
    page = stage.tablet()
    tap(page, 4, 1, 2, "street", "split", 4)
    expect(page.locator("#key-split")).to_have_text("Now low")
    tap(page, "split", 4, 1, "split")
    answered(page)
    # The button pays the collection of 2. Of the pot of 16, seat 4 has the high and half the low.
    assert stage.scene.stacks() == {1: 198, 2: 196, 3: 196, 4: 208}

    enter(page, "1", "2", "3", "", "/3-1+2")
    answered(page)
    assert stage.scene.stacks() == {1: 198, 2: 194, 3: 200, 4: 204}
