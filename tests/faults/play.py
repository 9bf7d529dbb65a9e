"""A room in play against real servers, for a fault to happen to. It taps, retries and reconnects as the pages do."""

import http.client
import json
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count, cycle
from math import ceil
from urllib.parse import urlencode

from django.db import connection
from django.utils import timezone
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tables.live import fragments
from tables.models import Fact, Hand
from tests.dealer import Dealer
from tests.factories import Night
from tests.faults.clients import CSRF, Floor
from tests.processes import HOST, PATIENCE, wait_for
from tournaments.models import Action, Player
from tournaments.tokens import new_token

UNAVAILABLE = (502, 503, 504)
FACTS_A_HAND = 4


def full_room():
    """Table 1 is in action mode and table 2 in seats mode. Walk-ins join the waitlist."""
    night = Night.at_tables({1: 4, 2: 4}, now=None, table_size=4, capacity=8)
    Dealer(night).track()
    return night


class Play:
    """Leaving it checks that each acknowledged tap is there exactly once, and that every screen has caught up."""

    def __init__(self, night, *servers):
        self.night, self.servers = night, servers
        self.cookie = Floor(servers[0], night).cookie
        self.tables = {number: night.table(number) for number in (1, 2)}
        self.acknowledged, self.guests, self.turned_away, self.shown = Counter(), [], [], {}
        self._last_tap, self._closed, self._ports = threading.Event(), threading.Event(), cycle(servers)

    def __enter__(self):
        screens = [f"lobby/{self.night.code}", f"floor/{self.night.code}", f"dealer/{self.tables[1].table_id}"]
        self._pool = ThreadPoolExecutor(len(screens) * len(self.servers) + 3)
        self._tappers = [self._pool.submit(work) for work in (self._desk, self._action_mode, self._seats_mode)]
        self._screens = [
            self._pool.submit(self._watch, screen, first) for screen in screens for first in range(len(self.servers))
        ]
        try:
            self.goes_on()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.goes_on()
                self._last_tap.set()
                for tapper in self._tappers:
                    tapper.result(2 * PATIENCE)
                self._check()
        finally:
            self._close()

    def goes_on(self):
        """Waits until the desk and both tables have each had more taps acknowledged."""
        before = self.acknowledged.copy()

        def has_moved():
            for work in (*self._tappers, *self._screens):
                assert not work.done(), work.exception()
            return all(self.acknowledged[kind] >= before[kind] + 3 for kind in ("add", "facts", "next-hand"))

        wait_for(has_moved, "play to go on", self._output)

    def is_held_up(self):
        before = len(self.turned_away)
        wait_for(lambda: len(self.turned_away) >= before + 3, "taps to be turned away", self._output)

    def request(self, method, path, body=None, headers=None):
        """Returns the first answer that is not an outage's."""

        def attempt():
            assert not self._closed.is_set()
            sent = {"Accept": "application/json", "Cookie": self.cookie} | (headers or {})
            status = None
            with (
                suppress(OSError, http.client.HTTPException),
                closing(http.client.HTTPConnection(HOST, next(self._ports).port, timeout=PATIENCE)) as link,
            ):
                link.request(method, path, body, sent)
                response = link.getresponse()
                text, status = response.read().decode(), response.status
                if status not in UNAVAILABLE:
                    return status, text
            self.turned_away.append(status)
            self._closed.wait(0.2)
            return None

        status, text = wait_for(attempt, path, self._output)
        assert status == 200, f"{path}: {status} {text}\n{self._output()}"
        return text

    def tap(self, path, values):
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        self.request("POST", path, values, form | {"X-Request-Key": new_token()})
        self.acknowledged[path.split("/")[-2]] += 1

    def _desk(self):
        for number in count():
            if self._last_tap.wait(0.3):
                return
            self.tap(f"/desk/{self.night.code}/add/", urlencode({"name": f"Guest {number}"}))
            self.guests.append(f"Guest {number}")

    def _action_mode(self):
        tablet = new_token()
        for place, (kind, values) in enumerate(self._facts(), 1):
            if self._last_tap.wait(0.1):
                return
            fact = {"key": new_token(), "place": place, "age": 0, "kind": kind, "values": values}
            self.tap(f"/table/{self.tables[1].pk}/facts/", urlencode({"tablet": tablet, "facts": json.dumps([fact])}))

    def _facts(self):
        """In each hand the small blind calls, and the big blind wins on the flop."""
        while True:
            yield "street", {}
            page = self.request("GET", f"/dealer/{self.tables[1].table_id}/")
            places = re.findall(r'id="place-(\d+)"(.*?)</button>', page, re.DOTALL)
            small, big = ([seat for seat, shown in places if f'blind">{blind}<' in shown] for blind in ("SB", "BB"))
            yield from (("called", {"seat": small}), ("street", {}), ("won", {"high": big}))

    def _seats_mode(self):
        for seen in count(self.tables[2].hand_number):
            if self._last_tap.wait(0.3):
                return
            self.tap(f"/table/{self.tables[2].pk}/next-hand/", f"seen={seen}")

    def _watch(self, screen, first):
        for turn in count(first):
            if self._closed.wait(0.1):
                return
            address = f"ws://{HOST}:{self.servers[turn % len(self.servers)].port}/live/{screen}/"
            with (
                suppress(OSError, WebSocketException),
                connect(address, additional_headers={"Cookie": self.cookie}, proxy=None, max_size=None) as socket,
            ):
                self._listen(socket, (screen, first))

    def _listen(self, socket, who):
        versions = {}
        while not self._closed.is_set():
            with suppress(TimeoutError):
                message = json.loads(socket.recv(0.2))
                if topic := message.get("topic"):
                    assert message["version"] >= versions.get(topic, 0)
                    versions[topic], self.shown[who, topic] = message["version"], message["html"]

    def _check(self):
        connection.close()  # the database may have restarted
        night, hands = self.night, Hand.objects.filter(table=self.tables[1])
        assert [*Player.objects.filter(name__startswith="Guest").order_by("pk").values_list("name", flat=True)] == (
            self.guests
        )
        assert night.event.log.filter(
            entries__player__name__startswith="Guest", action=Action.WAITLISTED
        ).count() == len(self.guests)
        facts = self.acknowledged["facts"]
        assert Counter(Fact.objects.values_list("status", flat=True)) == {Fact.Status.ENTERED: facts}
        assert hands.count() == ceil(facts / FACTS_A_HAND)
        assert sum(len(hand.taps) for hand in hands) == facts - hands.count()
        moved_on = [one for one in night.logged(Action.NEXT_HAND) if one.data["table"] == 2]
        assert len(moved_on) == self.acknowledged["next-hand"]
        announced = [one.data["name"] for one in night.logged(Action.STAGE_BEGAN)]
        assert len(announced) == len(set(announced))

        def behind():
            return [key for key, html in [*self.shown.items()] if html != fragments.render(key[1], timezone.now())]

        wait_for(lambda: len({who for who, _ in [*self.shown]}) == len(self._screens), "every screen to connect")
        wait_for(lambda: not behind(), "every screen to catch up", lambda: f"{behind()}\n{self._output()}")
        assert not any(screen.done() for screen in self._screens)

    def _close(self):
        self._last_tap.set()
        self._closed.set()
        self._pool.shutdown()

    def _output(self):
        return "\n".join(server.output[-3000:] for server in self.servers)
