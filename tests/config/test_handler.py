import asyncio
import threading
from contextlib import suppress

from channels.testing import HttpCommunicator
from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse

from config.handler import THREADS, Handler


def test_a_rush_of_sign_ups_goes_in_order_and_holds_up_no_page_or_dealer():
    started, lock_is_free = [], threading.Event()

    class Waiting(Handler):
        def _respond(self, scope, body):
            if scope["path"].endswith("/register/"):
                started.append(int(body.read()))
                lock_is_free.wait(10)
            return HttpResponse()

    async def rush():
        handler = Waiting()

        def send(method, path, body=b""):
            return asyncio.create_task(HttpCommunicator(handler, method, path, body).get_response(10))

        sign_ups = [send("POST", reverse("register", args=["code"]), b"%d" % number) for number in range(20)]
        await asyncio.gather(send("GET", reverse("play", args=["code"])), send("POST", reverse("enter", args=[1])))
        assert not any(one.done() for one in sign_ups)
        assert set(started) <= set(range(THREADS["phones-changes"]))
        lock_is_free.set()
        await asyncio.gather(*sign_ups)
        assert sorted(started) == [*range(20)]

    asyncio.run(rush())


def test_a_change_keeps_its_place_in_line_when_its_browser_gives_up():
    done, lock_is_free = [], threading.Event()

    class Waiting(Handler):
        def _respond(self, scope, body):
            lock_is_free.wait(10)
            done.append(scope["method"])
            return HttpResponse()

    async def give_up(handler, method):
        async def receive():
            return {"type": "http.request"}

        with suppress(TimeoutError):
            await asyncio.wait_for(handler({"method": method, "path": "/play/code/"}, receive, None), 0.05)

    async def queue_up(handler):
        await asyncio.gather(*(give_up(handler, method) for method in ("POST", "GET") for _ in range(5)))
        lock_is_free.set()
        for threads in handler.lanes.values():
            threads.shutdown()

    asyncio.run(queue_up(Waiting()))
    assert done.count("POST") == 5
    assert done.count("GET") <= THREADS["phones-pages"]


def test_a_static_file_arrives_whole_with_its_headers(transactional_db):
    path = max((settings.STATICFILES_DIRS[0] / "vendor").rglob("*.js"), key=lambda file: file.stat().st_size)

    async def fetch():
        address = settings.STATIC_URL + path.relative_to(settings.STATICFILES_DIRS[0]).as_posix()
        return await HttpCommunicator(Handler(), "GET", address).get_response(10)

    response = asyncio.run(fetch())
    headers = dict(response["headers"])
    assert response["body"] == path.read_bytes()
    assert b"javascript" in headers[b"Content-Type"]
    assert int(headers[b"Content-Length"]) == path.stat().st_size
    assert b"Content-Security-Policy" in headers
