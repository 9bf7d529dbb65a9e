from tables.desk.services import desk
from tables.seating.selectors import room
from tables.seating.services import seats
from tests.factories import EVENING, Night
from tests.races.race import race
from tournaments.entries.selectors import field
from tournaments.tokens import new_token


def two_phones_sign_up_for_the_last_place():
    night = Night(capacity=2)
    night.add()
    outcomes = race(
        lambda: night.attempt(lambda change: desk.sign_up(change, new_token(), "Ada")),
        lambda: night.attempt(lambda change: desk.sign_up(change, new_token(), "Bruno")),
        held_before=r"SELECT MAX\(number\)",  # the places are counted; the entry comes next
    )
    return night, [outcome.message for outcome in outcomes]


def test_one_phone_gets_the_last_place_and_the_other_heads_the_waitlist():
    night, messages = two_phones_sign_up_for_the_last_place()
    assert messages == ["You are registered.", "You are number 1 on the waitlist."]
    assert field.summary(night.event).holding == 2
    assert [entry.name for entry in field.waitlist(night.event)] == ["Bruno"]


def test_without_the_lock_both_phones_get_the_last_place(no_lock):
    night, messages = two_phones_sign_up_for_the_last_place()
    assert messages == ["You are registered."] * 2
    assert field.summary(night.event).holding == 3


def two_late_players_are_sent_to_the_last_open_seat():
    night = Night.playing(8)
    for name in ("Ada", "Bruno"):
        night.do(lambda change, name=name: desk.sign_up(change, new_token(), name))
    ada, bruno = field.unseated(night.event)
    [spot] = [spot for spot in room.view(night.event, EVENING).open_spots() if spot.table in night.counts()]
    outcomes = race(
        lambda: night.attempt(lambda change: str(seats.seat_late(change, change.entry(ada.pk), spot))),
        lambda: night.attempt(lambda change: str(seats.seat_late(change, change.entry(bruno.pk), spot))),
        held_before='INSERT INTO "tables_seat"',
    )
    assert [entry.name for entry in field.unseated(night.event)] == ["Bruno"]
    return spot, *outcomes


def test_one_player_gets_the_last_open_seat_and_the_floor_is_told_who():
    spot, first, second = two_late_players_are_sent_to_the_last_open_seat()
    assert (first.ok, second.ok) == (True, False)
    assert second.message == f"Ada has {spot}."


def test_without_the_lock_only_the_database_keeps_two_players_out_of_one_seat(no_lock, caplog):
    _, _, second = two_late_players_are_sent_to_the_last_open_seat()
    assert second.message.startswith("Somebody else changed this at the same moment.")
    assert "one_entry_a_seat" in caplog.text
