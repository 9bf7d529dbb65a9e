"""A house whose players' names, stacks and shares can be told from anything else on a page."""

from django.utils import timezone
from django.utils.html import strip_tags

from rules_engine.leagues.league import LeagueTerms
from tables.cage.services import prize_deals
from tables.desk.services import desk
from tables.floor.services import busts, ending, stacks
from tables.live import fragments
from tests.factories import Night, VenueFactory
from tests.leagues.club import new_league
from tests.web import Visitor
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.change import change_venue
from tournaments.events.services import clock, schedule
from tournaments.models import Venue
from tournaments.publicity import services
from tournaments.publicity.selectors import Choices, Names
from tournaments.tokens import fingerprint, new_token

STRICTEST = Choices(Names.INITIALS, stacks=False, shares=False)
AT_THE_DESK = ("Abelard Quinnell", "Corwin Drayforth", "Esmerine Faldergast")
ON_PHONES = ("Adalind Quillfeather", "Bramwell Rushlight")
STACKS = (21_325, 12_475, 6_200)
SHARES = (213_00, 157_00, 109_00)
LEFT_TO_PLAY = 21_00


def choose(night, choices, venue=None):
    assert change_venue(night.ask(), (venue or night.venue).pk, lambda change: services.choose(change, choices)).ok


def words(response):
    return " ".join(strip_tags(response.content.decode()).split())


def live(topic):
    return fragments.render(topic, timezone.now())


class House:
    """A league night with tabs and reports, for five. The first to sign up from a phone is in the deal."""

    def __init__(self, choices=STRICTEST):
        self.venue = VenueFactory(public_history=Venue.Published.MONEY)
        terms = LeagueTerms.model_validate({"formula": {"kind": "expression", "expression": "n - f + min(prize, 1)"}})
        self.league = new_league(self.venue, terms, timezone.now().year)
        rules = {"floor.player_reports": True, "money.tabs": True}
        self.night = night = Night(
            venue=self.venue, now=None, rules=rules, league=self.league, buy_in=100_00, fee=0, starting_stack=8_000
        )
        choose(night, choices)
        self.phones = {name: self._sign_up(name) for name in ON_PHONES}
        for name in AT_THE_DESK:
            night.add(name)

    def entry(self, name):
        return self.night.event.entries.get(player__name=name)

    def _sign_up(self, name):
        phone = Visitor()
        phone.cookies.load({PHONE_COOKIE: new_token()})
        phone.do("register", self.night.code, name=name, declared="1")
        self.night.do(self.night.on(self.entry(name), desk.admit, paid=False))
        return phone

    def start(self):
        self.night.draw()
        self.night.do(clock.start)

    def play(self):
        """Two go out, and the rest are counted."""
        night, hunter = self.night, self.entry(AT_THE_DESK[0])
        for name in (AT_THE_DESK[2], ON_PHONES[1]):
            night.do(night.tap(1, busts.bust, {self.entry(name).pk: None}, by=[hunter.pk]))
        self.left = [self.entry(name).pk for name in (*AT_THE_DESK[:2], ON_PHONES[0])]
        night.do(night.tap(1, stacks.count, dict(zip(self.left, STACKS, strict=True))))

    def deal(self):
        agreed = dict(zip(self.left, SHARES, strict=True))
        terms = prize_deals.Terms(
            prize_deals.Method.AGREED, dict(zip(self.left, STACKS, strict=True)), agreed, LEFT_TO_PLAY
        )
        self.night.do(lambda change: schedule.override_entry(change, is_open=False))
        self.night.do(
            lambda change: prize_deals.make(change, terms, fingerprint(prize_deals.work_out(change.event, terms)))
        )

    def finish(self):
        for name in (ON_PHONES[0], AT_THE_DESK[1]):
            self.night.bust(self.entry(name))
        if self.night.event.is_running:
            self.night.do(ending.finish)
