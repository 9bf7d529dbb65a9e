"""A registration system's entries."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules_engine.rules.rulebook import preset, preset_names
from tables.simulation import demo
from tests.api.program import Program
from tests.cash.game import CashGame
from tests.days import Days, bag_up, open_day
from tests.factories import Night
from tests.tickets import main_event, state, win_tickets
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.models import Event, Player, Role
from tournaments.players.services import players, records

pytestmark = pytest.mark.django_db
GUEST = "Sample guest"


def desk_of(night, role=Role.DESK):
    return Program(night.venue, role=role), f"/events/{night.code}/entries"


def picked(answer, *names):
    return tuple(answer[name] for name in names)


@pytest.mark.parametrize("name", preset_names())
def test_a_name_alone_enters_every_demo(name):
    demo.create(preset(name), timezone.now())
    event = Event.objects.order_by("pk").first()
    program, path = Program(event.venue), f"/events/{event.code}/entries"
    first, again = (program.send(path, key="1", name=GUEST) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json()), first.content
    assert event.entries.get(player__name=GUEST).pk == first.json()["id"]


def test_a_walk_in_is_paid_and_seated_and_the_key_finds_them_after_a_rename_and_a_cancellation():
    program, path = desk_of(night := Night.playing(3, now=None))
    made = program.do(path, key="1", name=GUEST, paid=True)
    assert picked(made, "checked_in", "paid_in", "table", "chips") == (True, night.event.price, 1, night.event.stack)
    program.do(f"{path}/{made['id']}/rename", name="Sample visitor")
    gone = program.do(f"{path}/{made['id']}/cancel")
    assert picked(gone, "name", "status", "why_cancelled", "table") == ("Sample visitor", "cancelled", "removed", None)
    assert program.do(path, key="1", name=GUEST, paid=True) == program.read(f"{path}/{made['id']}") == gone
    assert program.refused(f"{path}/{made['id']}/cancel")["code"] == "entry_not_live"


def test_a_place_is_reserved_and_paid_for_ahead_and_checked_in_on_the_night():
    program, path = desk_of(night := Night(now=None, starts_at=timezone.now() + timedelta(days=7)))
    made = program.do(path, name=GUEST, check_in=False, paid=True)
    assert picked(made, "status", "paid", "checked_in") == ("active", True, False)
    assert program.do(f"{path}/{made['id']}/check-in")["checked_in"]
    assert program.refused(f"{path}/{made['id']}/check-in")["code"] == "already_checked_in"
    assert program.refused(path, player=made["player"])["code"] == "already_entered"
    assert night.event.payments.count() == 1


def test_a_door_check_is_left_to_the_desk_unless_the_program_vouches():
    program, path = desk_of(Night.playing(2, now=None, rules={"entries.least_age": 21}))
    made = program.do(path, name=GUEST)
    assert picked(made, "status", "checked_in", "table") == ("active", False, None)
    assert Player.objects.get(pk=made["player"]).age_confirmed == 0
    for refusal in program.refused(f"{path}/{made['id']}/check-in"), program.refused(path, name=GUEST, check_in=True):
        assert (*picked(refusal, "code", "remedy"), "21" in refusal["rule"]) == ("door_check", "check", True)
    assert program.do(f"{path}/{made['id']}/check-in", checked=True)["table"] == 1
    assert program.do(path, name="Sample adult", checked=True)["table"] == 1
    ahead = program.do(path, name="Sample regular", checked=True, check_in=False)
    assert (ahead["checked_in"], program.do(f"{path}/{ahead['id']}/check-in")["checked_in"]) == (False, True)


def test_a_club_takes_a_member_or_a_members_guest():
    program, path = desk_of(night := Night(now=None, rules={"entries.members_only": True}))
    assert program.refused(path, name=GUEST, checked=True)["remedy"] == "member"
    assert program.refused(path, name=GUEST, member=True)["remedy"] == "member"
    member = program.do(path, name="Sample member", checked=True, member=True)
    assert program.refused(path, name=GUEST, checked=True, host="Nobody")["code"] == "no_such_player"
    guest = program.do(path, name=GUEST, checked=True, host="Sample member")
    assert night.event.entries.get(pk=guest["id"]).host_id == member["player"]
    assert Player.objects.count() == 2


@pytest.mark.parametrize("check_in", [True, False])
def test_a_full_event_gives_a_place_in_line_and_takes_no_money(check_in):
    program, path = desk_of(Night.playing(2, now=None, capacity=2))
    made = program.do(path, name=GUEST, paid=True, check_in=check_in)
    assert picked(made, "status", "place_in_line", "paid") == ("waiting", 1, False)
    assert program.read(path, status="waiting")["items"] == [made]
    assert program.read(path, status=["waiting", "active"])["count"] == 3
    assert program.get(path, status="late").status_code == 422


def test_a_closed_waitlist_takes_only_a_dealer():
    program, path = desk_of(night := Night(now=None, capacity=2, rules={"entries.dealers_first": True}))
    night.add_many(3)
    Event.objects.filter(pk=night.event_id).update(waitlist_open=False)
    assert picked(program.refused(path, name=GUEST), "code", "remedy") == ("full", "dealer")
    assert program.do(path, name=GUEST, dealer=True, check_in=False)["status"] == "waiting"


def test_only_the_floor_overrules_a_closed_entry():
    night = Night.playing(3, now=None, entry_levels=0)
    (desk, path), (floor, _) = desk_of(night), desk_of(night, Role.FLOOR)
    overruling = {"name": GUEST, "overrule": True, "reason": "Was in the queue"}
    assert picked(desk.refused(path, **overruling), "code", "remedy") == ("entry_closed", None)
    assert picked(floor.refused(path, name=GUEST), "code", "remedy") == ("entry_closed", "overrule")
    assert floor.do(path, **overruling)["table"] == 1


def test_a_barred_player_is_refused_and_a_namesake_waits_for_the_desk():
    program, path = desk_of(night := Night.playing(2, now=None))
    barred = program.do(f"/venues/{night.venue.code}/players", name=GUEST)["id"]
    night.do(lambda change: players.ban(change, Player.objects.get(pk=barred), None), reason="Sample reason")
    assert program.refused(path, player=barred, check_in=False)["code"] == "barred"
    assert picked(program.do(path, name=GUEST), "checked_in", "table") == (False, None)


def test_a_program_that_vouches_for_everybody_is_still_asked_about_a_barred_players_namesake():
    program, path = desk_of(night := Night.playing(2, now=None, rules={"entries.least_age": 21}))
    barred = program.do(f"/venues/{night.venue.code}/players", name=GUEST)["id"]
    night.do(lambda change: players.ban(change, Player.objects.get(pk=barred), None), reason="Sample reason")
    check_in = f"{path}/{program.do(path, name=GUEST)['id']}/check-in"
    refusals = [program.refused(path, name=GUEST, checked=True, check_in=at_once) for at_once in (None, False)]
    for refusal in *refusals, program.refused(check_in, checked=True):
        assert picked(refusal, "code", "remedy") == ("barred_namesake", "sure")
    assert program.do(check_in, checked=True, sure=True)["table"] == 1


def test_a_missing_or_unseen_name_has_its_own_code():
    program, path = desk_of(night := Night(now=None))
    rename, records_path = f"{path}/{night.add().pk}/rename", f"/venues/{night.venue.code}/players"
    refusals = [program.refused(path), *(program.refused(one, name="\u200b") for one in (path, rename, records_path))]
    assert {refusal["code"] for refusal in refusals} == {"bad_name"}


def test_a_reentry_is_another_entry_of_the_same_player_up_to_the_limit():
    program, path = desk_of(night := Night.playing(4, now=None, reentries=1))
    night.bust(first := night.seated()[0])
    second = program.do(path, player=first.player_id, paid=True)
    night.bust(night.event.entries.get(pk=second["id"]))
    assert program.refused(path, player=first.player_id)["code"] == "no_reentry"
    assert [one["id"] for one in program.read(path, player=first.player_id)["items"]] == [first.pk, second["id"]]
    assert night.event.payments.get(entry=second["id"]).kind == "reentry"


def test_a_merged_players_id_enters_the_record_that_was_kept_and_a_strangers_nobody():
    program, path = desk_of(night := Night(now=None))
    kept, merged = (program.do(f"/venues/{night.venue.code}/players", name=GUEST)["id"] for _ in range(2))
    both = Player.objects.order_by("pk")
    assert change_venue(night.ask(), night.venue.pk, lambda change: records.merge(change, *both), alone=True).ok
    assert program.do(path, player=merged)["player"] == kept
    stranger = Night().add()
    assert program.refused(path, player=stranger.player_id)["code"] == "no_such_player"
    assert program.get(f"{path}/{stranger.pk}").status_code == 404
    assert program.send(f"{path}/{stranger.pk}/cancel").status_code == 404
    assert program.refused(path, player=kept, name=GUEST)["code"] == "conflicting_fields"


def test_a_ticket_pays_at_the_door_ahead_of_it_at_check_in_or_by_itself():
    program, path = desk_of(night := main_event(now=None))
    _, tickets = win_tickets(night, winners=("Ada", "Bruno", "Chen", "Dara"))
    door, ahead, later, alone = ({"ticket": one.number, "player": one.holder_id} for one in tickets)
    assert program.refused(path, **door | {"player": ahead["player"]})["code"] == "bad_ticket"
    assert picked(program.do(path, **door), "paid", "checked_in") == (True, True)
    assert picked(program.do(path, **ahead, check_in=False), "paid", "checked_in") == (True, False)
    third, fourth = (program.do(path, player=one["player"], check_in=False)["id"] for one in (later, alone))
    assert picked(program.do(f"{path}/{third}/check-in", ticket=later["ticket"]), "paid", "checked_in") == (True, True)
    assert program.do(f"{path}/{fourth}/payments", ticket=alone["ticket"])["method"] == "ticket"
    assert not program.read(f"{path}/{fourth}")["checked_in"]
    assert {state(one) for one in tickets} == {"Used"}


def test_an_entry_keeps_its_id_its_address_and_its_key_on_the_later_day():
    days = Days(flights=1, now=None)
    [flight], [later] = days.flights, days.later
    program, path = desk_of(flight)
    made = program.do(path, key="1", name=GUEST, paid=True)
    flight.add_many(2)
    flight.draw()
    flight.do(clock.start)
    bag_up(flight)
    open_day(later)
    moved = program.read(f"{path}/{made['id']}")
    assert picked(moved, "id", "event", "table") == (made["id"], later.code, 1)
    assert program.do(path, key="1", name=GUEST, paid=True) == moved
    assert program.read(path) == program.read(f"/events/{later.code}/entries")
    assert program.do(f"{path}/{made['id']}/rename", name="Sample visitor")["name"] == "Sample visitor"
    assert [one["event"] for one in program.read(f"/events/{later.code}/payments")["items"]] == [flight.code] * 3
    assert program.read(f"/events/{flight.code}/report")["event"] == later.code


def test_a_cash_games_list_is_joined_read_and_left():
    program, path = desk_of(game := CashGame.playing(2, tracked=False, now=None, size=2))
    made = program.do(path, name=GUEST, checked=True)
    assert picked(made, "status", "place_in_line") == ("waiting", 1)
    assert [one["chips"] for one in program.read(path)["items"]] == [200, 200, None]
    assert program.refused(path, name=GUEST, paid=True)["code"] == "nothing_due"
    assert program.refused(f"{path}/{game.at(1, 1).pk}/cancel")["code"] == "has_chips"
    assert program.send(f"{path}/{made['id']}/payments").status_code == 404
    assert program.do(f"{path}/{made['id']}/cancel")["status"] == "cancelled"
