"""A screen can only follow a change that raised its topic's version."""

import pytest

from tables.live import fragments
from tests.tables.random_night import RandomNight
from tournaments.core import live, topics

pytestmark = pytest.mark.django_db


class WatchedNight(RandomNight):
    shown = None

    def check(self):
        super().check()
        event = self.view.event
        names = [topic(event.pk) for topic in (topics.clock, topics.field, topics.lobby, topics.desk)]
        names += topics.whole_floor(event.pk)
        names += [topics.board(event.venue_id), *(topics.table(row.table_id) for row in self.view.rows.values())]
        names += {topics.player(event.pk, player) for player in event.entries.values_list("player", flat=True)}
        versions, before = live.versions(names), self.shown or {}
        self.shown = {name: (versions[name], self.night.now, fragments.render(name, self.night.now)) for name in names}
        for name, (version, now, html) in self.shown.items():
            # Time alone takes notices down, which browsers do for themselves.
            if name in before and before[name][:2] == (version, now):
                assert html == before[name][2], f"{name} changed unannounced"
                self.tally["unchanged", True] += 1


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 6))])
def test_no_fragment_changes_without_a_new_version(seed):
    night = WatchedNight(seed)
    night.play(40)
    night.play_out()
    assert night.tally["unchanged", True]
