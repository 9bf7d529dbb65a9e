"""Races need row locks, so Django's default database is a real PostgreSQL here, whatever the other tests use."""

import pytest
from django.core.management import call_command

from tables.core.services import act
from tests.databases import default_database
from tournaments.core import organisation_lock
from tournaments.models import Event, sql


@pytest.fixture(scope="session")
def race_database(postgresql, django_db_blocker):
    url = postgresql.new_database()
    with django_db_blocker.unblock(), default_database(url):
        call_command("migrate", verbosity=0)
    return url


@pytest.fixture(autouse=True)
def on_postgresql(race_database, django_db_blocker):
    """Nothing is cleared between tests: each has a venue of its own."""
    with django_db_blocker.unblock(), default_database(race_database):
        yield


@pytest.fixture
def no_lock(monkeypatch):
    """The control: a change reads its event without locking it."""
    monkeypatch.setattr(act, "_LOCKED_EVENT", sql.Select(Event, "event.id = %s"))


@pytest.fixture
def no_organisation_lock(monkeypatch):
    """The control: a merge, an erasure or a league's deletion locks only its venue."""
    monkeypatch.setattr(organisation_lock, "_take", lambda *_, alone: None)


@pytest.fixture
def no_tournament_lock(monkeypatch):
    """The control: each flight locks only its own event."""
    monkeypatch.setattr(act, "_lock_tournament", lambda _: None)
