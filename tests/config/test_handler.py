import asyncio
import threading
from contextlib import suppress
from wsgiref.validate import validator

from channels.testing import HttpCommunicator
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.urls import reverse

from config import handler as handling
from config.asgi import pages
from config.handler import THREADS, Handler


def test_a_rush_of_sign_ups_goes_in_order_and_holds_up_no_page_or_dealer():
    started, lock_is_free = [], threading.Event()

    def waiting(environ, start_response):
        if environ["PATH_INFO"].endswith("/register/"):
            started.append(int(environ["wsgi.input"].read()))
            lock_is_free.wait(10)
        start_response("200 OK", [])
        return []

    async def rush():
        handler = Handler(waiting)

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


def test_pictures_are_read_one_at_a_time_and_hold_up_no_dealer():
    threads, is_decoded = set(), threading.Event()

    def decoding(environ, start_response):
        if environ["PATH_INFO"].startswith("/venue/"):
            threads.add(threading.current_thread())
            is_decoded.wait(10)
        start_response("200 OK", [])
        return []

    async def upload():
        handler = Handler(decoding)

        def send(route):
            return asyncio.create_task(HttpCommunicator(handler, "POST", reverse(route, args=[1])).get_response(10))

        uploads = [send(route) for route in ("upload-picture", "add-sponsor") * THREADS["others"]]
        await send("enter")
        assert not any(one.done() for one in uploads)
        is_decoded.set()
        await asyncio.gather(*uploads)

    asyncio.run(upload())
    assert len(threads) == 1


def test_a_crowd_of_polls_holds_up_no_program_with_a_token_and_no_dealer():
    is_answered = threading.Event()

    def slow_for_strangers(environ, start_response):
        if environ["QUERY_STRING"]:
            is_answered.wait(10)
        start_response("200 OK", [])
        return []

    async def crowd():
        handler = Handler(slow_for_strangers)

        def send(method, path, *headers):
            return asyncio.create_task(HttpCommunicator(handler, method, path, headers=headers).get_response(10))

        asked = ("GET", "/api/v1/events/code?slow"), ("GET", "/embed/code/?slow"), ("POST", "/api/v1/events/code?slow")
        polls, token = [send(*one) for one in asked * 5], (b"authorization", b"Bearer sample")
        programs = [send(method, "/api/v1/events/code/entries", token) for method in ("GET", "POST")]
        await asyncio.gather(*programs, send("POST", reverse("enter", args=[1])))
        assert not any(one.done() for one in polls)
        is_answered.set()
        await asyncio.gather(*polls)

    asyncio.run(crowd())


def test_a_poll_gives_way_to_a_tap_but_not_for_ever(monkeypatch):
    done, lock_is_free = [], threading.Event()

    def waiting(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            lock_is_free.wait(10)
        done.append(environ["REQUEST_METHOD"])
        start_response("200 OK", [])
        return []

    async def together():
        handler = Handler(waiting)

        def send(method, path):
            return asyncio.create_task(HttpCommunicator(handler, method, path).get_response(10))

        tap = send("POST", reverse("enter", args=[1]))
        await send("GET", "/api/v1/events/code")
        monkeypatch.setattr(handling, "GIVE_WAY_SECONDS", 60)
        poll = send("GET", "/api/v1/events/code")
        await asyncio.wait([poll], timeout=0.1)
        lock_is_free.set()
        await asyncio.gather(tap, poll)

    asyncio.run(together())
    assert done == ["GET", "POST", "GET"]


def test_a_change_keeps_its_place_in_line_when_its_browser_gives_up():
    done, lock_is_free = [], threading.Event()

    def waiting(environ, start_response):
        lock_is_free.wait(10)
        done.append(environ["REQUEST_METHOD"])
        start_response("200 OK", [])
        return []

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

    asyncio.run(queue_up(Handler(waiting)))
    assert done.count("POST") == 5
    assert done.count("GET") <= THREADS["phones-pages"]


def test_a_static_file_arrives_whole_with_its_headers(transactional_db):
    path = max((settings.STATICFILES_DIRS[0] / "vendor").rglob("*.js"), key=lambda file: file.stat().st_size)

    async def fetch():
        address = settings.STATIC_URL + path.relative_to(settings.STATICFILES_DIRS[0]).as_posix()
        return await HttpCommunicator(pages, "GET", address).get_response(10)

    response = asyncio.run(fetch())
    headers = dict(response["headers"])
    assert response["body"] == path.read_bytes()
    assert b"javascript" in headers[b"Content-Type"]
    assert int(headers[b"Content-Length"]) == path.stat().st_size
    assert b"Content-Security-Policy" in headers


def exchange(application, *messages, **scope):
    """What the handler sends in answer to these messages."""
    incoming, sent = iter(messages), []

    async def receive():
        return next(incoming)

    async def send(message):
        sent.append(message)

    asyncio.run(Handler(application)({"method": "POST", "path": "/"} | scope, receive, send))
    return sent


def test_django_gets_the_request_as_it_was_sent_and_the_browser_gets_every_cookie():
    seen = {}

    def application(environ, start_response):
        request = WSGIRequest(environ)
        seen.update(request.META, path=request.path, query=request.GET["q"], name=request.POST["name"])
        start_response("201 Created", [("Content-Type", "text/plain"), ("Set-Cookie", " a=1"), ("Set-Cookie", " b=2")])
        return [b"one ", b"two"]

    start, end = exchange(
        validator(application),  # which fails on any departure from WSGI
        {"type": "http.request", "body": b"name=Zo", "more_body": True},
        {"type": "http.request", "body": b"%C3%AB"},
        path="/café/",
        query_string=b"q=%C3%A9",
        client=["192.0.2.7", 1234],
        headers=[
            (b"content-type", b"application/x-www-form-urlencoded"),
            (b"x-forwarded-for", b"192.0.2.1"),
            (b"x_forwarded_for", b"192.0.2.99"),
            (b"x-forwarded-for", b"192.0.2.2"),
        ],
    )
    assert (seen["path"], seen["query"], seen["name"]) == ("/café/", "é", "Zoë")
    assert (seen["REMOTE_ADDR"], seen["HTTP_X_FORWARDED_FOR"]) == ("192.0.2.7", "192.0.2.1,192.0.2.2")
    assert (start["status"], end["body"]) == (201, b"one two")
    assert start["headers"][1:] == [(b"Set-Cookie", b"a=1"), (b"Set-Cookie", b"b=2")]


def test_half_a_request_is_never_run():
    run, half = [], {"type": "http.request", "body": b"amount=1", "more_body": True}
    assert exchange(lambda *request: run.append(request), half, {"type": "http.disconnect"}) == []
    assert run == []


def test_a_response_is_closed_on_the_thread_that_made_it():
    threads = []

    class Response(list):
        def close(self):
            threads.append(threading.current_thread())

    def application(environ, start_response):
        threads.append(threading.current_thread())
        start_response("200 OK", [])
        return Response()

    exchange(application, {"type": "http.request"})
    made, closed = threads
    assert made is closed is not threading.current_thread()
