"""The director chooses the panels beside the clock."""

import pytest

from tables.displays.screens import panels_page
from tables.displays.selectors import panels
from tables.models import Panel, SidePanels
from tests.factories import Night
from tests.lobbies import words
from tests.watching import versions
from tests.web import Visitor
from tournaments.core import topics
from tournaments.models import Action, LogEntry

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.at_tables({1: 3})


def place(night, **values):
    return Visitor(night.director).do("place-panel", night.venue.code, **values)


def test_a_choice_reaches_the_lobby_and_a_second_try_changes_nothing(night):
    before = versions([topics.lobby(night.event_id)])
    for _ in range(2):
        place(night, panel="chips_in_play", side="left", above="players")
    place(night, panel="average", side="off")
    assert "Chips in play 30,000 Players 3 / 3 Next break" in words(night)
    assert versions([topics.lobby(night.event_id)]) != before
    assert LogEntry.objects.filter(action=Action.PANELS_CHANGED).count() == 2


def test_going_back_to_the_usual_leaves_no_row(night):
    place(night, panel="players", side="right")
    before = versions([topics.lobby(night.event_id)])
    Visitor(night.director).do("reset-panels", night.venue.code)
    assert not SidePanels.objects.exists()
    assert versions([topics.lobby(night.event_id)]) != before


def test_a_panel_goes_last_if_its_neighbour_has_gone(night):
    place(night, panel="players", side="right", above="time_of_day")
    assert panels.of_venue(night.venue.pk).right[-1] == Panel.PLAYERS


def test_an_unknown_panel_is_refused_by_name(night):
    refusal = Visitor(night.director).refused("place-panel", night.venue.code, panel="weather", side="left")
    assert refusal.startswith("The panel must be one of: players, ")


def test_each_arrow_swaps_a_panel_with_its_neighbour():
    left = panels.USUAL.left
    for at, row in enumerate(panels_page.page(panels.USUAL)["columns"][0].rows):
        for step, placing in ((-1, row.up), (1, row.down)):
            assert (placing is not None) == (0 <= at + step < len(left))
            if placing:
                moved = panels.USUAL.placing(row.panel, placing.side, placing.above).left
                assert (moved[at], moved[at + step]) == (left[at + step], left[at])


def test_every_panel_can_be_shown(night):
    SidePanels.objects.create(venue=night.venue, left=list(Panel), right=[])
    assert "Next levels" in words(night)
    assert "Nothing. Add a panel" in Visitor(night.director).page("panels", night.venue.code).text
