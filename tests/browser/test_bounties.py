"""Progressive and mystery bounties, on each screen at its real size."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import TELEVISION_MISFITS, button, chair, connected, photograph, sheet, toast
from tests.browser.tablet import SIZES, answered, bet, cut_off, fits, seat
from tournaments.core.access import PHONE_COOKIE

pytestmark = pytest.mark.soak
NAMES = [f"Sample {name}" for name in ("Ada", "Bo", "Constantina Long-Name", *"DEFGHIJ")]
TABLE = {"names": NAMES, "table_size": 10, "entry_levels": 0, "buy_in": 100_000}


def phone_of(stage, name):
    phone = stage.open("phone")
    cookie = {"name": PHONE_COOKIE, "value": stage.scene.phone_of(name), "url": stage.server.url}
    phone.context.add_cookies([cookie])
    phone.goto(f"/play/{stage.code}/")
    return connected(phone)


def test_a_head_grows_on_the_tablet_and_the_phone_and_is_paid_from_the_floor(stage):
    stage.scene.tournament({1: 10}, tracked=False, bounty=125_050, **TABLE)
    stage.scene.bounties(kind="progressive")
    tablet, floor = stage.tablet(), stage.floor_of_scene("phone")
    phone = phone_of(stage, "Sample Ada")
    chair(tablet, "Sample Bo").click()
    button(sheet(tablet), re.compile("^Bust")).first.click()
    sheet(tablet).get_by_text("1 Sample Ada").click()
    button(sheet(tablet), "Bust").click()
    expect(chair(tablet, "Sample Ada").locator(".head")).to_contain_text("$1,875.75")
    fits(tablet, "heads-seats", SIZES)
    expect(phone.locator(".hero")).to_contain_text("The bounty on you is $1,875.75")
    photograph(phone, "head-phone")
    floor.goto(f"/money/{stage.code}/bounties/")
    photograph(floor, "heads-page", whole=True)
    floor.goto(f"/floor/{stage.code}/")
    button(connected(floor), re.compile("Sample Ada")).first.click()
    photograph(floor, "head-sheet")
    button(sheet(floor), "Pay $625.25 in bounties").click()
    floor.get_by_role("link", name="Slip 1").wait_for()
    photograph(floor, "head-paid")


def test_two_go_out_to_different_winners_on_a_tablet_that_is_cut_off_and_then_from_the_floor(stage):
    stage.scene.tournament({1: 10}, tracked=False, bounty=5_000, **TABLE)
    stage.scene.bounties(kind="progressive")
    tablet, floor = stage.tablet(), stage.floor_of_scene("phone")
    with cut_off(tablet):
        chair(tablet, "Sample Bo").click()
        button(sheet(tablet), "Bust with others").click()
        button(sheet(tablet), "5").click()
        sheet(tablet).locator(".stacks").get_by_text("Sample D").click()
        button(sheet(tablet), "9").click()
        sheet(tablet).get_by_label("Who knocked Sample Bo out").select_option(label="Bounty to seat 5")
        sheet(tablet).locator(".picks").get_by_text("1 Sample Ada").click()
        photograph(tablet, "two-winners-tablet")
        button(sheet(tablet), "Bust them").click()
    for name in ("Sample Ada", "Sample E"):
        expect(chair(tablet, name).locator(".head")).to_contain_text("$75")
    stage.scene.claim_bust(10)
    button(tablet, "Out").click()
    sheet(tablet).get_by_text("1 Sample Ada").click()
    button(sheet(tablet), "Bust").click()
    expect(chair(tablet, "Sample Ada").locator(".head")).to_contain_text("$100")
    floor.locator("[data-sheet$='/tables/1/']").first.dispatch_event("click")
    sheet(floor).get_by_text("Several out on one hand").click()
    form = sheet(floor).locator("form", has_text="Bust them")
    for name, stack in (("Sample F", "500"), ("Sample G", "900")):
        form.locator(".stacks").get_by_text(name).click()
        form.get_by_label(f"{name}'s stack").fill(stack)
    form.get_by_label("Who knocked Sample F out").select_option(label="Bounty to seat 5")
    form.locator("fieldset").get_by_text("1 Sample Ada").click()
    photograph(floor, "two-winners-floor")
    button(form, "Bust them").click()
    expect(toast(floor)).to_contain_text("Sample E wins $25 and now carries $100. Sample Ada wins $25")


def test_heads_stay_in_view_during_a_tracked_hand(stage):
    stage.scene.tournament({1: 10}, bounty=125_050, **TABLE)
    stage.scene.bounties(kind="progressive")
    stage.scene.announce("A sample announcement, which takes room from the table")
    tablet = stage.tablet()
    for number in (4, 5, 6, 7, 8, 9, 10, 1):
        bet(tablet, number, 1_200 if number == 4 else "")
    answered(tablet)
    expect(seat(tablet, 4).locator(".head")).to_contain_text("$1,250.50")
    fits(tablet, "heads-hand", SIZES)


def test_mystery_is_chosen_on_the_form_and_an_envelope_typed_on_the_floor_leaves_the_lobby(stage):
    stage.scene.tournament({1: 10}, tracked=False, bounty=50_000, **TABLE)
    floor = stage.floor_of_scene()
    form = stage.staff_page(f"/setup/{stage.code}/")
    expect(form.get_by_label("Envelopes start")).to_be_hidden()
    form.get_by_label("Kind of bounty").select_option("mystery")
    form.get_by_label("Envelopes start").select_option("level")
    form.get_by_label("They are drawn").select_option("drum")
    form.get_by_label("The best envelopes").fill("1 x $2,000\n2 x 15%")
    photograph(form, "mystery-form", whole=True)
    button(form, "Save").click()
    lobby, prizes = stage.lobby(), stage.television("prizes")
    expect(lobby.locator("#envelopes")).to_contain_text("10 envelopes left")
    stage.scene.knock_out(2, 1)
    floor.get_by_label("What is in it").select_option(label="$750")
    floor.set_viewport_size({"width": 390, "height": 664})
    photograph(floor, "envelope-floor")
    button(floor, "Enter it").click()
    expect(toast(floor)).to_contain_text("Sample Ada draws $750.")
    for name, screen in (("lobby", lobby), ("prizes", prizes)):
        expect(screen.get_by_text("9 envelopes left")).to_be_visible()
        photograph(screen, f"envelopes-{name}")
        assert screen.evaluate(TELEVISION_MISFITS) == []
    stage.scene.knock_out(3, 1)
    stage.scene.knock_out(4)
    floor.goto(f"/money/{stage.code}/bounties/")
    photograph(floor, "envelopes-page", whole=True)
    form.get_by_label("Bounty (USD)").fill("")
    expect(form.get_by_label("Kind of bounty")).to_be_hidden()
    form.goto(f"/venue/{stage.scene.set_look()}/new-tournament/")
    expect(form.get_by_label("Kind of bounty")).to_be_hidden()
    form.get_by_label("Bounty (USD)").fill("25")
    form.get_by_label("Kind of bounty").select_option("progressive")
    photograph(form, "bounty-tournament", whole=True)
