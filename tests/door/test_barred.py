"""Every way to a seat passes the door."""

import pytest

from tables.seating.services import seats
from tests import watching
from tests.cash.game import CashGame
from tests.door.phones import entry_of, phone, sees
from tests.factories import Night, StaffFactory
from tests.importing import Importing
from tests.web import Visitor
from tournaments.core import topics
from tournaments.events.services import clock, schedule
from tournaments.models import Player, Role

pytestmark = pytest.mark.django_db
CHEAT, NAMESAKE = "Sample Cheat", "Same name as a barred player"


def bar(night, player=None):
    known = {"name": CHEAT, "search_name": CHEAT.lower(), "created_at": night.event.starts_at}
    player = player or Player.objects.create(organisation=night.venue.organisation, **known)
    Visitor(night.director).do("ban", night.venue.code, player.pk, reason="Sample reason")
    return player


def staff(night, role=Role.DIRECTOR):
    return Visitor(StaffFactory(venue=night.venue, role=role))


def namesake_of_the_barred(night, name=CHEAT, **more):
    bar(night)
    phone(night, name, **more)
    return night.event.entries.latest("pk")


def close_entry(night):
    night.do(lambda change: schedule.override_entry(change, is_open=False))


@pytest.mark.parametrize(
    "typed", [CHEAT, "sample  CHEAT", "Sample Ch\u3164eat", "Sample\u3164Cheat", "Sample Ch\u200déat."]
)
def test_the_draw_leaves_out_a_barred_name_and_the_floor_and_desk_see_why(typed):
    night = Night(now=None)
    night.add_many(2)
    entry, floor = namesake_of_the_barred(night, typed), staff(night)
    assert NAMESAKE in sees(floor, "floor", night.code)
    assert NAMESAKE in sees(staff(night, Role.DESK), "desk", night.code)
    assert f"no seat for {entry.name} until the desk has checked" in floor.do("draw", night.code, everyone=1)["message"]
    assert (night.spot(entry), len(night.seated())) == (None, 2)


def test_a_phone_learns_nothing_of_who_is_barred():
    night = Night(now=None)
    bar(night)
    answers, pages = [], []
    for name in (CHEAT, "Sample Other"):
        answers.append((mine := phone(night)).do("register", night.code, name=name))
        pages.append(mine)
    assert answers[0] == answers[1]
    cheat, other = (sees(mine, "play", night.code) for mine in pages)
    assert cheat.replace(CHEAT, "Sample Other") == other
    assert "barred" not in sees(Visitor(), "lobby", night.code).lower()


def test_an_innocent_namesake_plays_once_the_desk_has_looked():
    night = Night(now=None)
    night.add()
    entry, desk = namesake_of_the_barred(night), staff(night, Role.DESK)
    assert "I have checked" in desk.tap("door-check", night.code, entry=entry.pk)["sheet"]
    desk.do("door-check", night.code, entry=entry.pk, checked=1)
    assert NAMESAKE not in sees(desk, "desk", night.code)
    night.draw()
    assert night.spot(entry)


def test_a_typed_draw_asks_about_one_barred_name_and_refuses_two():
    night = Night(now=None)
    other, entry, floor = night.add(), namesake_of_the_barred(night), staff(night)
    phone(night, CHEAT)
    second, cards = night.event.entries.latest("pk"), {"entry": [other.pk, entry.pk], "spot": ["1-1", "1-2"]}
    both = {"entry": [other.pk, entry.pk, second.pk], "spot": ["1-1", "1-2", "1-3"], "checked": 1}
    assert "The desk has to check" in floor.refused("draw-by-cards", night.code, **both)
    assert "not the barred player" in floor.refused("draw-by-cards", night.code, **cards)
    floor.do("draw-by-cards", night.code, **cards, checked=1, everyone=1)
    assert night.seated() == [other, entry]


