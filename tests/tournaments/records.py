"""What the tests of merging and erasing share."""

from contextlib import contextmanager
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.utils import timezone

from tables.desk.services import desk
from tables.history.services import undo
from tables.live import fragments
from tests import watching
from tests.factories import CHECKED, Night
from tests.web import Visitor
from tournaments.core import topics
from tournaments.events.services import clock
from tournaments.models import Action, Alias, ErasedName, Player


def started(*names, **terms):
    """A free event, unless `terms` price it. Returns it and the entries."""
    night = Night(**{"now": None, "entry_levels": 0, "buy_in": 0, "fee": 0} | terms)
    entries = [night.add(name) for name in names]
    night.draw()
    night.do(clock.start)
    return night, *entries


def entering(player_id):
    return lambda change: desk.walk_in(change, Player.objects.get(pk=player_id), paid=True, word=CHECKED)


def reopening(night):
    return lambda change: undo.undo(change, night.logged(Action.FINISHED)[-1].pk)


def erase(night, entry, **values):
    return Visitor(night.director).tap("erase-player", night.venue.code, entry.player_id, **values)


def merge(night, keep, duplicate, **values):
    values = {"duplicate": duplicate.player_id, "sure": 1} | values
    return Visitor(night.director).tap("merge-player", night.venue.code, keep.player_id, **values)


def everything_stored():
    return repr([list(model.objects.values()) for model in apps.get_models()]).lower()


@contextmanager
def screens_follow(night, *players):
    """Checks that each screen which changes is told to. Yields a set that gets the kinds that did change."""
    event, venue, now = night.event, night.venue.pk, timezone.now()
    tables = event.tables.values_list("table", flat=True)
    names = [topics.board(venue), *map(topics.table, tables), *map(topics.hand, tables)]
    if event.is_cash:
        names += [topics.cash_floor(venue), topics.cash_lists(venue), *(topics.cash_places(venue, p) for p in players)]
    else:
        names += [topic(event.pk) for topic in (topics.clock, topics.lobby, topics.desk, topics.floor, topics.room)]
        names += [topics.player(event.pk, player) for player in players]
    shown, versions, changed = {name: fragments.render(name, now) for name in names}, watching.versions(names), set()
    yield changed
    for name, version in watching.versions(names).items():
        if fragments.render(name, now) != shown[name]:
            assert version > versions[name], f"{name} changed unannounced"
            changed.add(name.partition(":")[0])


def upgrade_merges():
    """Forgets the names that release 0.1.0 did not keep, and then does what an upgrade does."""
    Alias.objects.all().delete()
    ErasedName.objects.all().delete()
    import_module("tournaments.migrations.0002_corrections").remember_merged_names(apps, connection.schema_editor())
