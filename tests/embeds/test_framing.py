"""Only the embeds may be framed, and they have nothing to do with who is looking."""

import re

import pytest
from django.db import OperationalError, transaction
from django.urls import reverse

from config.handler import lane
from tables.live import polled
from tests.routes import ROUTES, Cast
from tests.web import Visitor

pytestmark = pytest.mark.django_db

EMBEDS = {route for route in ROUTES if route.startswith("embed-")}


def may_be_framed(response):
    """By another site. The two headers must agree, since a browser may know only one."""
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    if "frame-ancestors" not in policy and "X-Frame-Options" not in response:
        return True
    said = re.search("frame-ancestors ([^;]+)", policy)[1], response["X-Frame-Options"]
    is_our_preview = response.wsgi_request.path.endswith("/look/preview/")
    assert said == ("'none'", "DENY") or (is_our_preview and said == ("'self'", "SAMEORIGIN"))
    return False


@pytest.mark.parametrize("who", [pytest.param("stranger", marks=pytest.mark.soak), "owner"])
def test_of_every_route_only_the_embeds_may_be_framed(who):
    cast = Cast()
    visitor, framed = cast.visitor(who), set()
    for route in ROUTES:
        with transaction.atomic():
            if may_be_framed(visitor.get(cast.address(route))):
                framed.add(route)
            transaction.set_rollback(True)
    assert framed == EMBEDS == {route for route in ROUTES if cast.address(route).startswith("/embed/")}
    for address in ("/nowhere/", "/embed", "/embedded/", "/api/v1/nowhere", "/embed/files/0/nothing.css"):
        assert not may_be_framed(visitor.get(address))


def test_everybody_gets_the_same_bytes_and_no_cookie(django_assert_num_queries):
    cast = Cast()
    visitors = [cast.visitor(who) for who in ("stranger", "director", "player", "television")]
    visitors[1].cookies.load({"floorcall_csrf": "malformed", "messages": "malformed"})  # Django would replace these
    for route in EMBEDS:
        answers = []
        for visitor in visitors:
            polled.forget()
            answers.append(response := visitor.get(cast.address(route)))
            assert response.status_code == 200 and not response.cookies and "Vary" not in response
            assert not response.wsgi_request.COOKIES and not response.wsgi_request.session.accessed
        assert len({one.content for one in answers}) == 1
        assert b"csrf" not in answers[0].content
        with django_assert_num_queries(1):
            assert visitors[1].get(cast.address(route), headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    ("fault", "status"), [(OperationalError("away"), 503), (ZeroDivisionError(), 500)], ids=["database", "bug"]
)
def test_a_fault_is_said_inside_the_frame_by_a_page_that_tries_again(monkeypatch, fault, status):
    def failing(*arguments):
        raise fault

    monkeypatch.setattr(polled, "current", failing)
    visitor = Visitor()
    visitor.raise_request_exception = False
    response = visitor.get(reverse("embed-venue-clock", args=["sample"]))
    assert response.status_code == status and may_be_framed(response) and not response.cookies
    assert "It will appear by itself" in response.text and "js/embeds/page.js" in response.text
    on_air = visitor.get(reverse("embed-venue-stream", args=["sample"])).text
    assert re.search(r"<main>\s*</main>", on_air) and "js/embeds/page.js" in on_air


def test_a_post_is_refused_with_no_cookie():
    address = reverse("embed-venue-clock", args=["sample"])
    response = Visitor().post(address)
    assert (response.status_code, response["Allow"]) == (405, "GET, HEAD")
    strict = Visitor()
    strict.handler.enforce_csrf_checks = True
    response = strict.post(address)
    assert response.status_code == 403 and not response.cookies and "Vary" not in response


@pytest.mark.parametrize("path", ["nothing.css", "../../venue/", "css/", "css/embed.css"])
def test_no_address_among_the_files_sets_a_cookie_or_is_a_page_that_may_be_framed(path):
    visitor = Visitor()
    visitor.handler.enforce_csrf_checks = True
    for send in (visitor.get, visitor.post):
        response = send(f"/embed/files/0/{path}")
        assert not response.cookies and "frame-ancestors 'none'" in response["Content-Security-Policy"]


def test_all_that_a_page_loads_is_kept_by_browsers_and_stays_off_the_dealers_threads():
    visitor = Visitor()
    files = re.findall(r'(?:href|src)="([^"]+)"', visitor.get("/embed/nowhere/").text)
    assert len(files) == 5
    for address in files:
        response = visitor.get(address)
        assert response.status_code == 200 and "immutable" in response["Cache-Control"]
        assert response["Access-Control-Allow-Origin"] == "*"  # which a sandboxed frame needs for scripts and fonts
        assert lane("GET", address) == lane("GET", "/embed/nowhere/") != lane("POST", reverse("enter", args=[1]))
    assert "immutable" not in visitor.get("/embed/files/another-edition/css/embed.css")["Cache-Control"]
    assert visitor.get("/embed/files/0/../../manage.py").status_code == 404
