"""Players report their own busts and ask for chips, and the floor approves."""

import pytest
from django.utils import timezone

from rules_engine.leagues.league import LeagueTerms
from rules_engine.leagues.points import Formula
from rules_engine.rules.offers import Offer, Offers
from tables.cage.services import purchases
from tables.desk.services import desk
from tables.floor.services import busts, comebacks, ending
from tables.live import fragments
from tables.models import PlayerReport
from tables.reports.services import answering, asking
from tables.seating.services import halts
from tests import watching
from tests.dealer import Dealer
from tests.factories import Night
from tests.floor_screen import floor_screen
from tests.leagues.club import new_league
from tests.tablet import Tablet
from tests.web import Visitor
from tournaments.bounties.services import terms as bounty_terms
from tournaments.core import topics
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.change import change_venue
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Event, Payment
from tournaments.players.services import players, records
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db
BUST, REBUY, ADD_ON, REENTRY = PlayerReport.Kind
OFFERS = Offers(rebuy=Offer(chips=5_000, pool=20, limit=2), add_on=Offer(chips=8_000, pool=10))


class Game:
    """One table, at which each player has a phone."""

    def __init__(self, size=4, *, rules=None, **terms):
        rules = {"floor.player_reports": True, **(rules or {})}
        self.night = Night.at_tables({1: size}, rules=rules, offers_data=OFFERS.model_dump(mode="json"), **terms)
        self.entries, self.tokens = self.night.seated(), {}
        for entry in self.entries:
            self.tokens[entry] = new_token()
            players.recognise(entry.player, self.tokens[entry])

    def asking(self, entry, kind, **more):
        return lambda change: asking.ask(change, self.tokens[entry], entry.pk, kind, **more)

    def ask(self, entry, kind, **more):
        self.night.wait(seconds=20)
        self.night.do(self.asking(entry, kind, **more), staff=None)
        self.night.wait(seconds=20)
        return PlayerReport.objects.latest("pk")

    def approve(self, report, **ask):
        return self.night.do(approving(report), **{"sure": False, "can_confirm": True, **ask})

    def phone(self, entry):
        return fragments.render(topics.player(self.night.event_id, entry.player_id), self.night.now or timezone.now())

    def asked(self):
        return [one.title for one in floor_screen(self.night).players.reports]


def approving(report, **more):
    return lambda change: answering.approve(change, report.pk, **more)


def status(report):
    report.refresh_from_db()
    return report.status


def rebuys():
    return Payment.objects.filter(kind="rebuy", reverses=None, reversal=None).count()


def test_a_bust_waits_for_approval_and_every_screen_follows():
    game, watcher = Game(bounty=500), watching.Watcher()
    night, (ann, bo, *_) = game.night, game.entries
    watcher.check(night.event, night.now)
    report = game.ask(ann, BUST, by=bo.pk)
    watcher.check(night.event, night.now)
    assert (night.places(), game.asked(), floor_screen(night).players.claims) == ({}, ["Player 1 is out"], ())
    assert "waiting for approval" in game.phone(ann)
    assert "Reported by phone: is seat 1" in watching.tablet(night.table(1).table_id, night.now)
    approved = game.approve(report)
    watcher.check(night.event, night.now)
    assert approved.message == "Player 1 is out. Bounty to Player 2."
    assert (night.places(), game.asked()) == ({"Player 1": 4}, [])
    assert "Your bust was approved" in game.phone(ann)
    night.refuses(approving(report), "has been recorded already")
    assert night.undo(approved).ok
    watcher.check(night.event, night.now)
    assert (night.places(), game.asked()) == ({}, [])
    assert "has undone your bust" in game.phone(ann)


def test_a_report_can_be_declined_withdrawn_or_denied_by_the_table():
    game = Game()
    night, (ann, bo, cy, _) = game.night, game.entries
    first, second, third = (game.ask(entry, BUST) for entry in (ann, bo, cy))
    night.do(lambda change: answering.decline(change, first.pk))
    night.refuses(lambda change: asking.withdraw(change, game.tokens[ann], second.pk), "not yours")
    night.do(lambda change: asking.withdraw(change, game.tokens[bo], second.pk))
    night.do(night.on(cy, busts.claim, claimed=False))
    assert list(map(status, (first, second, third))) == ["declined", "withdrawn", "declined"]
    assert "was declined" in game.phone(ann)
    assert (night.places(), floor_screen(night).players.claims) == ({}, ())
    night.refuses(approving(second), "was withdrawn")


def test_places_follow_the_reports_however_they_are_recorded():
    game = Game(6)
    night, entries = game.night, game.entries
    first, _, third = (game.ask(entry, BUST) for entry in entries[:3])
    night.bust(entries[3])
    game.approve(third)
    game.approve(first)
    night.bust(entries[1])
    assert night.places() == {"Player 1": 6, "Player 2": 5, "Player 3": 4, "Player 4": 3}
    assert game.asked() == []


