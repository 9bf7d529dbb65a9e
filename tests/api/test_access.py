"""Every operation of the API, with every kind of token and with none."""

import re
from contextlib import contextmanager
from pprint import pformat

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from config.asgi import application
from tables.live import polled
from tables.live.sockets import NO_ACCESS
from tests.api import walk
from tests.api.program import token_for
from tests.factories import VenueFactory
from tests.processes import PATIENCE
from tests.routes import ROUTES, SOCKETS, Cast
from tests.test_access import is_turned_away
from tests.who_may import api as who_may
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Request

NOT_IDS = {"level"}  # whole numbers that have an id's limits


@contextmanager
def tried():
    """Takes back whatever is done inside it. Gives a list that fills with the statements that write."""
    writes = []

    def note(execute, sql, *more):
        if sql.split()[0].upper() in ("INSERT", "UPDATE", "DELETE"):
            writes.append(sql)
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)
    polled.forget()


def ids_taken(schema, name=""):
    if "$ref" in schema:
        schema = walk.document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if (schema.get("minimum"), schema.get("maximum")) == (1, MAX_ID):
        yield name
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from ids_taken(inner, name)
    for key, inner in schema.get("properties", {}).items():
        yield from ids_taken(inner, f"{name}.{key}".lstrip("."))


def test_no_operation_is_missing_from_the_walk_and_the_document_says_which_need_a_token():
    operations = walk.operations()
    assert set(operations) == set(who_may.OPERATIONS) >= set(walk.SENT)
    public = {name for name, allowed in who_may.OPERATIONS.items() if allowed == who_may.ANYBODY}
    assert public == {name for name, one in operations.items() if not one.described.get("security")}
    assert {operations[name].method for name in public} == {"GET"}


def test_no_id_that_a_body_can_hold_is_missing_from_the_walk():
    for name, operation in walk.operations().items():
        body = operation.described.get("requestBody", {}).get("content", {}).get("application/json", {})
        taken = {at for at in ids_taken(body.get("schema", {})) if at.rpartition(".")[2] not in NOT_IDS}
        places = [at for request in operation.requests for at, _ in walk.rows_in(request)]
        assert taken <= {".".join(key for key in at if isinstance(key, str)) for at in places}, name


def expected(who, allowed):
    if who in allowed:
        return "let in"
    return 401 if who in who_may.NO_TOKEN else 404 if who in who_may.ELSEWHERE else 403


@pytest.mark.slow
@pytest.mark.django_db
def test_each_operation_lets_in_only_those_who_may_use_it_and_changes_nothing_for_the_others():
    house = walk.House(VenueFactory())
    clients = walk.clients(house, VenueFactory(organisation=house.venue.organisation), VenueFactory())
    assert set(clients) == who_may.ANYBODY
    wrong = []
    for name, operation in walk.operations().items():
        for who, client in clients.items():
            with tried() as writes:
                response = operation.send(client, house, house.filled(operation.requests[0]))
            got = "let in" if response.status_code in (200, 201, 409) else response.status_code
            may_write = got == "let in" and operation.method != "GET"
            if (got, bool(writes)) != (expected(who, who_may.OPERATIONS[name]), may_write):
                wrong.append((name, who, response.status_code, response.text[:200], writes[:1]))
    assert not wrong, pformat(wrong)


def stored():
    """All but the answers that are kept for keys."""
    models = [model for model in apps.get_models(include_auto_created=True) if model is not Request]
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.mark.slow
@pytest.mark.django_db
def test_the_id_of_another_venues_or_organisations_row_is_as_good_as_one_that_is_nowhere():
    house, rival = walk.House(VenueFactory()), walk.House(VenueFactory(), first_ticket=11)
    next_door = walk.House(VenueFactory(organisation=house.venue.organisation), first_ticket=21)
    client, before = Client(headers={"Authorization": f"Bearer {token_for(house.venue)}"}), stored()

    def answer(operation, request, instead):
        with tried() as writes:
            response = operation.send(client, house, house.filled(request, instead))
            if instead and writes:
                assert stored() == before, (operation.path, instead)
        return response.status_code, re.sub(r"\d+", "N", response.text)  # a refusal may repeat the id

    wrong = []
    for name, operation in walk.operations().items():
        for request in operation.requests:
            own = answer(operation, request, {})
            for at, row in walk.rows_in(request):
                nowhere = answer(operation, request, {at: type(house.ids[row.name])(987_654)})
                if nowhere == own:
                    wrong.append((name, at, "the house's own id gets no further", own))
                for other in (rival,) if row in walk.SHARED_BY_VENUES else (rival, next_door):
                    if (got := answer(operation, request, {at: other.ids[row.name]})) != nowhere:
                        wrong.append((name, at, got, nowhere))
    assert not wrong, pformat(wrong)


@pytest.mark.slow
@pytest.mark.django_db
def test_a_directors_token_opens_no_page_that_a_stranger_cannot():
    cast = Cast()
    client = Client(headers={"Authorization": f"Bearer {token_for(cast.night.venue)}"})
    closed = [route for route, (allowed, _) in ROUTES.items() if "stranger" not in allowed]
    for route in closed:
        responses = [request(cast.address(route)) for request in (client.get, client.post)]
        assert {is_turned_away(one) for one in responses if one.status_code != 405} == {True}, route


@pytest.mark.django_db(transaction=True)
def test_a_directors_token_opens_no_socket_that_a_stranger_cannot():
    cast = Cast()
    headers = [(b"authorization", f"Bearer {token_for(cast.night.venue)}".encode())]

    async def first_answer(screen, key):
        socket = WebsocketCommunicator(application, f"/live/{screen}/{cast.parts[key]}/", headers)
        await socket.connect(PATIENCE)
        first = await socket.receive_output(PATIENCE)
        await socket.disconnect(timeout=PATIENCE)
        return first.get("code")

    async def codes():
        return {await first_answer(s, key) for s, (allowed, key) in SOCKETS.items() if "stranger" not in allowed}

    assert async_to_sync(codes)() == {NO_ACCESS}
