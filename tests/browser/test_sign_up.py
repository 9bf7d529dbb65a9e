"""A phone shows its sign-up from the answer, and then follows its player, without loading a page."""

import re

from playwright.sync_api import expect

from tests.browser.room import button, connected, loads_of, toast


def test_a_sign_up_is_shown_and_followed_without_loading_the_page(room):
    floor = room.first_event(capacity=9)
    room.walk_in(room.desk(), "Bruno Tarn")
    phone = connected(room.open("phone", f"/play/{room.code}/"))
    loads = loads_of(phone)
    phone.get_by_label("Your name").fill("Ada Quill")
    button(phone, "Register").click()
    expect(phone.locator(".hero")).to_contain_text("You are registered")
    expect(toast(phone)).to_contain_text("You are registered.")
    expect(phone.get_by_label("Your name")).to_have_count(0)
    connected(phone)
    button(floor, re.compile("Draw seats for all")).click()
    expect(phone.locator(".hero")).to_contain_text("Ada Quill, your seat")
    assert loads == []
