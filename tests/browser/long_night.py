"""A night on which every hour brings the same changes, each time with new words, pictures, files and events."""

from django.db import transaction

from rules_engine.structure.blinds import Break, Level, Structure
from tables.floor.services import ending
from tables.messages import services as messages
from tables.models import Sound, Sponsor, TickerMessage
from tables.sounds.checking import Checked
from tables.sounds.services import files, speakers
from tests.browser.backstage import Scene
from tests.factories import Night
from tests.leagues.club import league_around
from tests.looks.samples import plain, stored
from tests.looks.themes import THEMES, set_look
from tests.recordings import wav
from tests.televisions import Screen, slide
from tournaments.events.services import clock
from tournaments.models import Action

STAGE_MINUTES = 15
AN_HOUR = (*[Level(small_blind=100, big_blind=200, minutes=STAGE_MINUTES)] * 3, Break(minutes=STAGE_MINUTES))
STEPS_AN_HOUR = 2 * len(AN_HOUR)  # each stage's last minute, and the next one's start


class LongNight(Scene):
    @transaction.atomic
    def begin(self, hours):
        """Returns the television's token."""
        self.night = night = Night.at_tables({1: 8, 2: 8, 3: 8}, start=False, now=None)
        night.do(lambda change: clock.edit_structure(change, Structure(stages=AN_HOUR * hours + AN_HOUR[:1])))
        night.do(clock.start)
        self.league, self.screen, self.side = league_around(night), Screen(night), None
        self._new_side_event(0)
        self._usual_rotation(0)
        return self.screen.token

    def step(self, number):
        """It ends with an announcement of its number."""
        hour, place = divmod(number, STEPS_AN_HOUR)
        changes = (
            self._redecorate,
            lambda hour: self.move((1, 1), (2, 9)),
            self._other_rotation,
            lambda hour: self.bust(3, 1),
            lambda hour: self.undo(Action.BUSTED),
            self._usual_rotation,
            lambda hour: self.move((2, 9), (1, 1)),
            lambda hour: self.screen.do(speakers.test, self.screen.pk, Sound.BUBBLE),
        )
        changes[place](hour)
        self.announce(f"Sample announcement {number:03}")

    def _redecorate(self, hour):
        venue, picture, do = self.night.venue, plain((hour * 20, 90, 120), (600, 400)), self.screen.do
        set_look(venue, list(THEMES)[hour % len(THEMES)], logo=picture, background=picture)
        do(files.use, Sound.MOVE, Checked(wav(1 + hour / 100), "audio/wav", 1))
        for model, remove in ((TickerMessage, messages.remove_message), (Sponsor, messages.remove_sponsor)):
            for pk in model.objects.values_list("pk", flat=True):
                do(remove, pk)
        for one in "AB":
            do(messages.add_message, f"Sample message {one} for hour {hour:02}, which is long enough to scroll", None)
            do(messages.add_sponsor, f"Sample sponsor {one} {hour:02}", stored(venue, picture, "sponsor"))

    def _new_side_event(self, hour):
        if self.side:
            self.side.do(ending.cancel_event, reason="Sample")
        self.side = Night.playing(2, venue=self.night.venue, now=None, name=f"Sample side event {hour:02}")

    def _other_rotation(self, hour):
        self._new_side_event(hour)
        views = [slide(view, self.side, seconds=5) for view in ("clock", "seat_list")]
        self.screen.show(*views, slide("board", seconds=5), slide("clock", self.night, seconds=5))

    def _usual_rotation(self, hour):
        views = [slide(view, self.night, seconds=5) for view in ("clock", "seat_list", "prizes")]
        self.screen.show(*views, slide("clocks", self.night, self.side, seconds=5), slide("standings", self.league))
