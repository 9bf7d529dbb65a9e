"""A director makes a token and revokes it, and a programmer reads the reference."""

import shlex
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.room import audit, button, photograph, sheet, toast

pytestmark = pytest.mark.soak
AS_OVER_PLAIN_HTTP = "delete Navigator.prototype.clipboard"


def tokens_page(room, device, second_venue=""):
    page = room.first_account(device)
    page.context.add_init_script(AS_OVER_PLAIN_HTTP)
    page.get_by_role("navigation").get_by_role("link", name="Venue", exact=True).click()
    if second_venue:
        first = page.url
        page.get_by_role("link", name="Add a venue").click()
        page.get_by_label("Venue or club").fill(second_venue)
        page.locator("main form button.primary").click()
        expect(page.get_by_label("Event name")).to_be_visible()
        page.goto(first)
    page.get_by_role("link", name="Your website and other software").click()
    page.get_by_role("link", name="API tokens").click()
    return page


def test_a_token_is_made_copied_tried_and_revoked(room):
    page = tokens_page(room, "laptop", "Sample Annexe")
    photograph(page, "tokens-none")
    page.get_by_label("The program's name").fill("Sample registration system")
    page.get_by_role("radio", name="Desk.").check()
    page.get_by_role("checkbox", name="Sample Annexe").check()
    button(page, "Make the token").click()
    secret = sheet(page).get_by_role("textbox", name="The token").input_value()
    _, _, header, address = shlex.split(sheet(page).get_by_label("A first request").input_value())
    photograph(page, "token-made")
    button(sheet(page), "Copy").click()
    expect(button(sheet(page), "Copied")).to_be_visible()
    button(sheet(page), "Done").click()

    name = page.get_by_label("The program's name")
    expect(page.locator("#tokens li")).to_contain_text("Not used yet")
    name.press("Control+V")
    expect(name).to_have_value(secret)

    def first_request():
        return room.server.status(urlsplit(address).path, **dict([header.split(": ")]))

    assert first_request() == 200
    page.reload()
    expect(page.locator("#tokens li")).to_contain_text("Last used")
    photograph(page, "tokens", whole=True)
    button(page, "Revoke Sample registration system").click()
    expect(sheet(page)).to_contain_text("at once, at Sample Annexe and Sample Card Club")
    button(sheet(page), "Yes, go ahead").click()
    expect(page.locator("#tokens li")).to_have_count(0)
    assert first_request() == 401


def test_a_page_that_is_left_keeps_no_token_for_the_back_button(room):
    page = tokens_page(room, "phone")
    page.get_by_label("The program's name").fill("Sample overlay")
    button(page, "Make the token").click()
    secret = sheet(page).get_by_role("textbox", name="The token").input_value()
    photograph(page, "token-made-phone")
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # Playwright's browser keeps no page, so Back would reload
    expect(sheet(page)).to_be_hidden()
    assert secret not in page.content()


def test_when_the_answer_is_lost_one_token_is_made_and_the_page_says_so(room):
    page = tokens_page(room, "phone")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/tokens/make/", lose_the_answer, times=1)
    page.get_by_label("The program's name").fill("Sample overlay")
    button(page, "Make the token").click()
    expect(toast(page)).to_contain_text("cannot be shown again")
    expect(page.locator("#tokens li")).to_have_count(1)
    photograph(page, "tokens-phone", whole=True)


@pytest.mark.parametrize(("device", "scheme"), [("laptop", "light"), ("phone", "dark")])
def test_the_reference_asks_no_other_host_and_fits(room, device, scheme):
    page, asked = room.open(device, color_scheme=scheme), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/", wait_until="networkidle")
    photograph(page, f"reference-{device}")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.locator("#add_entry").evaluate("(fold) => fold.scrollIntoView()")
    photograph(page, f"reference-operation-{device}")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    page.locator("#add_entry").get_by_role("link", name="Entry", exact=True).click()
    expect(page.locator("#shape-Entry h3")).to_be_in_viewport()
    photograph(page, f"reference-shape-{device}")
    for part in ("tag-live-state", "tag-webhooks", "problems"):
        page.locator(f'nav a[href="#{part}"]').click()
        expect(page.locator(f"#{part} h2")).to_be_in_viewport()
    photograph(page, f"reference-problems-{device}")
    audit(page, "reference")
    assert {urlsplit(address).netloc for address in asked} == {urlsplit(room.server.url).netloc}
