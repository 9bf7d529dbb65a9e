import json

import pytest

from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tables.models import Speaker
from tables.televisions.services import pairing
from tests.factories import Night, StaffFactory
from tests.televisions import Screen
from tests.web import Visitor
from tournaments.core import topics
from tournaments.models import Role

pytestmark = pytest.mark.django_db
QUIET = {"on": "on", "volume": 40, "sound": ["break", "level"]}


class Bar(Screen):
    def __init__(self):
        super().__init__(Night(now=None))
        self.floor = Visitor(StaffFactory(venue=self.night.venue, role=Role.FLOOR))

    def set(self, **values):
        return self.floor.tap("television-sound", self.night.venue.code, television=self.pk, **values)

    def told(self, pk=None):
        topic = topics.speaker(self.pk if pk is None else pk)
        return json.loads(fragments.draw(topic, Reader(for_one_use(), self.now)).view.json)

    def listed(self):
        return self.floor.page("televisions", self.night.venue.code).text


@pytest.fixture
def bar():
    return Bar()


def test_a_new_television_has_the_lobbys_defaults_and_its_choices_are_its_own(bar):
    other, defaults = Screen(bar.night, "Door"), bar.told(topics.UNPAIRED)
    assert (len(defaults["sounds"]), defaults["volume"], defaults["speech"]) == (5, 100, True)
    assert bar.set(**QUIET)["ok"]
    assert [bar.told()[name] for name in ("sounds", "volume", "speech")] == [["level", "break"], 40, False]
    assert bar.told(other.pk) | {"reportsTo": None} == defaults
    bar.do(pairing.unpair, bar.pk)
    assert not Speaker.objects.exists()


def test_switching_off_silences_it_and_keeps_its_choices(bar):
    bar.set(**QUIET | {"on": ""})
    assert bar.told()["sounds"] == []
    assert "Sound off" in bar.listed()
    assert 'value="40"' in bar.floor.page("television-sound-sheet", bar.night.venue.code, bar.pk).text


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"sound": []}, "Tick at least one sound"),
        ({"volume": 101}, "volume"),
        ({"sound": ["siren"]}, "must be one of"),
        ({"on": "", "test": 1, "tested": "level"}, "Switch the sound on"),
        ({"seen": "older"}, "Somebody else has just changed the sound on Bar"),
    ],
)
def test_a_refused_choice_changes_nothing(bar, values, words):
    assert words in bar.set(**QUIET | values)["message"]
    assert not Speaker.objects.exists()


def test_each_test_is_a_new_cue_and_the_sheet_stays_open(bar):
    assert "is playing the test" in bar.set(**QUIET, test=1, tested="move")["sheet"]
    first = bar.told()["test"]
    bar.set(**QUIET, test=1, tested="move")
    assert first["sound"] == "move"
    assert bar.told()["test"]["key"] != first["key"]


def test_staff_see_that_a_television_needs_its_tap_until_it_has_had_it(bar):
    bar.browser().do("television-sound-report", bar.pk, needs_tap="true", lacks_voice="true")
    assert "Needs a tap" in bar.listed()
    answer = bar.set(**QUIET, test=1, tested="level")
    assert "until it has had its tap" in answer["message"]
    assert "no English voice" in answer["sheet"]
    bar.browser().do("television-sound-report", bar.pk, needs_tap="false")
    assert "Needs a tap" not in bar.listed()
