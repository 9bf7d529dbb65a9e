"""Which screens a change reaches, and what the change and their redrawing ask of the database."""

from collections import Counter
from contextlib import contextmanager
from functools import partial

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from rules_engine.hands.actions import Fold
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tests.dealer import Dealer
from tests.factories import Night
from tests.publicity.house import choose
from tests.watching import Watcher, topics_of
from tournaments.events.services import clock, formats
from tournaments.publicity.selectors import Choices, Names

pytestmark = pytest.mark.django_db
LOCKS = int(connection.vendor == "postgresql")  # where a change first takes the organisation's lock


@contextmanager
def counting():
    """The queries that are made, and the rows that they give."""
    cost = Counter()

    def count_query(execute, sql, *others):
        cost["queries"] += "SAVEPOINT" not in sql
        return execute(sql, *others)

    def counted(name):
        def fetch(wrapper, *args):
            found = getattr(wrapper.cursor, name)(*args)
            cost["rows"] += int(found is not None) if name == "fetchone" else len(found)
            return found

        return fetch

    with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(count_query):
        for name in ("fetchone", "fetchmany", "fetchall"):
            patch.setattr(CursorWrapper, name, counted(name), raising=False)
        yield cost


class Watched:
    """A night with every screen open."""

    def __init__(self, night):
        self.night, self.watcher, self.names = night, Watcher(), topics_of(night.event)
        self.watcher.catch_up(self.names, night.now)

    def after(self, change):
        """Makes the change, and returns the kinds of topic that were drawn again, with how many of each."""
        with counting() as self.writing:
            change()
        self.watcher.learn()
        with counting() as self.drawing:
            stale = self.watcher.draw(self.names)
        return Counter(name.partition(":")[0] for name in stale)


@pytest.fixture
def watched():
    night = Night.at_tables({1: 6, 2: 6, 3: 6})
    Dealer(night).track().deal()
    return Watched(night)


@pytest.mark.parametrize("what", ["pause", "announcement", "level"])
def test_what_every_screen_shares_redraws_no_tablet_and_no_phone(watched, what):
    night = watched.night
    drawn = watched.after(
        {
            "pause": lambda: night.do(clock.pause),
            "announcement": lambda: night.do(lambda change: formats.announce(change, "Dinner is served.")),
            "level": lambda: night.catch_up(seconds=night.event.stage.minutes * 60),
        }[what]
    )
    assert drawn["clock"] == 1
    assert drawn.keys().isdisjoint({"table", "hand", "player"})


def test_a_bet_redraws_its_hand_alone(watched):
    dealer = Dealer(watched.night)
    assert watched.after(lambda: dealer.enter(Fold(dealer.hand.played().to_act))) == {"hand": 1}


def test_a_timer_that_runs_out_reaches_the_floor_although_the_tap_that_found_it_due_was_refused():
    night = Night.at_tables({1: 6}, rules={"floor.absent_minutes": 5})
    night.do(night.tap(1, seats_mode.set_presence, night.at(1, 1).pk, here=False))
    watched = Watched(night)
    night.wait(minutes=6)
    assert watched.after(lambda: night.refused(clock.start))["floor"] == 1


def bust_costs(tables):
    night = Night.at_tables(dict.fromkeys(range(1, tables + 1), 9), capacity=54)
    watched, out = Watched(night), night.at(1, 1)
    drawn = watched.after(lambda: night.bust(out))
    assert (drawn["table"], drawn["player"]) == (1, 1)
    return watched.writing, watched.drawing


def test_a_bust_stays_within_its_budget(monkeypatch):
    monkeypatch.setattr("tables.floor.screens.roster.MOST_NAMES", 1)  # both stand for large fields
    (writing, drawing), (writing_more, drawing_more) = bust_costs(2), bust_costs(6)
    assert (writing_more["queries"], drawing_more["queries"]) == (writing["queries"], drawing["queries"])
    assert writing["queries"] <= 30 + LOCKS and drawing["queries"] <= 41
    # The writer reads each seat once, and so do all the screens between them, with each entry once more.
    assert writing["rows"] <= 43 + 2 * LOCKS and writing_more["rows"] - writing["rows"] <= 36
    assert drawing["rows"] <= 86 and drawing_more["rows"] - drawing["rows"] <= 2 * 36 + 4


def test_shortened_names_add_nothing_to_a_bust_and_a_late_entry_redraws_no_other_phone():
    costs = []
    for choices in (Choices(), Choices(Names.INITIALS)):
        night = Night.at_tables({1: 6, 2: 6})
        choose(night, choices)
        watched = Watched(night)
        assert "player" not in watched.after(night.add)
        watched.watcher.check(night.event, night.now)
        costs.append((watched.after(partial(night.bust, night.at(1, 1))), watched.drawing))
    assert costs[0] == costs[1]


def sign_up_costs(before):
    night = Night(capacity=4)
    night.add_crowd(before)
    watched = Watched(night)
    drawn = watched.after(lambda: night.do(lambda change: desk.sign_up(change, "token", "Ann"), staff=None))
    assert drawn.keys().isdisjoint({"table", "player"})
    return watched.writing, watched.drawing


def test_a_sign_up_stays_within_its_budget(monkeypatch):
    monkeypatch.setattr("tables.floor.screens.roster.MOST_NAMES", 1)  # both stand for large fields
    (writing, drawing), (writing_more, drawing_more) = sign_up_costs(8), sign_up_costs(44)
    assert writing == writing_more
    assert writing["queries"] <= 22 + LOCKS and writing["rows"] <= 10 + 5 * LOCKS
    assert drawing_more["queries"] == drawing["queries"] <= 16
    assert drawing["rows"] <= 44 and drawing_more["rows"] - drawing["rows"] <= 43
