"""What a real server takes from one connection, and what it writes in its log."""

import http.client
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from tests.factories import Night
from tests.faults.clients import CSRF, lobby
from tests.processes import HOST, PATIENCE, Server
from tournaments.tokens import new_token

FORM = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF, "Accept": "application/json"}

pytestmark = pytest.mark.slow


def post(server, path, body, cookie=""):
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=PATIENCE)) as link:
        link.request("POST", path, body, FORM | {"Cookie": f"floorcall_csrf={CSRF}; {cookie}"})
        response = link.getresponse()
        return response.status, response.read()


def test_a_server_bounds_bodies_and_messages_and_logs_no_secret(night_on):
    key, password = "sample-secret-key-for-the-log", "sample-wrong-password"
    with Server(env={"FLOORCALL_SECRET_KEY": key}) as server:
        link, night, welcome = urlsplit(server.first_run_link).path, night_on(server), server.output
        assert server.health() == {"database": "ok", "redis": "unused", "scheduler": "ok"}

        megabyte, too_many = b"x" * 1_000_000, settings.MOST_REQUEST_BYTES // 1_000_000 + 1
        for body in (megabyte * too_many, iter([megabyte] * too_many)):  # with a length, and in chunks without one
            status, answer = post(server, "/sign-in/", body)
            assert (status, json.loads(answer)["message"][:17]) == (413, "That is too large")
        with pytest.raises(OSError):
            post(server, "/sign-in/", iter([megabyte] * too_many * 15))

        with lobby(server, night) as screen, pytest.raises(ConnectionClosed):
            for _ in range(200):
                screen.socket.send("ping")
            for _ in range(200):
                screen.socket.recv(PATIENCE)

        post(server, "/sign-in/", f"username={password}&password={password}")
        with closing(sqlite3.connect(server.data_dir / "floorcall.sqlite3")) as rows:
            rows.execute("ALTER TABLE tournaments_link RENAME TO elsewhere")
        assert server.status(link) == 503

        log = server.output.removeprefix(welcome)
        assert "GET /first-run/[hidden]/ failed" in log
        assert f"A sign-in from {HOST} failed" in log
        assert [secret for secret in (link.split("/")[2], key, password, "Traceback") if secret in log] == [], log


@pytest.mark.soak
def test_five_hundred_people_behind_one_address_all_register_at_once(server, night_on):
    night = night_on(server, lambda: Night(now=None, capacity=110))

    def register(number):
        return post(server, f"/play/{night.code}/register/", f"name=Guest+{number}", f"floorcall_phone={new_token()}")

    with ThreadPoolExecutor(25) as pool:
        assert {status for status, _ in pool.map(register, range(500))} == {200}
    assert (len(night.names("active")), len(night.names("waiting"))) == (110, 390)
