"""A webhook, set up and looked after from a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, photograph
from tests.webhooks.receiver import Receiver

pytestmark = pytest.mark.soak


def test_a_director_adds_tests_and_mends_a_webhook(room):
    page = room.first_event()
    desk = room.desk()
    page.set_viewport_size({"width": 390, "height": 664})
    page.locator(".brand").click()
    page.get_by_role("link", name="Venue", exact=True).click()
    page.locator('main a[href*="/connections/"]').first.click()
    page.get_by_role("link", name="Webhooks").click()
    photograph(page, "webhooks-empty", whole=True)
    with Receiver() as receiver:
        page.get_by_label("Name", exact=True).fill("Sample league's website")
        page.get_by_label("Address").fill(receiver.address)
        button(page, "Add the webhook").click()
        button(page, "Send a test").click()
        expect(page.locator("#test")).to_contain_text("The test failed. It answered 401.")
        photograph(page, "webhook-new", whole=True)
        button(page, "Copy").click()
        expect(button(page, "Copied")).to_be_visible()
        receiver.secret = page.locator("#secret").input_value()
        button(page, "Send a test").click()
        expect(page.locator("#test")).to_contain_text("The test arrived.")
        photograph(page, "webhook-tested", whole=True)

        receiver.status = 503
        room.walk_in(desk, "Ada Quill", "Bruno Sample")
        expect(page.locator("#deliveries")).to_contain_text("It answered 503. 2 messages are waiting.")
        photograph(page, "webhook-failing", whole=True)
        receiver.status = 200
        button(page, "Try now").click()
        expect(page.locator("#deliveries .tag", has_text="Delivered").nth(2)).to_be_visible()
        expect(page.locator("#deliveries")).not_to_contain_text("Waiting")
        assert [one["data"]["entry"]["name"] for one in receiver.received[1:]] == ["Ada Quill", "Bruno Sample"]

    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_text("Edit", exact=True).click()
    for name in ("Sample site", "Sample site again"):
        page.get_by_label("Name", exact=True).fill(name)
        button(page, "Save").click()
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    button(page, "Pause").click()
    expect(button(page, "Switch on")).to_be_visible()
    photograph(page, "webhook-laptop", whole=True)
    page.get_by_role("link", name="Webhooks").click()
    photograph(page, "webhooks-listed")
    page.get_by_role("link", name="Open Sample site").click()
    page.get_by_text("Remove this webhook").click()
    button(page, "Remove it").click()
    expect(page.get_by_role("heading", name="Add a webhook")).to_be_visible()
    expect(page.locator(".webhooks")).to_have_count(0)
