import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tables.messages import services
from tables.messages.selectors import MAX_TEXT, MOST_MESSAGES
from tables.models import TickerMessage
from tests.factories import Night, StaffFactory, VenueFactory
from tests.televisions import Screen
from tests.watching import Watcher, versions
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.change import change_venue
from tournaments.models import Role

pytestmark = pytest.mark.django_db


class Floor:
    def __init__(self):
        self.night = Night(now=None)
        self.venue = self.night.venue
        self.phone = Visitor(StaffFactory(venue=self.venue, role=Role.FLOOR))

    def add(self, *texts, **more):
        for text in texts:
            self.phone.do("add-message", self.venue.code, text=text, **more)

    def refused(self, text, **more):
        return self.phone.refused("add-message", self.venue.code, text=text, **more)

    def shown(self):
        first_run = fragments.render(topics.ticker(self.venue.pk), timezone.now()).partition("</p>")[0]
        return re.findall("<bdi>(.*?)</bdi>", first_run)


def test_a_message_is_text_on_every_television_and_there_is_no_strip_without_one():
    floor = Floor()
    screen = Screen(floor.night)

    def pages():
        released = [Visitor().page("lobby", floor.night.code), Visitor().page("board", floor.venue.code)]
        return [page.text for page in (*released, screen.browser().get("/tv/", follow=True))]

    assert not any('id="ticker"' in page for page in pages())
    floor.add("  <b>Pie</b>\n& peas\u200b ")
    assert all("&lt;b&gt;Pie&lt;/b&gt; &amp; peas<" in page for page in pages())
    assert "Sponsors" not in floor.phone.page("messages", floor.venue.code).text


def test_messages_are_ordered_and_removed_and_a_second_try_changes_nothing():
    floor, watcher = Floor(), Watcher()
    floor.add("One", "Two", "Three", "One")
    one, _, three = floor.phone.page("messages", floor.venue.code).context["ticker"]
    assert (one.moves.up, three.moves.down) == (None, None)
    steps = (
        ("place-message", one, one.moves.down, ["Two", "One", "Three"]),
        ("place-message", three, one.message.pk, ["Two", "Three", "One"]),
        ("remove-message", one, "", ["Two", "Three"]),
    )
    for route, row, above, after in steps:
        watcher.check(floor.night.event, timezone.now())
        for _ in range(2):
            floor.phone.do(route, floor.venue.code, row=row.message.pk, above=above)
            assert floor.shown() == after
        assert watcher.check(floor.night.event, timezone.now()) == {topics.ticker(floor.venue.pk)}
    assert "just removed" in floor.phone.refused("place-message", floor.venue.code, row=one.message.pk)
    other = Floor()
    other.phone.do("remove-message", other.venue.code, row=three.message.pk)
    assert floor.shown() == ["Two", "Three"]


def test_what_cannot_be_shown_is_refused_in_words():
    floor = Floor()
    assert floor.refused(" \u200b") == "Type the message."
    assert f"at most {MAX_TEXT} characters" in floor.refused("x" * (MAX_TEXT + 1))
    assert "last day" in floor.refused("Pie", ends="day")
    assert "already passed" in floor.refused("Pie", ends="day", last_day="2020-01-01")
    floor.add(*map(str, range(MOST_MESSAGES)), ends="tonight")
    assert "Remove one first" in floor.refused("Pie")
    TickerMessage.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    floor.add("Pie")
    assert floor.shown() == ["Pie"]


@pytest.mark.parametrize(
    ("typed_at", "last_day", "ends"),
    [
        ("2027-01-08 20:00", None, "2027-01-09 06:00"),
        ("2027-01-09 01:30", None, "2027-01-09 06:00"),
        ("2027-01-08 20:00", date(2027, 3, 27), "2027-03-28 05:00"),  # the clocks go forward that night
    ],
)
def test_a_message_ends_by_itself_in_the_morning_after_its_last_night(typed_at, last_day, ends):
    typed_at, ends = (datetime.fromisoformat(one).replace(tzinfo=UTC) for one in (typed_at, ends))
    night = Night(venue=VenueFactory(time_zone="Europe/London"), now=typed_at)
    change_venue(night.ask(), night.venue.pk, lambda c: services.add_message(c, "Pie", last_day or services.tonight(c)))
    before, after = (
        fragments.draw(topics.ticker(night.venue.pk), Reader(for_one_use(), at)) for at in (typed_at, ends)
    )
    assert "Pie" in before.html
    assert (before.until, after.html) == (ends, "")


def test_an_erased_player_leaves_the_ticker_at_once():
    floor = Floor()
    entry = floor.night.add("Ada Quill", paid=False)
    floor.night.cancel(entry)
    floor.add("Happy birthday, Ada Quill!")
    before = versions([topics.ticker(floor.venue.pk)])
    Visitor(floor.night.director).do("erase-player", floor.venue.code, entry.player_id)
    assert "Quill" not in floor.shown()[0]
    assert versions([topics.ticker(floor.venue.pk)]) != before
