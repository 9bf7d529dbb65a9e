"""What every request to the API has in common: tokens, keys, pages, polls and the form of a problem."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.history.selectors import log
from tests.api.program import Program
from tests.factories import Night
from tournaments.core import throttle
from tournaments.events.services import clock
from tournaments.models import ApiToken, Request, Role
from tournaments.tokens import digest

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.playing(3, now=None)


def test_a_repeated_key_gives_the_same_entry_and_is_refused_for_another_request(night):
    program, path = Program(night.venue), f"/events/{night.code}/entries"
    first, again = (program.send(path, key="1", name="Sample guest") for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    assert program.refused(path, key="1", name="Another guest")["code"] == "key_reused"
    assert night.event.entries.count() == 4
    assert Program(night.venue).do(path, key="1", name="Another guest")["name"] == "Another guest"


def test_what_is_kept_of_a_request_cannot_be_worked_out_again_without_its_token(night):
    """Somebody with the database can put in a token of their own, and try an erased player's name."""
    program, path, sent = Program(night.venue), f"/events/{night.code}/entries", {"key": "1", "name": "Sample guest"}
    program.do(path, **sent)
    ApiToken.objects.update(token_digest=digest("fc_another"))
    program.client = Client(headers={"Authorization": "Bearer fc_another"})
    program.do(path, **sent)
    assert len(set(Request.objects.exclude(asked="").values_list("asked", flat=True))) == 2


def test_a_write_is_logged_under_the_tokens_name(night):
    Program(night.venue, name="Sample till").do(f"/events/{night.code}/entries", name="Sample guest")
    row = night.event.log.filter(action="registered").latest("pk")
    assert log.lines([row])[0].by == "Sample till, API"


def test_a_write_needs_a_token_of_that_venue_with_the_power(night):
    path = f"/events/{night.code}/entries"
    programs = (Program(), Program(Night().venue), Program(night.venue, role=Role.OBSERVER))
    answers = [program.send(path, name="Sample guest") for program in programs]
    assert [(one.status_code, one.json()["code"]) for one in answers] == [
        (401, "no_token"),
        (404, "not_found"),
        (403, "forbidden"),
    ]
    assert night.event.entries.count() == 3


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ('{"name": "Sample guest", "payed": true}', 422, "payed"),
        ('{"name": "Sample guest", "paid": "yes"}', 422, "paid"),
        ("[]", 422, "The body"),
        ('{"name": "\\ud800"}', 400, "not JSON"),
        ("[" * 100_000, 400, "recursion"),
        ('{"name": " "}', 409, "name"),
        (" " * 3_000_000, 413, "2.5 MB"),
        (" " * 9_000_000, 413, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused_by_its_cause(night, body, status, said):
    response = Program(night.venue).client.post(f"/api/v1/events/{night.code}/entries", body, "application/json")
    assert (response.status_code, set(response.json())) == (status, {"code", "message", "rule", "remedy"})
    assert said in response.json()["message"]
    assert night.event.entries.count() == 3


def test_an_unknown_address_or_method_is_answered_in_json(night):
    assert Program().get("/nothing").json()["code"] == "not_found"
    response = Program().send(f"/events/{night.code}", method="delete")
    assert (response.status_code, response.json()["code"]) == (405, "wrong_method")
    assert "GET" in response["Allow"]


def test_a_list_comes_in_pages(night):
    program, path = Program(night.venue), f"/events/{night.code}/entries"
    first = program.read(path, limit=2)
    last = program.read(path, limit=2, offset=first["next_offset"])
    assert [item["id"] for item in first["items"] + last["items"]] == sorted(one.pk for one in night.seated())
    assert (first["count"], last["next_offset"]) == (3, None)


def test_a_thousand_polls_of_an_unchanged_event_only_check_its_versions(night):
    program, path = Program(), f"/events/{night.code}"
    etag = program.get(path)["ETag"]
    with CaptureQueriesContext(connection) as queries:
        statuses = [program.get(path, {"If-None-Match": etag} if n % 2 else {}).status_code for n in range(1_000)]
    assert statuses == [200, 304] * 500
    assert len(queries) == 1_000
    assert all("FROM tournaments_topic" in query["sql"] for query in queries)
    night.do(clock.pause)
    assert program.get(path, {"If-None-Match": etag}).json()["clock"]["running"] is False


def test_the_seconds_pass_under_one_etag_until_the_level_ends(night):
    program, path, now = Program(), f"/events/{night.code}", timezone.now()
    with time_machine.travel(now, tick=False) as time:
        first = program.get(path)
        time.shift(30)
        later = program.get(path)
        assert later.json()["clock"]["seconds_left"] == first.json()["clock"]["seconds_left"] - 30
        assert (later["ETag"], later["Cache-Control"]) == (first["ETag"], "no-store")
        time.shift(timedelta(seconds=later.json()["clock"]["seconds_left"]))
        assert program.get(path, {"If-None-Match": first["ETag"]}).json()["clock"]["level"] == 2


def test_any_page_may_read_but_may_send_no_token(night):
    client, path = Program().client, f"/api/v1/events/{night.code}"
    response = client.get(path)
    assert (response["Access-Control-Allow-Origin"], response.cookies) == ("*", {})
    asked = client.options(path, headers={"Access-Control-Request-Method": "GET"})
    allowed = set(asked["Access-Control-Allow-Headers"].split(", "))
    assert asked.status_code == 204
    assert allowed >= {"If-None-Match", "Content-Type", "Cache-Control"} and not allowed & {"Authorization", "*"}


def test_head_is_answered_as_get_is_and_changes_nothing(night):
    program, path = Program(night.venue), f"/events/{night.code}"
    response = program.client.head(f"/api/v1{path}/seats")
    assert (response.status_code, response["ETag"]) == (200, program.get(f"{path}/seats")["ETag"])
    assert Program().client.head(f"/api/v1{path}/entries").status_code == 401
    refused = program.client.head(f"/api/v1{path}/clock/pause")
    assert (refused.status_code, refused["Allow"]) == (405, "POST")


def test_a_token_and_an_address_each_have_a_rate(night, monkeypatch):
    for limit in (throttle.API_TOKEN, throttle.API_FROM):
        monkeypatch.setattr(limit, "burst", 2)
        monkeypatch.setattr(limit, "seconds", 600)
    for program, path in ((Program(night.venue), "/entries"), (Program(), "")):
        answers = [program.get(f"/events/{night.code}{path}") for _ in range(3)]
        assert [one.status_code for one in answers] == [200, 200, 429]
        assert (answers[2].json()["code"], int(answers[2]["Retry-After"]) > 0) == ("too_often", True)


def test_a_fault_after_the_commit_does_not_say_that_nothing_was_done(monkeypatch):
    night = Night(now=None)
    program, path = Program(night.venue), f"/events/{night.code}/entries"
    program.client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("tables.api.root.api.create_response", None)
        failed = program.send(path, key="one", name="Ada Quill")
    assert (failed.status_code, night.event.entries.count()) == (500, 1)
    assert "may have been done" in failed.json()["message"]
    assert (program.send(path, key="one", name="Ada Quill").status_code, night.event.entries.count()) == (201, 1)
