"""A program runs a whole event, and the lobby's socket hears of every step."""

import json
import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from tables.live import lanes
from tests.api.program import Program
from tests.api.whole_event import WholeEvent
from tests.factories import VenueFactory

pytestmark = pytest.mark.django_db(transaction=True)


class Lobby:
    def __init__(self, socket):
        self.socket = socket
        self.fragments = {topic: message["html"] for topic, message in socket.snapshot().items()}

    def _follow_until(self, is_so):
        while not is_so(" ".join(self.fragments.values())):
            if "html" in (message := self.socket.next()):
                self.fragments[message["topic"]] = message["html"]

    def shows(self, *texts):
        self._follow_until(lambda html: all(text in words(html) for text in texts))

    def has_clock(self, name, state):
        def is_so(html):
            timeline = json.loads(unescape(re.search('data-timeline="([^"]*)"', html)[1]))
            return (timeline["stages"][0]["name"], timeline["state"]) == (name, state)

        self._follow_until(is_so)


def words(html):
    return " ".join(unescape(strip_tags(html.replace("><", "> <"))).split())


def test_a_whole_event_runs_through_the_api_while_the_lobby_follows(connect, monkeypatch):
    monkeypatch.delitem(lanes.PACE_SECONDS, "lobby")  # or each step would wait a second
    WholeEvent(Program(VenueFactory()), lambda code: Lobby(connect("lobby", code))).run()
