"""The import screens on bad wifi, and the pages that correct what they brought in."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.networks import dropping, slow
from tests.browser.room import button, photograph, sheet, toast
from tests.processes import wait_for

NIGHT = "Name,Place\nAda Quill,1\nBruno Tarn,2\nCleo Marl,3"

# Runs before any timer does, as a busy device lets a person do.
CHOOSE_AS_THE_ANSWER_SHOWS = """([id, label]) => new MutationObserver((_changes, watcher) => {
    watcher.disconnect();
    const select = document.getElementById(id);
    select.value = [...select.options].find(option => option.text === label).value;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
}).observe(document.querySelector("#preview"), { childList: true })"""

pytestmark = pytest.mark.slow


def answered(page):
    """Waits for the preview, and asks again as often as its answer is lost."""
    expect(page.locator("#import")).not_to_have_class(re.compile("htmx-request"))
    while page.locator("#unsent").is_visible():
        button(page, "Try again").click()
        expect(page.locator("#import")).not_to_have_class(re.compile("htmx-request"))


def paste(page, text):
    page.get_by_label("Or paste it here").fill(text)
    button(page, "Preview").click()
    answered(page)


def save(page, *, refused=False):
    button(page, re.compile(r"^Save \d")).click()
    if refused:
        answered(page)
    else:
        expect(page.locator("#unsent:visible, #toast:visible").first).to_be_visible()
        if page.locator("#unsent").is_visible():
            button(page, "Try again").click()


def test_choices_outlive_every_preview_on_any_network(room):
    floor = room.first_event()
    venue = floor.locator(".brand").get_attribute("href")
    page = room.staff_page(f"{venue}leagues/")
    page.get_by_label("The league's name").fill("Riverside Pub League")
    button(page, "Start the league").click()
    page.get_by_role("link", name="← Standings").click()
    league = page.url
    page.get_by_role("link", name="Import past results").click()
    paste(page, NIGHT)
    page.get_by_label("When was this played?").fill("2025-03-31")
    save(page)
    room.walk_in(room.desk(), "Yan Other", "Zed Newcomer")
    room.start_play()
    floor.locator("[data-sheet*=clock]").first.click()
    button(sheet(floor), re.compile("^Close entry")).click()

    for network, name in ((slow, "Ada Quill"), (dropping, "Bruno Tarn")):
        page = network(room.staff_page(f"/setup/{room.code}/players/import/"))
        paste(page, f"Name,Email\n{name},sample@example.org\n{name} Junior,")
        page.get_by_label("Column 2, Email").select_option("ignore")
        page.get_by_label(f"Is {name} the same person?").select_option("0")  # before the answer comes
        answered(page)
        save(page, refused=True)
        page.get_by_label("To overrule it").fill("Late")
        button(page, "Preview").click()
        page.get_by_label("To overrule it").fill("Late bus")
        answered(page)
        expect(page.get_by_label("To overrule it")).to_have_value("Late bus")
        expect(page.get_by_label(f"Is {name} the same person?")).to_have_value("0")
        expect(page.get_by_label("Column 2, Email")).to_have_value("ignore")
        photograph(page, "import-entries", whole=True)
        save(page)
        expect(toast(page)).to_contain_text("2 are registered")
        page.goto(f"{venue}players/?q={name}")
        expect(page.get_by_role("link", name=name, exact=True)).to_have_count(2)

    page = dropping(room.staff_page(f"/setup/{room.code}/blinds/import/"))
    paste(page, "Small,Big\n25,50\n50,100")
    page.get_by_label("Minutes a level").fill("12")
    page.get_by_label("Column 2, Big").select_option("ignore")
    expect(page.locator("#unsent")).to_be_visible()
    photograph(page, "import-unanswered")
    page.evaluate(CHOOSE_AS_THE_ANSWER_SHOWS, ["role-2", "Big blind"])
    answered(page)
    expect(page.get_by_label("Column 2, Big").locator(":checked")).to_have_text("Big blind")
    expect(page.get_by_label("Minutes a level")).to_have_value("12")

    page = slow(room.staff_page(f"{league}import/results/"))
    paste(page, "Name,Place\nCleo Marl,1\nAda Quill,2\nYan Othre,3")
    page.get_by_label("When was this played?").fill("2025-03-31")
    page.get_by_label("Yan Othre is Yan Other").check()
    expect(page.get_by_text("This replaces the night of 31 Mar 2025")).to_be_visible()
    expect(page.get_by_label("Yan Othre is Yan Other")).to_be_checked()
    photograph(page, "import-again", whole=True)
    save(page)
    expect(page.locator(".standings .who")).to_have_text(["Cleo Marl", "Ada Quill", "Yan Other"])
    photograph(page, "league-imported")

    page = room.staff_page(league)
    page.get_by_role("link", name="Edit or remove imports").click()
    photograph(page, "league-imports")
    page.get_by_role("link", name="Edit 31 Mar 2025").click()
    page.get_by_label("Title").fill("Easter special")
    page.get_by_label("Remove row 1").check()
    page.get_by_label("Player in row 4").fill("Dev Vale")
    page.get_by_label("Place in row 4").fill("1")
    photograph(page, "league-imported-night")
    button(page, "Save").click()
    expect(sheet(page)).to_contain_text("Dev Vale is not on your list")
    button(sheet(page), "Yes, go ahead").click()
    expect(page.get_by_role("heading", name="31 Mar 2025, Easter special")).to_be_visible()
    page.goto(league)
    expect(page.locator(".standings .who")).to_have_text(["Dev Vale", "Ada Quill", "Yan Other"])


@pytest.mark.soak
def test_a_file_chosen_before_the_scripts_load_is_previewed_and_saved_as_shown(room):
    room.first_event()
    page, held = room.floor.context.new_page(), []
    page.route(re.compile(r"/htmx[^/]*\.js"), lambda route: held.append(route), times=1)
    page.goto(f"/setup/{room.code}/players/import/", wait_until="commit")
    players = {"name": "players.csv", "mimeType": "text/csv", "buffer": b"Name,Email\nAda Quill,sample@example.org"}
    page.get_by_label("A CSV").set_input_files(players)
    wait_for(lambda: page.wait_for_timeout(10) or held, "the page to ask for htmx")
    held[0].continue_()
    column = page.get_by_label("Column 2, Email")
    expect(column).to_have_value("email")
    # Save is pressed and the column is reached for in one step, so that the answer cannot come between them.
    reach = "box => { box.form.querySelector('[name=save]').click(); box.focus(); return box.matches(':focus') }"
    assert not column.evaluate(reach)
    expect(toast(page)).to_contain_text("registered")


@pytest.mark.soak
def test_pasted_text_is_not_left_behind_without_a_word(room):
    room.first_event()
    address, asked = f"/setup/{room.code}/blinds/import/", []
    phone = room.open("phone", storage_state=room.floor.context.storage_state())
    for page in (room.floor, phone):
        page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
        page.goto(address)
        paste(page, "Small,Big,Minutes\n25,50,10\n50,100,10")
        page.get_by_role("link", name="Results").click(no_wait_after=True)
        save(page)
        expect(page.get_by_label("Make every level")).to_have_value("10")
        page.goto(address)
        paste(page, "Small,Big")
        page.get_by_role("link", name="Cancel").click()
        expect(page.get_by_label("Make every level")).to_be_visible()
    assert asked == ["beforeunload", "confirm"]
