import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tables.models import SoundFile
from tests import watching
from tests.factories import EVENING, StaffFactory
from tests.recordings import mp3, wav
from tests.web import Visitor
from tournaments.core import topics
from tournaments.models import LogEntry

pytestmark = pytest.mark.django_db
AIFF = b"FORM\0\0\0\x1eAIFFCOMM\0\0\0\x12\0\1\0\0\x1f\x40\0\x10\x40\x0b\xfa\0\0\0\0\0\0\0"


class House:
    def __init__(self):
        director = StaffFactory()
        self.venue, self.director = director.venue, Visitor(director)
        self.topic = topics.recordings(self.venue.pk)

    def send(self, content, sound="level", name="gong.mp3"):
        file = {} if content is None else {"file": SimpleUploadedFile(name, content, "text/html")}
        address = reverse("sound-add", args=[self.venue.code])
        return self.director.post(address, {"sound": sound, **file}, HTTP_ACCEPT="application/json").json()

    @property
    def addresses(self):
        return json.loads(fragments.draw(self.topic, Reader(for_one_use(), EVENING)).view.json)


@pytest.fixture
def house():
    return House()


@pytest.mark.parametrize(("content", "kind"), [(wav(15), "audio/wav"), (mp3(2), "audio/mpeg")], ids=["wav", "mp3"])
def test_a_file_is_served_as_what_it_is_whatever_it_was_called(house, content, kind):
    assert house.send(content, name="<b>.html")["ok"]
    served = Visitor().get(house.addresses["level"])
    assert (served.content, served["Content-Type"], served["X-Content-Type-Options"]) == (content, kind, "nosniff")
    assert served["Content-Disposition"].startswith("attachment")


def test_replacing_and_removing_reach_the_televisions_and_a_second_try_does_nothing(house):
    house.send(wav(1))
    first, versions = house.addresses["level"], [watching.versions([house.topic])[house.topic]]
    for _ in range(2):
        assert house.send(wav(2))["ok"]
    versions.append(watching.versions([house.topic])[house.topic])
    assert house.addresses["level"] != first
    assert Visitor().get(first).status_code == 404
    assert "Your own, 2 s" in house.director.page("sounds", house.venue.code).text
    assert "Somebody else" in house.director.refused("sound-remove", house.venue.code, sound="level", seen="older")
    for _ in range(2):
        house.director.do("sound-remove", house.venue.code, sound="level")
    assert house.addresses == {}
    assert versions[0] < versions[1] < watching.versions([house.topic])[house.topic]
    actions = LogEntry.objects.filter(venue=house.venue).order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["sound_added", "sound_added", "sound_removed"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "Choose a sound file"),
        (b"", "is empty"),
        (b"<script>alert(1)</script>", "is not a sound"),
        (b"ID3\3\0\0\0\0\0\0<script>alert(1)</script>", "has no sound in it"),
        (wav(0), "has no sound in it"),
        (wav(1)[:20], "damaged"),
        (wav(15.1), "lasts 15.1 seconds. The longest allowed is 15."),
        (wav(1).ljust(5_000_001), "at most 5 MB"),
        (AIFF, "cannot play that kind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_words_and_the_old_one_stays(house, content, words):
    house.send(wav(1))
    answer = house.send(content)
    assert not answer["ok"]
    assert words in answer["message"]
    assert SoundFile.objects.get().seconds == 1
