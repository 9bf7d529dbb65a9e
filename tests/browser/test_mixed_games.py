"""Mixed games on a tablet, a television and the staff's pages."""

import pytest
from playwright.sync_api import expect

from rules_engine.structure.blinds import Structure
from rules_engine.structure.variants import MIXES
from tests.browser.room import TELEVISION_MISFITS, button, connected, photograph, sheet, type_on_keypad
from tests.browser.tablet import SIZES, answered, cut_off, fits, tap
from tests.mixed import level, rotating, stud

pytestmark = pytest.mark.soak


def test_a_tablet_goes_through_stud_and_back(stage):
    stage.scene.tournament({1: 6}, structure=rotating("O8", "Stud Hi-Lo", hands=2))
    page = stage.tablet()
    expect(page.locator("#game")).to_contain_text("2 hands left, then Stud Hi-Lo")
    tap(page, 4)
    answered(page)
    fits(page, "mixed-hand", SIZES)
    tap(page, "won", 4)
    answered(page)
    page.locator("#game").tap()
    fits(page, "mixed-correction")
    sheet(page).get_by_label("Stud Hi-Lo").tap()
    sheet(page).get_by_label("Hands left").select_option("1")
    button(sheet(page), "Set the game").tap()
    expect(page.locator(".alerts")).to_contain_text("The tablet does not track Stud Hi-Lo")
    fits(page, "mixed-not-tracked", SIZES)
    page.locator("#leave-untracked").tap()
    expect(page.locator(".middle")).to_contain_text("Tap Next hand after each hand")
    expect(page.locator("header")).to_contain_text("ante 25, bring-in 50, bets 200 / 400")
    fits(page, "mixed-stud", SIZES)
    page.locator("#next-hand").tap()
    expect(page.locator("#track-again")).to_be_visible()
    fits(page, "mixed-count", SIZES)
    page.locator("#track-again").tap()
    for chips in (9_000, 11_000, 10_000, 10_000, 10_000, 10_000):
        type_on_keypad(page, chips)
        button(sheet(page), "Next seat").tap()
    button(sheet(page), "Start action mode").tap()
    expect(page.locator("#key-street")).to_be_visible()
    answered(page)
    assert stage.scene.stacks()[2] == 11_000 and stage.scene.not_entered() == []


def test_the_heading_counts_on_with_no_wifi(stage):
    stage.scene.tournament({1: 6}, tracked=False, structure=rotating("O8", "Razz", hands=2))
    page = stage.tablet()
    with cut_off(page):
        for words in ("Last hand, then Razz", "2 hands left, then Fixed-limit Omaha Hi-Lo"):
            page.locator("#next-hand").tap()
            expect(page.locator("#game")).to_contain_text(words)
            page.wait_for_timeout(1_000)
        expect(page.locator("header")).to_contain_text("ante 25, bring-in 50, bets 200 / 400")
        photograph(page, "mixed-no-wifi")
    expect(page.locator(".middle")).to_contain_text("The tablet does not track Razz")
    expect(page.locator("#game")).to_contain_text("2 hands left, then Fixed-limit Omaha Hi-Lo")


@pytest.mark.parametrize("others", [1, 3])
def test_a_split_television(stage, others):
    stage.scene.tournament({1: 6}, tracked=False, structure=rotating("8-game"))
    for number in range(others):
        stage.scene.side_event(f"Sample side event {number}")
    page = stage.television("clocks")
    expect(page.locator("#stage")).to_contain_text("NL and PL: 50 / 100, ante 100")
    for width, height in ((1280, 720), (1080, 1920)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(1_000)
        photograph(page, f"mixed-split-{others}-{width}")
        assert page.evaluate(TELEVISION_MISFITS) == []


@pytest.mark.parametrize(
    ("name", "structure", "words"),
    [
        ("rotation", rotating("8-game"), "NL and PL: 50 / 100, ante 100"),
        ("stud", Structure(stages=[stud(10), level(10, "O8")]), "big bets"),
    ],
)
def test_the_lobby_and_the_staffs_pages(stage, name, structure, words):
    stage.scene.tournament({1: 6}, tracked=False, structure=structure)
    sign_in, code = stage.scene.floor_pages()
    lobby = connected(stage.open("television", f"/lobby/{code}/"))
    expect(lobby.locator("#stage")).to_contain_text(words)
    for width, height in ((1280, 720), (1080, 1920)):
        lobby.set_viewport_size({"width": width, "height": height})
        lobby.wait_for_timeout(1_000)
        photograph(lobby, f"mixed-lobby-{name}-{width}")
        assert lobby.evaluate(TELEVISION_MISFITS) == []
    floor = stage.open("phone", sign_in)
    floor.wait_for_url(lambda address: "/demo/" not in address)
    floor.goto(f"/floor/{code}/")
    expect(floor.locator("#clock")).to_contain_text("8-game" if structure.rotation else "Razz")
    photograph(floor, f"mixed-floor-{name}")
    floor.locator("[data-sheet*='table']").first.click()
    expect(sheet(floor)).to_contain_text("6 hands left" if structure.rotation else "Razz")
    if structure.rotation:
        sheet(floor).get_by_text("Correct the game").click()
    photograph(floor, f"mixed-table-sheet-{name}")
    floor.goto(f"/play/{code}/terms/")
    photograph(floor, f"mixed-terms-{name}", whole=True)
    editor = stage.open("laptop", storage_state=floor.context.storage_state())
    editor.goto(f"/setup/{code}/blinds/")
    editor.get_by_label("Small bet").last.fill("600,000")
    editor.get_by_label("Big bet").last.fill("1,200,000")
    assert editor.get_by_label("Big bet").last.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    expect(editor.get_by_label("Stud ante").first).to_be_visible(visible=bool(structure.rotation))
    button(editor, "Add a level").click()
    editor.locator("[data-add=break]").first.click()
    photograph(editor, f"mixed-editor-{name}", whole=True)
    button(editor, "Save").click()
    expect(editor.get_by_text("The blinds are saved")).to_be_visible()
    editor.goto(f"/setup/{code}/blinds/import/")
    editor.locator("[name=pasted]").fill("Blinds,Ante,Bring-in,Limits\n100/200,25,50,200/400\n200/400,50,100,400/800")
    button(editor, "Preview").click()
    expect(editor.locator("#rotation")).to_have_value(", ".join(MIXES["HORSE"]))
    photograph(editor, "mixed-import", whole=True)
