"""A quick typist at the door, on a good network, a slow one and one that loses replies."""

import re
from functools import partial

from playwright.sync_api import expect

from tests.browser.networks import dropping, good, slow
from tests.browser.room import button, connected, photograph, sheet, toast
from tests.factories import PASSWORD

NETWORKS = (good, slow, partial(dropping, methods=("GET", "POST")))


def box(desk):
    return desk.get_by_label("Find or add a player")


def card(desk, name):
    return desk.locator("[data-names] .card", has=desk.get_by_role("heading", name=name))


def row(desk, name):
    return desk.locator(f'#found li[data-name="{name}"]')


def listed(room):
    """Everybody in the event, and whether they have paid, as a new tab shows it."""
    page = room.staff_page(f"/desk/{room.code}/")
    rows = page.locator("#found li[data-name]").evaluate_all("all => all.map(li => [li.dataset.name, li.innerText])")
    page.close()
    return {name: bool(re.search(r"\bPaid\b(?!,)", text)) for name, text in rows}


def test_each_name_is_entered_once_or_stays_listed_on_any_network(room):
    room.first_event()
    room.register("Jordan Smith")
    bursts = (("Ann Vale", "Bert Yates"), ("Cleo Marl", "Dov Reed"), ("Eve Noor", "Finn Oak"))
    for network, (first, second) in zip(NETWORKS, bursts, strict=True):
        desk = network(room.desk())
        desk.keyboard.type(f"{first}\nJord\n{second}\nHalf a na")
        expect(toast(desk)).to_contain_text(second)
        expect(desk.locator("[data-names]")).to_contain_text(f"{first} is checked in")
        expect(card(desk, "Jord")).to_contain_text("short for one who is known")
        expect(box(desk)).to_have_value("Half a na")
        photograph(desk, "desk-burst")
        button(card(desk, "Jord"), "Dismiss").click()
        desk.close()
    entered = {name: True for burst in bursts for name in burst}
    assert listed(room) == entered | {"Jordan Smith": False}

    desk = room.desk()
    desk.keyboard.type("Dan")
    expect(row(desk, "Jordan Smith")).to_be_visible()
    expect(desk.locator("#on-enter")).to_have_text("Enter is for Dan, a new player: Add, $20.")
    photograph(desk, "desk-new-name")
    desk.keyboard.type("\nDan\n")
    expect(card(desk, "Dan")).to_contain_text("already in this event")
    assert listed(room) == entered | {"Jordan Smith": False, "Dan": True}
    button(card(desk, "Dan").locator("[data-new]"), "Add, not paid").click()
    expect(toast(desk)).to_contain_text("Dan (2) is checked in")
    desk.keyboard.type("jor")
    expect(desk.locator("#on-enter")).to_contain_text("Enter chooses nobody")
    desk.keyboard.press("ArrowDown")
    expect(desk.locator("#on-enter")).to_have_text("Enter is for Jordan Smith: Take $20.")
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("Jordan Smith is checked in and has paid")

    # One name acts but is never answered, and the other is never sent. Both outlast a reload.
    desk.route("**/add/", lambda route: (route.fetch(), route.abort()))
    desk.keyboard.type("Gus Penn\nHal Quist\n")
    expect(card(desk, "Hal Quist")).to_contain_text("as soon as the connection is back")
    photograph(desk, "desk-waiting")
    desk.reload()
    expect(card(desk, "Gus Penn")).to_contain_text("as soon as the connection is back")
    desk.unroute_all(behavior="wait")
    expect(toast(desk)).to_contain_text("Hal Quist is checked in")

    desk.context.set_offline(True)
    box(desk).press_sequentially("Ida Roe\nJo Slip\n")
    expect(card(desk, "Ida Roe")).to_contain_text("as soon as the connection is back")
    button(card(desk, "Jo Slip"), "Do not send").click()
    desk.context.set_offline(False)
    expect(toast(desk)).to_contain_text("Ida Roe is checked in")
    entered |= dict.fromkeys(("Jordan Smith", "Dan", "Gus Penn", "Hal Quist", "Ida Roe"), True)
    assert listed(room) == entered | {"Dan (2)": False}


