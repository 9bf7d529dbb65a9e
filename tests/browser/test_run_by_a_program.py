"""A program runs a whole event on a real server, and a television that is never reloaded follows it."""

import re
from uuid import uuid4

import pytest
import requests
from playwright.sync_api import expect

from tests.api.program import Program
from tests.api.whole_event import WholeEvent
from tests.browser.room import loads_of, photograph
from tests.processes import PATIENCE

NEW_TOKEN = """
from tests.api.program import token_for
from tests.factories import VenueFactory
print(token_for(VenueFactory()))
"""


class RemoteProgram(Program):
    def __init__(self, session, server):
        self.session, self.root = session, f"{server.url}/api/v1"
        session.trust_env = False
        session.headers["Authorization"] = f"Bearer {server.manage('shell', '-c', NEW_TOKEN).stdout.split()[-1]}"

    def get(self, path, **query):
        return self.session.get(self.root + path, params=query, timeout=PATIENCE)

    def send(self, path, **body):
        return self.session.post(
            self.root + path, json=body, headers={"Idempotency-Key": str(uuid4())}, timeout=PATIENCE
        )


class Lobby:
    def __init__(self, page):
        self.page, self.loads = page, loads_of(page)

    def shows(self, *texts):
        for text in texts:
            spaced = re.compile(r"\s*".join(map(re.escape, text.split())) + r"(?!\d)", re.IGNORECASE)
            expect(self.page.locator("body")).to_contain_text(spaced)

    def has_clock(self, name, state):
        expect(self.page.locator(".dial .stage")).to_have_text(name)
        expect(self.page.locator(".dial .if-paused")).to_be_visible(visible=state == "paused")


@pytest.mark.soak
def test_a_whole_event_runs_through_the_api_while_a_television_follows(room):
    def open_lobby(code):
        room.code = code
        return Lobby(room.lobby())

    with requests.Session() as session:
        event = WholeEvent(RemoteProgram(session, room.server), open_lobby)
        event.run()
    photograph(event.lobby.page, "lobby-run-by-a-program")
    assert event.lobby.loads == []
