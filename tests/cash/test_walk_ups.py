"""A dealer seats somebody who is on no list."""

import re

import pytest
from django.urls import reverse

from tables.cash.services import buy_ins
from tables.core.access import TABLET_COOKIE
from tables.models import Tablet
from tests.cash.game import HI_LO, CashGame
from tests.web import Visitor
from tournaments.core import throttle
from tournaments.models import Player
from tournaments.players.services import players
from tournaments.tokens import digest, new_token

pytestmark = pytest.mark.django_db


class Table:
    """Two of its three seats are taken."""

    def __init__(self, **options):
        self.game = CashGame.playing(2, now=None, size=3, **options)
        self.loan, self.tablet, token = self.game.table(1), Visitor(can_confirm=True), new_token()
        Tablet.objects.create(table=self.loan.table, token_digest=digest(token))
        self.tablet.cookies[TABLET_COOKIE] = token

    def knows(self, name, game=None):
        (game or self.game).do(lambda change: players.create(change, name).name)
        return Player.objects.latest("pk")

    def seat(self, name, by=None, **more):
        return (by or self.tablet).tap("cash-buy-in", self.loan.pk, **{"seat": 3, "amount": 100, "name": name} | more)

    def refused(self, name, **more):
        before = self.game.state(), Player.objects.count()
        answer = self.seat(name, **more)
        assert not answer["ok"]
        assert (self.game.state(), Player.objects.count()) == before
        return answer["message"]

    def offered(self, typed):
        text = self.tablet.page("cash-walk-ups", self.loan.pk, name=typed).text
        return [name + "*" * bool(chosen) for chosen, name in re.findall(r"(checked)?>\s*<span>\s*<b>(.*?)<", text)]

    def takes_walk_up(self):
        return "data-letter" in self.tablet.page("cash-seat", self.loan.pk, 3).text


@pytest.fixture
def table():
    return Table()


def test_a_new_name_is_seated_and_paid_for_once(table):
    assert table.takes_walk_up()
    for _ in range(2):
        assert table.seat("Ada Quill", key="k" * 16)["message"].startswith("Ada Quill has seat 3, with")
    entry = table.game.at(1, 3)
    assert (entry.chips, entry.payments.count(), Player.objects.filter(name="Ada Quill").count()) == (100, 1, 1)


def test_a_known_player_is_chosen_or_meant_by_their_whole_name(table):
    known = table.knows("José Quill")
    for name, more in (("qui", {"player": known.pk}), ("jose quill", {})):
        assert table.seat(name, **more)["ok"]
        assert table.game.at(1, 3).player == known
        table.game.do(table.game.at_seat(3, buy_ins.cash_out, 100))


def test_a_namesake_can_be_new_and_then_the_name_alone_is_not_enough(table):
    known = table.knows("Ada Quill")
    assert table.seat("Ada Quill", player="new")["ok"]
    assert table.game.at(1, 3).player != known
    table.game.do(table.game.at_seat(3, buy_ins.cash_out, 100))
    assert "More than one" in table.refused("Ada Quill")


def test_a_walk_up_does_not_pass_the_list(table):
    called, _ = table.game.add("Called"), table.game.add("Waiting")
    assert not table.takes_walk_up()
    assert "can join the list" in table.refused("Ada Quill", overrule=1, reason="A regular")
    assert "not been called" in table.refused("Waiting")
    assert table.seat("Called")["ok"]
    assert table.game.at(1, 3) == called


def test_the_floor_can_overrule_the_list_and_is_offered_no_undo_of_half_of_it(table):
    table.game.add("Called")
    answer = table.seat("Ada Quill", Visitor(table.game.director), overrule=1, reason="Moved from table 2")
    assert (answer["ok"], answer["undo"], table.game.names("waiting")) == (True, None, ["Called"])


@pytest.mark.parametrize("more", [{}, {"player": "new", "checked": 1}])
def test_a_barred_name_is_sent_to_the_desk_and_the_dealer_is_not_told_why(table, more):
    barred = table.knows("Ada Quill")
    table.game.do(lambda change: players.ban(change, barred, None), reason="Cheating")
    assert table.refused("Ada Quill", **more) == "Send Ada Quill to the desk before they play."
    assert "is barred" in table.seat("Ada Quill", Visitor(table.game.director))["message"]


def test_the_houses_questions_are_asked():
    table = Table(rules={"entries.least_age": 21})
    assert "21 or over" in table.refused("Ada Quill")
    assert table.seat("Ada Quill", checked=1)["ok"]
    assert table.game.at(1, 3).player.age_confirmed == 21


def test_somebody_who_is_playing_elsewhere_must_cash_out_first(table):
    other = CashGame(stake=HI_LO, venue=table.game.venue, now=None, table=2)
    other.do(other.buying_in(other.add("Ada Quill"), 1, table=2))
    assert "must cash out there first" in table.seat("Ada Quill")["message"]
    assert table.game.event.entries.count() == 2


@pytest.mark.parametrize(
    ("name", "more", "says"),
    [
        ("", {}, "type a walk-up's name"),
        ("x" * 61, {}, "at most 60"),
        ("Ada Quill", {"amount": 1}, "least buy-in"),
        ("Ada Quill", {"seat": 1}, "seat 1"),
        ("Ada Quill", {"player": "old"}, "The player"),
        ("Player 1", {}, "already has a seat"),
    ],
)
def test_a_refusal_leaves_no_player_behind(table, name, more, says):
    assert says in table.refused(name, **more)


def test_a_number_alone_finds_out_no_name(table):
    ours, theirs = table.knows("Ada Quill"), table.knows("Bruno Tarn", CashGame(now=None))
    for name, player in (("Somebody", ours), ("A", ours), ("Bruno Tarn", theirs)):
        assert table.refused(name, player=player.pk).startswith("No such player")


def test_the_tablet_is_shown_only_a_few_players_who_fit_a_name(table):
    for name in ("Al", "Ada Quill", "Maria Tarn", "Mario Tarn", "Mark Tarn", "Marta Lee-Tarn", "Mark Tarn"):
        table.knows(name)
    table.knows("Ada Quince", CashGame(now=None))
    for typed in ("", "a", "qu", "a q", "mar", "tarn"):
        assert table.offered(typed) == ["A new player"], typed
    assert table.offered("uill") == ["A new player*"]
    assert table.offered("qui") == ["Ada Quill", "A new player"]
    assert table.offered("mari t") == ["Maria Tarn", "Mario Tarn", "A new player"]
    assert table.offered("al") == ["Al*", "A new player"]
    assert table.offered("mark tarn") == ["Mark Tarn", "Mark Tarn", "A new player"]
    assert "Quill" not in table.tablet.page("cash-seat", table.loan.pk, 3).text


def test_looking_up_names_is_throttled_but_seating_is_not(table, monkeypatch):
    monkeypatch.setattr(throttle, "NAMES_AT", throttle.Limit("names", burst=2, seconds=3_600))
    address = reverse("cash-walk-ups", args=[table.loan.pk])
    assert [table.tablet.get(address, {"name": "ada"}).status_code for _ in range(3)] == [200, 200, 429]
    assert table.seat("Ada Quill")["ok"]
