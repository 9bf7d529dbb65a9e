"""The manual's sample overlay, in a browser, on another origin than the server's."""

import json
import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.room import photograph
from tests.processes import HOST, ROOT, Process, free_port, wait_for

pytestmark = pytest.mark.soak
EXAMPLES = ROOT / "docs" / "examples"


@pytest.fixture
def other_site():
    port = free_port()
    command = [sys.executable, "-u", "-m", "http.server", "--bind", HOST, "--directory", EXAMPLES, port]
    with Process(command, ready_when="Serving HTTP"):
        yield f"http://{HOST}:{port}"


def seconds_shown(page):
    minutes, seconds = wait_for(page.locator("#time").text_content, "the time").split(":")
    return 60 * int(minutes) + int(seconds)


def test_it_counts_down_on_a_machine_whose_clock_is_wrong_and_comes_back_after_a_restart(room, other_site):
    server, made, page = room.server, room.server.demo(), room.open("television")
    code = made["lobby"].strip("/").rpartition("/")[2]
    query = f"overlay.html?server={server.url}&event={code}"

    def event():
        return page.request.get(f"/api/v1/events/{code}").json()

    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    page.goto(f"{other_site}/{query}")
    expect(page.locator("#title")).to_have_text(event()["name"])
    most = event()["clock"]["seconds_left"]
    wait_for(lambda: 0 < seconds_shown(page) < most, "it to count down")
    assert seconds_shown(page) >= event()["clock"]["seconds_left"] - 1
    photograph(page, "overlay")

    local = room.open("television", f"{EXAMPLES.as_uri()}/{query}")
    expect(local.locator("#left")).to_have_text(f"{event()['players_left']} left")

    server.stop()
    expect(page.locator("#bar")).to_have_class("lost")
    server.start()
    for overlay in (page, local):
        expect(overlay.locator("#bar")).not_to_have_class("lost")

    page.goto(f"{other_site}/overlay.html?server={server.url}&event=nosuch")
    expect(page.locator("#title")).to_have_text("No event has that code.")


def test_it_adds_no_time_when_the_servers_clock_is_set_back(room):
    def serve(socket):
        clock = {"state": "running", "ends_at": "2027-01-15T20:10:00Z", "seconds_left": 600}
        socket.send(json.dumps({"type": "event", "now": "2027-01-15T20:00:00Z", "data": {"clock": clock}}))
        socket.send(json.dumps({"type": "time", "now": "2027-01-15T19:00:00Z", "data": None}))

    page = room.open("television")
    page.route_web_socket("**/live", serve)
    page.goto(f"{EXAMPLES.as_uri()}/overlay.html?server={room.server.url}")
    wait_for(lambda: page.evaluate("clock && Date.now() + ahead < Date.parse('2027-01-15T19:30:00Z')"), "the new time")
    page.evaluate("tick()")
    assert seconds_shown(page) == 600
