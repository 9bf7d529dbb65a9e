import pytest
from django.utils import timezone

from tables.messages.selectors import MOST_SPONSORS
from tests.factories import Night
from tests.looks.samples import plain, upload
from tests.publicity.house import live
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import topics
from tournaments.models import Picture

pytestmark = pytest.mark.django_db


def test_sponsors_take_a_place_in_the_break_and_leave_nothing_behind():
    night, watcher = Night.playing(2, now=None), Watcher()
    code, director, lobby = night.venue.code, Visitor(night.director), topics.lobby(night.event_id)
    topic, before = topics.sponsors(night.venue.pk), live(lobby)
    watcher.check(night.event, timezone.now())
    for name in ("Sample Ales", "Sample <i>Taxis</i>", "Sample Ales"):
        director.do("add-sponsor", code, name=name, picture=upload(plain()))
    assert watcher.check(night.event, timezone.now()) == {lobby, topics.small_clock(night.event_id), topic}
    assert f'data-topic="{topic}"' in live(lobby)
    ales, taxis = director.page("messages", code).context["sponsors"]
    assert Visitor().get(ales.sponsor.address).status_code == 200
    director.do("place-sponsor", code, row=taxis.sponsor.pk, above=taxis.moves.up)
    assert live(topic).index("&lt;i&gt;Taxis") < live(topic).index("Ales")
    asked = Visitor(night.director, can_confirm=True)
    assert "upload it again" in asked.refused("remove-sponsor", code, row=ales.sponsor.pk)
    for row in (ales, taxis, taxis):
        director.do("remove-sponsor", code, row=row.sponsor.pk)
    watcher.check(night.event, timezone.now())
    assert (live(lobby), live(topic), Picture.objects.count()) == (before, "", 0)


def test_a_bad_upload_or_one_too_many_is_refused_in_words_and_stores_nothing():
    night = Night(now=None)
    code, director = night.venue.code, Visitor(night.director)
    assert director.refused("add-sponsor", code, name="Sample Ales") == "Choose a picture first."
    assert director.refused("add-sponsor", code, name=" ", picture=upload(plain())) == "Enter a name."
    assert "SVG" in director.refused("add-sponsor", code, name="Sample", picture=upload(b"<svg onload='x()'/>"))
    for number in range(MOST_SPONSORS):
        director.do("add-sponsor", code, name=f"Sample {number}", picture=upload(plain()))
    assert "Remove one first" in director.refused("add-sponsor", code, name="Sample", picture=upload(plain()))
    assert Picture.objects.count() == MOST_SPONSORS