@pytest.mark.parametrize(("route", "rules"), [("seat", {}), ("admit", {}), ("admit", {"money.seat_on_payment": True})])
def test_a_late_seat_waits_for_the_check_and_can_be_undone(route, rules):
    night = Night(now=None, rules=rules)
    night.add_many(2)
    night.draw()
    entry, floor = namesake_of_the_barred(night), staff(night)
    assert "not the barred player" in floor.refused(route, night.code, entry=entry.pk, paid=1)
    assert floor.do(route, night.code, entry=entry.pk, paid=1, checked=1)["undo"]
    assert night.spot(entry)


def test_a_standby_takes_over_only_after_the_check():
    night = Night(now=None, capacity=3, rules={"entries.no_shows": "taken_over"})
    night.add_many(2)
    absent, standby, floor = night.sign_up("Sample absent"), namesake_of_the_barred(night), staff(night)
    night.draw()
    night.do(clock.start)
    close_entry(night)
    takeover = {"entry": absent.pk, "kind": "no_show", "standby": standby.pk}
    assert "not the barred player" in floor.refused("timer", night.code, **takeover)
    floor.do("timer", night.code, **takeover, checked=1)
    assert night.spot(standby)


@pytest.mark.parametrize("rulebook", ["casino-weekly", "home-game", "pub-league"])
@pytest.mark.parametrize("way", ["seat", "timer"])
def test_a_page_is_asked_the_houses_questions_at_the_seat_and_a_program_leaves_a_flag(rulebook, way):
    rules = {"entries.in_person": False, "entries.no_shows": "taken_over", "entries.least_players": 2}
    rules["money.seat_on_payment"] = False
    night = Night(now=None, rulebook=rulebook, rules=rules, capacity=3, held_seats=0)
    night.add_many(2)
    if way == "timer":
        phone(night, "Sample absent", declared=1)
    night.draw()
    phone(night, "Sample Ann", declared=1)
    night.do(clock.start)
    ann, program = entry_of(night, "Sample Ann"), staff(night)
    request = {"entry": ann.pk}
    if way == "timer":
        close_entry(night)
        request = {"entry": entry_of(night, "Sample absent").pk, "kind": "no_show", "standby": ann.pk}
    assert "Check that Sample Ann is" in Visitor(night.director, can_confirm=True).refused(way, night.code, **request)
    program.do(way, night.code, **request)
    if way == "seat":
        program.do("presence", night.table(night.spot(ann).table).pk, entry=ann.pk, here=1)
    assert "Sample Ann At a table, not checked" in sees(program, "desk", night.code)


def test_the_waitlist_passes_over_somebody_barred_since_and_keeps_nobody_out_for_them():
    night = Night(now=None, capacity=2)
    first, second, barred, behind = night.add_many(4)
    bar(night, barred.player)
    night.cancel(first)
    night.cancel(second)
    assert (night.names("active"), night.names("waiting")) == ([behind.name], [barred.name])
    assert phone(night).do("register", night.code, name="Sample late")["message"] == "You are registered."


def test_somebody_barred_since_gets_no_held_seat_pays_nothing_and_does_not_come_back_by_undo():
    night = Night(now=None, capacity=3, held_seats=1, rules={"entries.held_seats": True})
    desk, unpaid, gone = staff(night, Role.DESK), night.sign_up("Sample unpaid"), night.add()
    cancelled = night.cancel(gone)
    waiting = night.add_many(2)[1]
    for entry in (unpaid, gone, waiting):
        bar(night, entry.player)
    assert "is barred" in desk.refused("held-seat", night.code, entry=waiting.pk)
    assert "is barred" in desk.refused("pay", night.code, entry=unpaid.pk)
    assert "is barred" in desk.refused("undo", night.code, log=cancelled.logged.pk)


def test_an_imported_list_is_flagged_like_a_phone():
    night = Night(now=None)
    bar(night)
    listed = Importing(Visitor(night.director), "import-entries", night.code, source=f"Name\n{CHEAT}\nSample Ann")
    assert "is barred" in listed.save()["message"]
    listed.show(same_2=0)
    assert listed.save()["ok"]
    assert NAMESAKE in sees(staff(night), "floor", night.code)


