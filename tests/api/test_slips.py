"""The slips that people make when they first call the API are forgiven, or named."""

from codecs import BOM_UTF8

import pytest

from tests.api.program import Program
from tests.factories import Night

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.playing(3, now=None)


def test_a_wrong_address_is_told_what_is_wrong_with_it(night):
    program, event = Program(night.venue), f"/events/{night.code}"
    for path, said in {
        f"{event}/": "ends in a slash",
        "/events/K7M2X9AB": "lower case",
        "/events/K7M2X9AB/entries": "lower case",
        f"{event}/live": "WebSocket",
        f"{event}/entrants": "/api/v1/docs",
        "/events/unknown": "Check its codes",
    }.items():
        response = program.get(path)
        assert (response.status_code, said in response.json()["message"]) == (404, True), path
    assert program.client.get("/api/v1", follow=True).request["PATH_INFO"] == "/api/v1/docs"


def test_a_good_token_in_a_bad_header_is_not_called_unknown(night):
    token = Program(night.venue).token

    def answer(header):
        return Program().get("/token", {"Authorization": header}).json()

    assert answer(f"bearer {token}")["role"] == "director"
    assert "unknown" in answer(f"Bearer {token[:-1]}")["message"]
    for header in (token, f"Token {token}", f'Bearer "{token}"', f"Bearer Bearer {token}", "Bearer"):
        assert "the word Bearer" in answer(header)["message"]


def test_a_fault_is_named_as_the_program_knows_it(night):
    program, path = Program(night.venue), f"/events/{night.code}/entries"
    for body, message in {
        "": "This needs a JSON object as its body.",
        "[]": "The body: Input should be a JSON object.",
        '{"payed": true}': "payed: There is no such field.",
    }.items():
        problem = program.client.post(f"/api/v1{path}", body, "application/json").json()
        assert problem == {"code": "invalid", "message": message, "rule": None, "remedy": None}
    assert program.get(path, status="out").json()["message"].startswith("status: ")


def test_a_byte_order_mark_is_passed_over(night):
    body = BOM_UTF8 + b'{"name": "Sample guest"}'
    response = Program(night.venue).client.post(f"/api/v1/events/{night.code}/entries", body, "application/json")
    assert response.json()["name"] == "Sample guest"


def test_head_gives_a_reads_headers_and_runs_no_write(night):
    client, path = Program(night.venue).client, f"/api/v1/events/{night.code}"
    assert client.head(path)["ETag"] == client.get(path)["ETag"]
    assert client.head(f"{path}/clock/pause").status_code == 405


def test_only_a_write_that_needs_a_field_needs_a_body():
    document = Program().read("/openapi.json")
    needless = set()
    for methods in document["paths"].values():
        if (body := methods.get("post", {}).get("requestBody", {})).get("required"):
            name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            if not document["components"]["schemas"][name].get("required"):
                needless.add(methods["post"]["operationId"])
    assert needless == {"add_entry"}  # which needs one of two