def test_a_question_or_a_late_reply_leaves_typing_alone(room):
    floor = room.first_event()
    adults_only = "e = Event.objects.get(); e.rulebook_data['entries']['least_age'] = 18; e.save()"
    room.server.manage("shell", "-c", adults_only)
    desk = slow(room.desk())
    desk.keyboard.type("Ann Vale\n")
    expect(button(sheet(desk), "I have checked")).to_be_focused()
    desk.keyboard.type("Bert Yates\nCleo Marl\nDov")
    expect(button(card(desk, "Cleo Marl"), "I have checked")).to_be_visible()
    expect(box(desk)).to_have_value("Dov")
    photograph(desk, "desk-questions")
    button(sheet(desk), "I have checked").click()
    button(card(desk, "Bert Yates"), "I have checked").click()
    expect(toast(desk)).to_contain_text("Bert Yates is checked in")
    expect(box(desk)).to_have_value("Dov")
    desk.close()
    desk = room.desk()
    desk.set_viewport_size({"width": 390, "height": 844})
    photograph(desk, "desk-phone")
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("Cleo Marl is checked in")
    assert listed(room) == {"Ann Vale": True, "Bert Yates": True, "Cleo Marl": True}

    room.start_play()
    slow(floor).get_by_label("Find a player").press_sequentially("Ann\nbert\n")
    expect(sheet(floor).get_by_role("heading", name="Bert Yates")).to_be_visible()
    button(sheet(floor), "Lock to seat").click()
    sheet(floor).get_by_label("Reason").first.press_sequentially("half a thought")
    expect(toast(floor)).to_contain_text("Bert Yates")
    expect(sheet(floor).get_by_label("Reason").first).to_be_focused()
    expect(sheet(floor).get_by_label("Reason").first).to_have_value("half a thought")


def test_a_role_changes_only_when_confirmed_and_open_pages_follow_it(room):
    room.first_event()
    room.walk_in(room.desk(), "Ann Vale", "Bert Yates")
    office = room.staff_page("/")
    office.get_by_role("link", name="Staff").click()
    office.get_by_label("Name", exact=True).fill("Sample clerk")
    office.get_by_role("radio", name=re.compile("^Floor")).check()
    button(office, "Add").click()
    person = office.locator("li", has_text="Sample clerk")
    button(person, "Sign-in link").click()
    live = room.open("laptop", sheet(office).get_by_label("The link's address").input_value())
    button(sheet(office), "Done").click()
    live.get_by_label("Sign-in name").fill("clerk")
    live.get_by_label("Password").fill(PASSWORD)
    button(live, "Join").click()
    expect(button(live, "Sign out")).to_be_visible()
    live.goto(f"/floor/{room.code}/")
    log = live.context.new_page()
    log.goto(f"/floor/{room.code}/log/")

    def change_role(role):
        person.get_by_role("combobox").select_option(role)
        button(person, "Change role").click()
        photograph(office, "staff-question")
        button(sheet(office), "Yes, go ahead").click()
        expect(toast(office)).to_contain_text(f"is now {role}")

    sent = []
    office.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    person.get_by_role("combobox").press("ArrowUp")
    expect(button(person, "Change role")).to_be_visible()
    photograph(office, "staff", whole=True)
    assert sent == []

    expect(button(connected(live), re.compile("Draw seats"))).to_be_visible()
    change_role("observer")
    expect(button(live, re.compile("Draw seats"))).to_be_hidden()
    expect(button(log, "Undo")).to_have_count(0)
    change_role("desk")
    expect(button(live, "Undo").first).to_be_visible()
    button(log.locator("li", has_text="Ann Vale paid"), "Undo").click()
    expect(log.locator("s")).to_contain_text("Ann Vale paid")
