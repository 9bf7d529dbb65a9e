"""Each fault, against real processes while a desk and two tables play. Leaving `Play` checks what they all promise."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tables.desk.services.desk import sign_up
from tables.models import Outage, Pulse
from tables.operations.selectors.outages import SILENCE
from tests.faults.clients import is_paused, lobby
from tests.faults.levels import leave_a_second, logged_starts
from tests.faults.play import Play, full_room
from tests.faults.stack import Stack
from tests.processes import HOST, PATIENCE, PostgreSQL, Process, Server, wait_for
from tournaments.models import Action

pytestmark = pytest.mark.soak


def wait_until(moment):
    wait_for(lambda: datetime.now(UTC) > moment, "time to pass")


def reports(server, **parts):
    wait_for(lambda: parts.items() <= server.health().items(), f"/healthz to say {parts}", lambda: server.output)


def test_the_server_is_killed_and_the_floor_gives_the_time_back(server, night_on):
    with Play(night := night_on(server, full_room), server) as play:
        server.kill()
        killed = datetime.now(UTC)
        left = night.event.clock.at(killed).remaining
        play.is_held_up()
        wait_until(killed + SILENCE)
        server.start()
        outage = wait_for(Outage.objects.first, "the outage to be noticed")
        assert outage.began_at <= killed < killed + SILENCE <= outage.ended_at
        assert "Floorcall was down for" in play.request("GET", f"/floor/{night.code}/")

        play.tap(f"/floor/{night.code}/clock/outage/", f"outage={outage.pk}&give=1")
        [given] = night.logged(Action.OUTAGE_GIVEN_BACK)
        # What is left is what was left at the last pulse, less what has been played since the server came back.
        lost_from = max(outage.began_at, night.event.started_at)  # the clock may have started since that pulse
        expected = left + (killed - lost_from) - (given.at - outage.ended_at)
        assert abs(night.event.clock.at(given.at).remaining - expected) <= timedelta(seconds=0.5)
    assert len(night.logged(Action.OUTAGE)) == 1


def test_redis_restarts(stack, redis, night_on):
    with stack.web() as web, stack.beside(web, "beat"), stack.beside(web, "worker"):
        reports(web, database="ok", redis="ok", scheduler="ok")
        with Play(night := night_on(web, full_room), web) as play:
            redis.kill()
            reports(web, database="ok", redis="down")
            due = leave_a_second(night)
            wait_until(due)
            play.goes_on()
            redis.start()
            back = datetime.now(UTC)
            wait_for(Pulse.objects.filter(part="scheduler", at__gt=back).exists, "Celery to sweep again")
            reports(web, redis="ok", scheduler="ok")
        assert (play.turned_away, logged_starts(night)) == ([], [due])
        assert not Outage.objects.exists()


def test_postgresql_restarts_under_two_web_processes_and_the_floor_is_told_once(redis, night_on):
    with PostgreSQL() as postgresql:
        stack = Stack(postgresql.new_database(), redis.url)
        with stack.web() as one, stack.web() as other, stack.beside(one, "beat"), stack.beside(one, "worker"):
            with Play(night := night_on(one, full_room), one, other) as play:
                due = leave_a_second(night)
                postgresql.stop()
                stopped = datetime.now(UTC)
                reports(one, database="down")
                play.is_held_up()
                wait_until(stopped + SILENCE)
                postgresql.start()
                connection.close()
                for web in (one, other):
                    reports(web, database="ok", scheduler="ok")
            assert set(play.turned_away) == {503}
            assert logged_starts(night) == [due]
            assert Outage.objects.count() == len(night.logged(Action.OUTAGE)) == 1
            assert "Cannot write to the database" in one.output
            wait_for(lambda: "Health: database is ok" in one.output, "the log to say that it is back")


def test_the_worker_and_beat_are_killed_across_a_level_change(stack, night_on):
    with stack.web() as web, stack.beside(web, "beat") as beat, stack.beside(web, "worker") as worker:
        reports(web, scheduler="ok")
        with Play(night := night_on(web, full_room), web) as play:
            first = leave_a_second(night)
            worker.kill()
            beat.kill()
            assert wait_for(lambda: logged_starts(night), "a tap to record the level") == [first]
            reports(web, database="ok", scheduler="down")
            worker.start()
            beat.start()
            reports(web, scheduler="ok")
        second = leave_a_second(night)
        wait_for(lambda: len(logged_starts(night)) > 1, "the worker to record the next level")
        assert (play.turned_away, logged_starts(night)) == ([], [first, second])
        assert not Outage.objects.exists()


def test_two_beats_and_two_workers_announce_each_level_once(stack, night_on, tmp_path):
    with stack.web() as web, stack.beside(web, "beat") as beat, stack.beside(web, "worker") as worker:
        elsewhere = beat.options | {"env": web.env | {"FLOORCALL_DATA_DIR": str(tmp_path)}}
        with Process(beat.command, **elsewhere), Process([*worker.command, "--hostname", "second"], **elsewhere):
            wait_for(lambda: any(tmp_path.glob("beat-schedule*")), "the second beat")
            reports(web, scheduler="ok")
            night, due = night_on(web, full_room), []

            def change_level():
                due.append(leave_a_second(night))
                wait_for(lambda: len(logged_starts(night)) >= len(due), "the level")

            change_level()  # with no tap to record it first
            change_level()
            with Play(night, web):
                change_level()
            assert logged_starts(night) == due


def test_one_of_two_web_processes_is_lost(stack, night_on):
    with stack.web() as one, stack.web() as other:
        with Play(night := night_on(one, full_room), one, other) as play:
            one.kill()
            lost = datetime.now(UTC)
            play.is_held_up()
            due = leave_a_second(night)
            wait_until(lost + SILENCE)
        assert logged_starts(night) == [due]
        assert not Outage.objects.exists()


def test_a_socket_that_talks_and_never_reads_is_dropped_and_holds_nobody_up(night_on):
    with Server(env={"DJANGO_SETTINGS_MODULE": "tests.faults.short_backlog"}) as server:
        with Play(night := night_on(server, full_room), server) as play, socket.socket() as deaf:
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            deaf.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # or the kernel buffers megabytes for it
            deaf.connect((HOST, server.port))
            deaf.sendall(
                f"GET /live/floor/{night.code}/ HTTP/1.1\r\nHost: {HOST}\r\nCookie: {play.cookie}\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: c2FtcGxlIHNhbXBsZSAxNg==\r\n\r\n".encode()
            )

            def is_dropped():
                play.goes_on()
                with suppress(OSError):
                    deaf.sendall(b"\x81\x84\0\0\0\0ping")
                    return False
                return True

            wait_for(is_dropped, "the socket to be dropped", lambda: server.output)
        assert server.output.count("Dropped a socket that does not read") == 1
        assert play.turned_away == []


def test_every_phone_reconnects_at_once(server, night_on):
    night = night_on(server, full_room)
    tokens = [f"{number:032x}" for number in range(300)]
    for number, token in enumerate(tokens):
        night.do(lambda change, number=number, token=token: sign_up(change, token, f"Phone {number}"), staff=None)

    def snapshot(token):
        """A phone tries again until it has all its fragments, as the page does."""
        address, cookie = f"ws://{HOST}:{server.port}/live/play/{night.code}/", {"Cookie": f"floorcall_phone={token}"}
        with suppress(OSError, WebSocketException):
            phone = open_sockets.enter_context(connect(address, additional_headers=cookie, proxy=None))
            missing, seen = set(json.loads(phone.recv(PATIENCE))["topics"]), ""
            while missing:
                message = json.loads(phone.recv(PATIENCE))
                missing.discard(message["topic"])
                seen += message["html"]
            return seen
        return None

    def connect_all():
        pages = pool.map(lambda token: wait_for(lambda: snapshot(token), "a snapshot"), tokens)
        assert all(f"Phone {number}" in page for number, page in enumerate(pages))

    with Play(night, server), ExitStack() as open_sockets, ThreadPoolExecutor(len(tokens)) as pool:
        connect_all()
        server.kill()
        server.start()
        connect_all()
    assert "Traceback" not in server.output


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process's files")
def test_the_disk_is_full(server, night_on):
    """To this one server, whose files may not pass a small size. No real disk is filled."""
    with Play(night := night_on(server, full_room), server) as play:
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (64 * 1024, usual[1]))
        play.is_held_up()
        reports(server, database="not saving")
        full, saved = datetime.now(UTC), night.state()
        assert server.status("/healthz") == 503
        with lobby(server, night) as screen:
            assert not is_paused(screen.clock())
        wait_until(full + SILENCE)
        assert night.state() == saved

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        reports(server, database="ok", scheduler="ok")
    assert set(play.turned_away) == {503}
    assert Outage.objects.count() == 1
    assert "Cannot write to the database" in server.output
    assert connection.cursor().execute("PRAGMA integrity_check").fetchone() == ("ok",)
