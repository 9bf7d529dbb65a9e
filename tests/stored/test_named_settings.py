"""Release 0.1.0 knew a halt, and the announcement that devices go away, by their sentences."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from tables.live import fragments
from tests.factories import Night
from tournaments.core import topics
from tournaments.events.services import formats
from tournaments.models import Action

pytestmark = pytest.mark.django_db
migration = import_module("tables.migrations.0003_names_for_sentences")


def migrate():
    migration.name_settings(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("name", migration.HALTS)
def test_a_halted_table_goes_on_citing_its_rule(name):
    rules = {"seating.halt_at": 3, "seating.halt_gap": 3}
    night = Night.at_tables({1: 6, 2: 6}, rules=rules)
    sentence = night.event.rulebook.seating.cite(name)
    night.event.tables.filter(number=1).update(halted=sentence)
    migrate()
    assert (night.table(1).halted, night.table(2).halted) == (name, "")
    assert "Halted" in fragments.render(topics.table(night.table(1).table_id), timezone.now())


def test_only_the_softwares_own_announcement_is_taken_for_the_one_about_devices():
    night = Night.playing(3)
    night.do(lambda change: formats.announce(change, "From the floor."))
    night.do(lambda change: formats.announce(change.by_itself(), "Phones away."))
    migrate()
    announced = night.event.log.filter(action=Action.ANNOUNCED).order_by("pk")
    assert [one.data.get("setting") or None for one in announced] == [None, "devices_away"]
