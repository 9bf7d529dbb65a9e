import pytest

from tables.desk.services import desk
from tables.floor.services import busts
from tests.factories import Night
from tournaments.accounts.services import links
from tournaments.core import access
from tournaments.models import Link
from tournaments.players.services import players

pytestmark = pytest.mark.django_db


def test_checking_in_and_paying_are_separate_and_each_happens_once():
    night = Night()
    ann = night.sign_up("Sample Ann")
    assert night.do(night.on(ann, desk.admit, paid=False)).message == "Sample Ann is checked in."
    night.refuses(night.on(ann, desk.admit, paid=False), "already checked in")
    assert "has paid $20" in night.do(night.on(ann, desk.admit, paid=True)).message
    night.refuses(night.on(ann, desk.admit, paid=True), "already checked in and paid")


def test_somebody_drawn_before_they_came_is_told_their_seat():
    night = Night()
    ann, _ = night.sign_up("Sample Ann"), night.sign_up("Sample Bo")
    night.draw()
    assert str(night.spot(ann)) in night.do(night.on(ann, desk.admit, paid=True)).message
    assert [entry.seat.presence for entry in night.event.entries.order_by("number")] == ["present", "expected"]


def test_another_events_entry_and_another_organisations_player_are_unknown():
    night, theirs = Night(), Night().add()
    night.refuses(night.on(theirs, desk.admit, paid=True), "not in this event")
    night.refuses(lambda change: players.of_organisation(change, theirs.player_id), "no such player")


def test_a_corrected_name_is_told_apart_from_its_namesake():
    night = Night()
    night.add("Sample Ann")
    typo = night.add("Smaple Ann")
    night.do(night.on(typo, desk.rename, "Sample Ann"))
    assert night.names("active") == ["Sample Ann", "Sample Ann (2)"]


def test_a_lost_phone_is_signed_out_and_the_link_connects_one_new_phone():
    night = Night()
    ann = night.sign_up("Sample Ann")
    link = links.find(Link.Kind.PHONE, night.do(night.on(ann, desk.phone_link)).message, night.now)
    night.do(lambda change: desk.connect_phone(change, link, "new phone"))
    night.refuses(lambda change: desk.connect_phone(change, link, "a third"), "has been used")
    known = [access.phone_player(token, night.venue) for token in ("Sample Ann", "new phone", "a third")]
    assert known == [None, ann.player, None]


def test_a_phone_cannot_be_forgotten_while_it_holds_an_entry():
    night = Night()
    ann = night.sign_up("Sample Ann")
    night.refuses(lambda change: desk.forget_phone(change, "Sample Ann"), "Cancel it first")
    night.cancel(ann)
    night.do(lambda change: desk.forget_phone(change, "Sample Ann"))
    assert access.phone_player("Sample Ann", night.venue) is None


def test_the_desk_asks_the_table_to_confirm_a_bust():
    night = Night.at_tables({1: 3})
    entry = night.at(1, 1)
    night.do(night.on(entry, busts.claim, claimed=True))
    night.refuses(night.on(entry, busts.claim, claimed=True), "already been asked")
    night.do(night.on(entry, busts.claim, claimed=False))
    night.do(night.on(entry, busts.claim, claimed=True))
    assert night.places() == {}
    night.bust(entry)
    entry.refresh_from_db()
    assert (entry.status, entry.bust_claimed) == ("busted", False)
