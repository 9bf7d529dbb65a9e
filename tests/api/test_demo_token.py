import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from rules_engine.rules.rulebook import preset_names
from tables.management import base
from tests.factories import Night
from tests.processes import Server
from tournaments.models import Event, Staff
from tournaments.tokens import digest

pytestmark = pytest.mark.django_db


@pytest.fixture
def demo(monkeypatch):
    monkeypatch.setattr(base, "migrate", lambda: None)  # the tests' database is ready, and in a transaction

    def run(*options):
        printed = StringIO()
        call_command("demo", *options, stdout=printed)
        return printed.getvalue()

    return run


@pytest.mark.slow
@pytest.mark.parametrize("rulebook", preset_names())
def test_every_rulebooks_demo_gives_its_event_and_a_directors_token_there(demo, rulebook):
    made = json.loads(demo("--json", "--rulebook", rulebook))
    [row] = Staff.objects.filter(token__token_digest=digest(made["api_token"]))
    assert (row.role, row.venue) == ("director", Event.objects.get(code=made["event"]).venue)


def test_the_plain_output_gives_a_token_that_opens_the_sample_alone(demo):
    other, said = Night.playing(2), dict(line.split() for line in demo().splitlines() if line.startswith("  "))
    program = Client(headers={"Authorization": f"Bearer {said['token']}"})
    assert program.get(f"/api/v1/events/{said['event']}/entries").json()["count"] == 24
    assert program.get(f"/api/v1/events/{other.code}/entries").status_code == 404


@pytest.mark.soak
def test_a_token_works_on_a_server_that_is_restored_from_a_backup(tmp_path):
    old, new = Server(), Server()
    made = old.demo()
    old.manage("backup", file := tmp_path / "sample.zip")
    new.manage("restore", file)
    with new:
        assert new.status("/api/v1/token", Authorization=f"Bearer {made['api_token']}") == 200
