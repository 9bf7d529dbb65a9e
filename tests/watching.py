"""Follows screens as a hub does, to show that what it keeps never differs from a fresh read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import timedelta

from django.db.models import Model, QuerySet
from django.utils import timezone

from tables.api.answers.base import Shape
from tables.live import feeds, fragments, rows
from tables.live.store import Reader, Store
from tournaments.core import live, topics

LONGEST_KEPT = timedelta(minutes=45)


def versions(names):
    """Of these topics: each rises whenever a source of the topic does."""
    store = Store(live.versions)
    return {name: fragments.draw(name, Reader(store, timezone.now())).version for name in names}


def topics_of(event):
    venue, players = event.venue_id, sorted(set(event.entries.values_list("player", flat=True)))
    tables = event.tables.values_list("table", flat=True)
    names = [topics.clock(event.pk), topics.board(venue), *map(topics.table, tables), *map(topics.hand, tables)]
    names += topics.on_every_television(venue)
    names += [topics.ticker(venue), topics.sponsors(venue)]
    if event.is_cash:
        names += [topics.cash_floor(venue), topics.cash_lists(venue)]
        return names + [topics.cash_places(venue, player) for player in players]
    names += [topic(event.pk) for topic in (topics.field, topics.lobby, topics.desk, topics.settle_up)]
    names += [topics.small_clock(event.pk), topics.cues(event.pk), topics.recordings(venue)]
    names += [*topics.terms(event.pk), *topics.whole_floor(event.pk)]
    return names + [topics.player(event.pk, player) for player in players]


def lists_of(event):
    """What only a television that has been set to it follows."""
    if event.is_cash:
        return [topics.cash_board(event.venue_id)]
    names = [topic(event.pk) for topic in (topics.seat_list, topics.prizes, topics.leaders, topics.waitlist)]
    names += [topics.days(event.pk), topics.draw(event.pk), topics.staff_days(event.pk)] if event.tournament_id else []
    return (
        [*names, topics.standings(event.league_id), topics.standings(event.league_id, event.venue_id)]
        if event.league_id
        else names
    )


def feeds_of(event):
    """What overlays follow."""
    return [topics.feed(part, event.pk) for part in (["event"] if event.is_cash else feeds.PARTS)]


def tablet(table_id, now):
    """All that it shows but the clock."""
    return "".join(fragments.render(topic(table_id), now) for topic in (topics.table, topics.hand))


class Watcher:
    """Time alone takes notices down, which browsers do for themselves. So it reads as of one moment for a while."""

    def __init__(self):
        self.now, self.tally = None, Counter()

    def catch_up(self, names, now):
        if self.now is None or abs(now - self.now) > LONGEST_KEPT:
            self.now, self.store, self.shown = now, Store(live.versions), {}
        self.learn()
        return self.draw(names)

    def learn(self):
        self.store.learn(live.versions(list(self.store.versions)))

    def draw(self, names):
        """Draws what a hub would. Returns those topics, each with its fragment from before."""
        before = {name: self.shown.get(name) for name in names}
        stale = {name: last for name, last in before.items() if not (last and self.store.is_current(last.versions))}
        fragments.prepare(list(stale), self.store, self.now)
        for name, last in stale.items():
            self.shown[name] = fragments.draw(name, Reader(self.store, self.now), last)
            assert_plain(self.shown[name].view, name)
        return stale

    def check(self, event, now):
        """Returns the topics that a hub would have sent."""
        names = topics_of(event) + lists_of(event) + feeds_of(event)
        stale = self.catch_up(names, now)
        fresh = Store(lambda sources: dict.fromkeys(sources, 0))
        for name in names:
            true = fragments.draw(name, Reader(fresh, self.now), self.shown[name])
            assert true.html == self.shown[name].html, f"{name} changed unannounced"
            self.tally["drawn" if name in stale else "unchanged"] += 1
        for key, kept in fresh.kept.items():
            if key[0].__module__ != rows.__name__ and (ours := self.store.current(key)):
                assert ours.state == kept.state, f"{key[0].__name__}{key[1:]} changed unannounced"
        return {name for name, last in stale.items() if not last or last.html != self.shown[name].html}


def assert_plain(value, where):
    """Frozen, and with no row in it that could go back to the database."""
    assert not isinstance(value, Model | QuerySet), f"{where} holds a {type(value).__name__}"
    if is_dataclass(value):
        assert value.__dataclass_params__.frozen, f"{where} is not frozen"
        for field in fields(value):
            assert_plain(getattr(value, field.name), f"{where}.{field.name}")
    elif isinstance(value, Shape):
        for name, one in value:
            assert_plain(one, f"{where}.{name}")
    elif isinstance(value, tuple | list | Mapping):
        for one in value.values() if isinstance(value, Mapping) else value:
            assert_plain(one, where)