def test_a_knockout_is_credited_to_somebody_who_has_gone_out_since():
    game = Game(bounty=500)
    ann, bo, *_ = game.entries
    first, second = game.ask(ann, BUST, by=bo.pk), game.ask(bo, BUST)
    game.approve(second)
    assert "Bounty to Player 2" in game.approve(first).message


def test_an_approved_report_grows_a_progressive_bounty_on_the_winners_phone():
    game = Game(bounty=500)
    game.night.do(lambda change: bounty_terms.set_kind(change, "progressive"))
    ann, bo, *_ = game.entries
    assert "Player 2 wins $2.50" in game.approve(game.ask(ann, BUST, by=bo.pk)).message
    assert "The bounty on you is $7.50<br>You have won $2.50 in bounties" in game.phone(bo)


def test_when_the_last_two_both_report_the_later_wins():
    game = Game(2, entry_levels=0)
    night, (ann, bo) = game.night, game.entries
    first, second = game.ask(ann, BUST), game.ask(bo, BUST)
    night.refuses(approving(second), "Player 1 reported first")
    game.approve(first)
    assert (night.places(), status(second)) == ({"Player 2": 1, "Player 1": 2}, "lapsed")
    night.refuses(approving(second), "no longer applies")
    night.refuses(game.asking(ann, REBUY), "This event is over")


def test_a_double_tap_asks_once_even_if_it_arrives_after_the_approval():
    game = Game()
    ann = game.entries[0]
    report = game.ask(ann, REBUY)
    assert game.ask(ann, REBUY) == report
    game.approve(report)
    game.night.refuses(game.asking(ann, REBUY), "has just been recorded")
    game.approve(game.ask(ann, REBUY, seen=1))
    game.night.refuses(game.asking(ann, REBUY, seen=2), "every rebuy that is allowed")
    assert rebuys() == 2
    assert "report-rebuy" not in game.phone(ann)


def test_a_rebuy_that_staff_record_meanwhile_is_not_sold_twice():
    game = Game()
    night, (ann, bo, *_) = game.night, game.entries
    by_host, by_tablet = game.ask(ann, REBUY), game.ask(bo, REBUY)
    night.do(night.on(ann, purchases.buy, Payment.Kind.REBUY))
    Tablet(night).tell("buy", entry=bo.pk, kind="rebuy")
    for report in (by_host, by_tablet):
        night.refuses(approving(report), "has been recorded already")
    assert (rebuys(), game.asked()) == (2, [])


def test_a_tablet_that_was_out_of_touch_does_not_sell_an_approved_rebuy_again():
    game = Game()
    ann, tablet = game.entries[0], Tablet(game.night).cut_off()
    report = game.ask(ann, REBUY)
    key = tablet.tell("buy", entry=ann.pk, kind="rebuy")
    game.night.wait(minutes=5)
    game.approve(report)
    game.night.wait(minutes=5)
    tablet.come_back()
    assert "Enter this as well?" in tablet.outcomes[key].message
    assert rebuys() == 1


def test_a_dealer_who_taps_in_a_rebuy_that_was_just_approved_is_asked():
    game = Game()
    ann, tablet = game.entries[0], Tablet(game.night)
    game.approve(game.ask(ann, REBUY))
    key = tablet.tell("buy", entry=ann.pk, kind="rebuy")
    assert "This sells another" in tablet.outcomes[key].message
    assert rebuys() == 1


def test_a_rebuy_replaces_a_reported_bust_and_outlasts_a_recorded_one():
    game = Game()
    night, ann = game.night, game.entries[0]
    bust, rebuy, add_on = (game.ask(ann, kind) for kind in (BUST, REBUY, ADD_ON))
    assert game.asked() == ["Player 1 wants a rebuy", "Player 1 wants an add-on"]
    night.bust(ann)
    assert list(map(status, (bust, rebuy, add_on))) == ["withdrawn", "waiting", "lapsed"]
    approved = game.approve(rebuy)
    assert (night.at(1, 1), rebuys()) == (ann, 1)
    assert night.undo(approved).ok
    assert (night.places(), rebuys(), status(rebuy)) == ({"Player 1": 4}, 0, "undone")


def test_a_reported_bust_lapses_if_the_player_is_sold_a_rebuy_instead():
    game = Game()
    night, ann = game.night, game.entries[0]
    report = game.ask(ann, BUST)
    night.do(night.on(ann, purchases.buy, Payment.Kind.REBUY))
    assert (status(report), game.asked(), floor_screen(night).players.claims) == ("lapsed", [], ())
    game.approve(game.ask(ann, BUST))
    assert night.places() == {"Player 1": 4}


@pytest.mark.parametrize(("expression", "asks"), [("n - r", False), ("n - r + 2 * k", True)])
def test_a_phone_asks_who_made_the_knockout_where_a_league_scores_it(expression, asks):
    game = Game()
    league = new_league(game.night.venue, LeagueTerms(formula=Formula(kind="expression", expression=expression)))
    Event.objects.filter(pk=game.night.event_id).update(league=league)
    assert ("/reports/bust/" in game.phone(game.entries[0])) == asks