def test_somebody_barred_after_the_draw_is_flagged_at_once_and_the_dealer_sends_them_to_the_desk():
    night = Night(now=None)
    barred, _ = night.sign_up(CHEAT), night.sign_up("Sample Ann")
    night.draw()
    screens = [topics.floor(night.event_id), topics.desk(night.event_id)]
    before = watching.versions(screens)
    bar(night, barred.player)
    assert all(version > before[name] for name, version in watching.versions(screens).items())
    floor, dealer, table = staff(night), staff(night, Role.DEALER), night.table(1).pk
    assert f"{CHEAT} Barred Table 1" in sees(floor, "floor", night.code)
    assert dealer.refused("presence", table, entry=barred.pk, here=1) == f"Send {CHEAT} to the desk before they play."
    assert "Everybody else is here" in dealer.do("presence", table, everyone=1)["message"]
    assert entry_of(night, CHEAT).checked_in_at is None
    assert "is barred" in staff(night, Role.DESK).refused("door-check", night.code, entry=barred.pk)
    floor.do("door-check", night.code, entry=barred.pk, overrule=1, reason="Appeal upheld")
    dealer.do("presence", table, entry=barred.pk, here=1)
    assert "Check before they play" not in sees(floor, "floor", night.code)


def test_a_house_with_checks_draws_those_who_have_not_come_and_flags_whoever_walks_past_the_desk():
    night = Night(now=None, buy_in=0, fee=0, rules={"entries.least_age": 21})
    for name in ("Sample Ann", "Sample Bob"):
        phone(night, name, declared=1)
    night.draw()
    desk, ann = staff(night, Role.DESK), entry_of(night, "Sample Ann")
    assert len(night.seated()) == 2
    assert "Check before they play" not in sees(desk, "desk", night.code)
    staff(night, Role.DEALER).do("presence", night.table(1).pk, entry=ann.pk, here=1)
    assert "Sample Ann At a table, not checked" in sees(desk, "desk", night.code)
    assert "21 or over" in desk.refused("admit", night.code, entry=ann.pk)
    desk.do("admit", night.code, entry=ann.pk, checked=1)
    assert "Check before they play" not in sees(desk, "desk", night.code)


def test_a_check_no_longer_holds_after_a_ban_a_new_name_or_a_merge():
    night = Night.playing(3, now=None)
    floor, (renamed, merged, alike) = staff(night), night.seated()
    barred = bar(night)
    floor.do("rename", night.code, entry=renamed.pk, name=CHEAT)
    assert f"{CHEAT} {NAMESAKE}" in sees(floor, "floor", night.code)
    floor.do("merge-player", night.venue.code, merged.player_id, duplicate=barred.pk)
    assert f"{merged.name} Barred" in sees(floor, "floor", night.code)
    last_year = Player.objects.create(organisation=barred.organisation, name=alike.name, created_at=barred.created_at)
    bar(night, last_year)
    assert f"{alike.name} {NAMESAKE}" in sees(floor, "floor", night.code)
    floor.do("ban", night.venue.code, last_year.pk, lift=1)
    assert f"{alike.name} {NAMESAKE}" not in sees(floor, "floor", night.code)


def test_a_ban_in_the_same_instant_as_the_sign_up_still_holds():
    night = Night.playing(2)
    entry = night.sign_up(CHEAT)
    bar(night, entry.player)
    night.refuses(night.on(entry, seats.seat_late), "is barred")


def test_a_cash_list_flags_a_barred_name_and_the_buy_in_waits_for_the_check():
    game = CashGame(now=None)
    bar(game)
    phone(game).do("cash-join", game.code, name="Sample Ch\u3164eat", declared=1)
    entry, floor = game.event.entries.get(), staff(game)
    assert NAMESAKE in sees(floor, "cash-floor", game.venue.code)
    game.refuses(game.buying_in(entry, 1), "not the barred player")
    floor.do("door-check", game.code, entry=entry.pk, checked=1)
    game.do(game.buying_in(entry, 1))
