"""One event from the first-run link to the payouts, with every screen open at once and none reloaded."""

import re
from itertools import islice

from playwright.sync_api import expect

from tables.simulation.sample import names
from tests.browser.room import button, chair, photograph, sheet, toast, type_on_keypad


def test_a_night_runs_from_sign_up_to_payouts_and_every_screen_follows(room):
    floor = room.first_event(capacity=12, table_size=6)
    lobby, desk = room.lobby(), room.desk()
    expect(lobby.locator(".headline")).to_contain_text("Seats left12")

    # Sign-up fills the event, and the next two wait in order.
    hero = room.register("Sample Hero")
    quitter = room.register("Sample Quitter")
    room.walk_in(desk, *islice(names(), 10))
    first, second = room.register("Sample First"), room.register("Sample Second")
    expect(first.locator(".hero")).to_contain_text("1st")
    expect(second.locator(".hero")).to_contain_text("2nd")
    expect(lobby.locator(".headline")).to_contain_text("Waiting2")
    photograph(lobby, "lobby-sign-up")
    photograph(second, "phone-waiting")

    quitter.get_by_text("Cancel my entry").click()
    button(quitter, "Give up my place").click()
    expect(first.locator(".alert")).to_contain_text("A place is yours")
    expect(second.locator(".hero")).to_contain_text("1st")
    photograph(desk, "desk")
    room.walk_in(desk, "Sample Hero", "Sample First")
    expect(hero.get_by_text("Paid $20")).to_be_visible()
    photograph(floor, "floor-sign-up")

    tablets = {number: room.pair_tablet(number) for number in (1, 2)}
    screens = [floor, desk, lobby, hero, second, *tablets.values()]
    for page in screens:
        page.evaluate("window.neverReloaded = true")

    # The draw and the clock.
    button(floor, "Draw seats for all 12").click()
    expect(lobby.get_by_text("Find your seat")).to_be_visible()
    table, seat = map(int, expect_seat(hero))
    expect(tablets[table].locator(f"#chair-{seat}")).to_contain_text("Sample Hero")
    expect(lobby.locator("li", has_text="Sample Hero").locator("b")).to_have_text([str(table), str(seat)])
    photograph(lobby, "lobby-draw")

    button(floor, "Start the clock").click()
    for page in (lobby, hero, tablets[1]):
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"14:\d\d"))
    button(floor, "Pause").click()
    for page in (lobby, hero, tablets[1]):
        expect(page.get_by_text("Paused")).to_be_visible()
    photograph(lobby, "lobby-paused")
    button(floor, "Resume").click()
    expect(lobby.get_by_text("Paused")).to_be_hidden()

    # A dealer calls the floor, and busts the wrong player.
    home, other = tablets[table], tablets[3 - table]
    button(other, "Call the floor").click()
    button(sheet(other), "A ruling").click()
    expect(floor.locator("#decisions")).to_contain_text(f"Table {3 - table} calls the floor")
    button(floor.locator("#decisions"), "Done").click()
    expect(button(other, "Call the floor")).to_be_visible()

    victims = [name for name in room.names_at(3 - table) if name != "Sample First"]
    chair(other, victims[0]).click()
    photograph(other, "tablet-seat")
    button(sheet(other), "Bust").click()
    expect(second.locator(".alert")).to_contain_text("Come to the desk")
    button(toast(other), "Undo").click()
    expect(second.locator(".hero")).to_contain_text("1st")
    expect(chair(other, victims[0])).to_be_visible()

    # A real bust calls the alternate to the freed seat.
    bust(other, victims[0])
    expect(lobby.locator(".notices")).to_contain_text("Sample Second")
    button(floor.locator("#to-seat"), "Take $20 and seat").click()
    assert int(expect_seat(second)[0]) == 3 - table
    expect(lobby.locator("#play")).to_contain_text("12 / 13")
    expect(lobby.locator(".purse")).to_contain_text("$260")

    # Two out on one hand leaves 6 and 4, so a suggestion names the next big blind.
    chair(other, victims[1]).click()
    button(sheet(other), "Bust with others").click()
    type_on_keypad(other, 900)
    sheet(other).get_by_label(f"{victims[2]}'s stack").click()
    type_on_keypad(other, 2500)
    photograph(other, "tablet-busts")
    button(sheet(other), "Bust them").click()
    suggestion = floor.locator(".suggestion")
    expect(suggestion).to_contain_text(f"Balance: table {table} to table {3 - table}")
    was_due = suggestion.locator(".moves .clip").inner_text()
    button(home, "Next hand").click()
    expect(chair(home, was_due)).to_contain_text("BB")
    expect(suggestion.locator(".moves .clip")).not_to_have_text(was_due)
    mover = suggestion.locator(".moves .clip").inner_text()
    photograph(floor, "floor-suggestion")
    button(suggestion, "Accept").click()
    expect(home.locator(".middle")).to_contain_text(f"{mover}, goes to table {3 - table}")
    expect(other.locator(".middle")).to_contain_text(f"{mover} is coming")
    expect(lobby.locator(".notices")).to_contain_text(mover)
    photograph(home, "tablet-leaving")
    photograph(other, "tablet-coming")
    photograph(lobby, "lobby-play")

    # The break, and the close of entry after it.
    jump(floor, 4)
    expect(lobby.locator(".dial")).to_contain_text("Colour up the 25s")
    expect(lobby.get_by_text(re.compile(r"Back at \d\d:\d\d"))).to_be_visible()
    photograph(lobby, "lobby-break")
    jump(floor, 5)
    expect(lobby.locator(".blinds")).to_have_text("100 / 300")
    expect(desk.get_by_role("heading", name="Entry is closed")).to_be_visible()

    # Down to the final table, where everybody is moved, and on to the end.
    for left in range(10, 7, -1):
        number = max((1, 2), key=lambda number: len(room.names_at(number)))
        bust(tablets[number], next(name for name in room.names_at(number) if name != "Sample Hero"))
        expect(floor.locator("#figures")).to_contain_text(f"{left - 1} of 13")
    expect(suggestion).to_contain_text("Draw the final table")
    photograph(floor, "floor-final")
    button(suggestion, "Accept").click()
    expect(floor.locator("#map .map > section")).to_have_count(1)
    last = 1 if room.names_at(1) else 2
    expect(tablets[3 - last].get_by_text("This table has broken")).to_be_visible()
    expect(hero.locator(".place dd").first).to_have_text(str(last))
    photograph(hero, "phone-seat")
    photograph(tablets[3 - last], "tablet-broken")
    photograph(tablets[last], "tablet-final")
    for name in room.names_at(last):
        if name != "Sample Hero":
            bust(tablets[last], name)

    expect(hero.locator(".hero")).to_contain_text("you won")
    expect(hero.locator(".prize")).to_have_text("$130")
    expect(lobby.locator(".winner")).to_contain_text("Sample Hero")
    expect(lobby.locator(".names .gold")).to_have_text(["$130", "$78", "$52"])
    expect(lobby.locator(".names li").nth(10)).to_contain_text(victims[2])
    expect(lobby.locator(".names li").nth(11)).to_contain_text(victims[1])
    expect(floor.get_by_role("heading", name="Sample Hero has won")).to_be_visible()
    expect(tablets[last].get_by_text("Sample Hero has won")).to_be_visible()
    photograph(lobby, "lobby-results")
    photograph(hero, "phone-won")
    assert all(page.evaluate("window.neverReloaded") for page in screens)


def expect_seat(phone):
    expect(phone.locator(".place dd")).to_have_count(2)
    return phone.locator(".place dd").all_inner_texts()


def bust(tablet, name):
    chair(tablet, name).click()
    button(sheet(tablet), "Bust").click()
    expect(toast(tablet)).to_contain_text(f"{name} is out")
    expect(chair(tablet, name)).to_have_count(0)


def jump(floor, stage):
    button(floor, "More").click()
    sheet(floor).get_by_label("Jump to").select_option(str(stage))
    button(sheet(floor), "Jump").click()
    expect(sheet(floor)).to_be_hidden()