@pytest.mark.parametrize("by_the_clock", [True, False])
def test_a_rebuy_asked_for_in_time_is_sold_after_the_window_closes(by_the_clock):
    game = Game(entry_levels=1, rules={"money.tabs": True})
    night, (ann, bo, *_) = game.night, game.entries
    report = game.ask(ann, REBUY)
    if by_the_clock:
        night.catch_up(hours=2)
    else:
        night.do(lambda change: purchases.close_sales(change, closed=True))
    night.refuses(game.asking(bo, REBUY), "No rebuy is on sale")
    assert floor_screen(night).players.reports[0].note == "Asked before they closed"
    assert "is on their tab" in game.approve(report).message


def test_a_reentry_is_entered_once_and_needs_an_overrule_after_entry_closes():
    game = Game(5, reentries=None)
    night, (ann, bo, cy, *_) = game.night, game.entries
    night.refuses(game.asking(ann, REENTRY), "still in")
    for entry in (ann, bo, cy):
        night.bust(entry)
    assert "report-reentry" in game.phone(ann)
    first, second, third = (game.ask(entry, REENTRY) for entry in (ann, bo, cy))
    assert field.summary(night.event).holding == 2
    game.approve(first)
    night.do(lambda change: desk.walk_in(change, bo.player, paid=True))
    assert (field.summary(night.event).left, status(first), status(second)) == (4, "approved", "approved")
    assert "Your re-entry was approved" in game.phone(ann)
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    assert night.refuses(approving(third), "Entry has closed").remedy == "overrule"
    night.do(night.on(cy, comebacks.rebuy), overrule=True, reason="Sample reason")
    assert status(third) == "lapsed"


def test_a_report_waits_for_a_tracked_hand_and_the_dealers_word_answers_it():
    game = Game()
    night, dealer = game.night, Dealer(game.night).track()
    dealer.deal()
    report = game.ask(night.at(1, 2), BUST)
    night.refuses(approving(report), "is in a hand")
    dealer.all_in(1, 2)
    dealer.confirm()
    assert (status(report), night.places()) == ("approved", {"Player 2": 4})


def test_hand_for_hand_a_report_belongs_to_the_hand_in_which_it_was_made():
    game = Game(5, entry_levels=0, rules={"placing.across_tables": "by_stack"})
    night, (ann, bo, *_) = game.night, game.entries
    before = game.ask(ann, BUST)
    night.do(lambda change: halts.call_next_hand(change, 0))
    during = game.ask(bo, BUST)
    assert night.refuses(approving(during), "Enter the stack").remedy == "stack"
    night.do(approving(during, stack=900))
    game.approve(before)
    assert night.places() == {"Player 1": 5, "Player 2": 4}


def test_a_report_follows_a_merged_player():
    game = Game()
    night, ann = game.night, game.entries[0]
    report, kept = game.ask(ann, REBUY), Night(venue=game.night.venue).add("Sample Ann").player
    assert change_venue(night.ask(), night.venue.pk, lambda change: records.merge(change, kept, ann.player)).ok
    assert game.asked() == ["Sample Ann wants a rebuy"]
    game.approve(report)
    assert "Your rebuy was approved" in game.phone(night.at(1, 1))


@pytest.mark.parametrize(
    "ends", [lambda change: answering.allow(change, allowed=False), ending.cancel_event], ids=["off", "cancelled"]
)
def test_waiting_reports_lapse_when_no_more_are_taken(ends):
    game = Game()
    night, ann = game.night, game.entries[0]
    report = game.ask(ann, BUST)
    night.do(ends, reason="Sample reason")
    assert (status(report), floor_screen(night).players.claims) == ("lapsed", ())
    night.refused(game.asking(ann, BUST))
    assert "I am out" not in game.phone(ann)


def test_a_phone_that_keeps_asking_is_sent_to_the_floor_for_a_while():
    game = Game()
    ann = game.entries[0]
    for number in range(asking.MOST_UNAPPROVED):
        game.ask(ann, (BUST, REBUY)[number % 2])
    game.night.refuses(game.asking(ann, REBUY), "Please tell the floor")
    game.night.wait(minutes=asking.WITHIN_MINUTES)
    game.ask(ann, REBUY)


def test_only_a_players_own_phone_reports_for_them():
    game = Game(now=None, bounty=500)
    night, (ann, bo, *_) = game.night, game.entries
    phone, floor = Visitor(), Visitor(night.director, can_confirm=True)
    phone.cookies.load({PHONE_COOKIE: game.tokens[ann]})
    assert "no bust to report" in Visitor().page("own-bust-sheet", night.code).text
    assert phone.page("own-bust-sheet", night.code).text.count("by=") == 3
    assert phone.refused("make-report", night.code, entry=bo.pk, kind="bust") == "That entry is not yours."
    assert "cannot have" in phone.refused("make-report", night.code, entry=ann.pk, kind="bust", by=ann.pk)
    phone.do("make-report", night.code, entry=ann.pk, kind="bust", by=bo.pk)
    report = PlayerReport.objects.get()
    assert floor.do("approve-report", night.code, report=report.pk)["undo"]
    assert "approved already" in phone.refused("withdraw-report", night.code, report=report.pk)
