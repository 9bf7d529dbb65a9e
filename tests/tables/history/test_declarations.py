from collections import Counter

import pytest

from tables.history.selectors import log
from tables.history.services import undo
from tests.factories import Night
from tournaments.models import Action


def test_every_action_has_exactly_one_declaration():
    assert Counter(declared.action for declared in log.DECLARED) == Counter(Action)


@pytest.mark.django_db
def test_any_number_of_lines_takes_three_queries(django_assert_num_queries):
    night = Night.at_tables({1: 9})
    for entry in night.seated()[:4]:
        busted = night.bust(entry)
        night.do(lambda change, busted=busted: undo.undo(change, busted.logged.pk))
    newest = log.newest_first(night.event)
    for count in (1, 40):
        with django_assert_num_queries(3):
            lines = log.lines(newest[:count])
        assert lines[0].words == "Undone: Player 4 busted at table 1"
    assert len(lines) > 8


@pytest.mark.django_db
def test_a_line_is_a_value_that_differs_once_its_entry_is_undone():
    night = Night.at_tables({1: 3})
    busted = night.bust(night.at(1, 1)).logged

    def read():
        [line] = log.lines(log.newest_first(night.event).filter(pk=busted.pk))
        return line

    before = read()
    assert {before} == {read()}
    night.do(lambda change: undo.undo(change, busted.pk))
    assert (before.logged.undone, before.undoable) == (False, True)
    assert (read().logged.undone, read().undoable) == (True, False)
