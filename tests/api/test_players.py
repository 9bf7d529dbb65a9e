"""A membership list, kept through the API."""

import pytest

from tests.api.program import Program
from tests.factories import Night
from tournaments.core.change import change_venue
from tournaments.models import Player, Role
from tournaments.players.services import players, records

pytestmark = pytest.mark.django_db
EMAIL = "sample@example.com"


@pytest.fixture
def night():
    return Night(now=None)


@pytest.fixture
def program(night):
    return Program(night.venue, role=Role.DESK)


@pytest.fixture
def path(night):
    return f"/venues/{night.venue.code}/players"


def direct(night, service, *ids):
    def work(change):
        return service(change, *(Player.objects.get(pk=pk) for pk in ids))

    assert change_venue(night.ask(reason="Sample reason"), night.venue.pk, work, alone=True).ok


def test_a_player_is_made_once_and_an_edit_leaves_the_rest_alone(program, path):
    sent = {"name": "Sample member", "email": EMAIL, "member": True, "country": "de", "player_number": "007"}
    made = program.do(path, key="1", **sent)
    assert {name: made[name] for name in sent} == sent | {"country": "Germany"}
    assert (program.do(path, key="1", **sent), Player.objects.count()) == (made, 1)
    edited = program.do(f"{path}/{made['id']}", method="patch", dealer=True, country="", member=None)
    assert edited == program.read(f"{path}/{made['id']}") == made | {"dealer": True, "country": None}


def test_a_bad_address_stores_nothing_and_a_new_one_is_unconfirmed(program, path):
    assert program.refused(path, name="Sample member", email="nowhere")["code"] == "bad_email"
    assert not Player.objects.exists()
    one = f"{path}/{program.do(path, name='Sample member', email=EMAIL)['id']}"
    Player.objects.update(confirmed_email=EMAIL)
    assert program.do(one, method="patch", member=True)["email_confirmed"]
    assert not program.do(one, method="patch", email="other@example.com")["email_confirmed"]


def test_players_are_found_by_name_or_number_in_their_own_organisation(night, program, path):
    stranger = Night().add("José Sample").player_id
    ids = [program.do(path, name=name, player_number=name[0])["id"] for name in ("Zoe Sample", "José Sample")]
    direct(night, lambda change, player: players.ban(change, player, None), ids[0])

    def found(**query):
        return [(one["id"], one["barred"]) for one in program.read(path, **query)["items"]]

    assert found() == [(ids[1], False), (ids[0], True)]
    assert found(q="sample jose") == found(limit=1) == found(player_number="J") == [(ids[1], False)]
    assert found(player_number="\x00") == []
    assert program.get(f"{path}/{stranger}").status_code == 404
    assert program.send(f"{path}/{stranger}", method="patch", member=True).status_code == 404


def test_an_id_outlasts_merges_and_an_erased_player_has_nothing_left(night, program, path):
    first, second, kept = (program.do(path, key=key, name="Sample member", email=EMAIL)["id"] for key in "123")
    direct(night, records.merge, second, first)
    direct(night, records.merge, kept, second)
    assert program.read(f"{path}/{first}")["id"] == program.do(f"{path}/{first}", method="patch", member=True)["id"]
    assert program.do(path, key="1", name="Sample member", email=EMAIL)["id"] == kept
    other = Night()
    assert Program(other.venue).get(f"/venues/{other.venue.code}/players/{first}").status_code == 404
    direct(night, records.erase, kept)
    left = program.do(path, key="1", name="Sample member", email=EMAIL)
    assert (left["erased"], left["name"], left["email"]) == (True, "Erased player", None)
    assert program.refused(f"{path}/{first}", method="patch", email=EMAIL)["code"] == "no_such_player"
    assert program.read(path)["count"] == 0


@pytest.mark.parametrize("role", [Role.HOST, Role.OBSERVER])
def test_records_are_closed_to_a_host_and_an_observer(night, program, path, role):
    made = program.do(path, name="Sample member", email=EMAIL)["id"]
    program.do(f"/events/{night.code}/entries", player=made, paid=True)
    other, one = Program(night.venue, role=role), f"{path}/{made}"
    answers = other.get(path), other.get(one), other.send(path, name="Sample"), other.send(one, method="patch")
    assert {answer.status_code for answer in answers} == {403}
    for part in ("entries", "payments", "report"):
        assert EMAIL not in str(other.read(f"/events/{night.code}/{part}"))


def test_a_host_finds_a_name_to_enter_but_cannot_rename_a_shared_record(night, program, path):
    made = program.do(path, name="Sample member", email=EMAIL)["id"]
    host, names = Program(night.venue, role=Role.HOST), f"/venues/{night.venue.code}/names"
    assert (host.read(names, q="mem"), host.read(names, q=" ")) == ([{"id": made, "name": "Sample member"}], [])
    entry = host.do(f"/events/{night.code}/entries", player=made)["id"]
    assert "a host cannot" in host.refused(f"/events/{night.code}/entries/{entry}/rename", name="Sample")["message"]
    assert Program(night.venue, role=Role.OBSERVER).get(names, q="mem").status_code == 403
