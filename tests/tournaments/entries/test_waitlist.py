import pytest

from tables.desk.services import desk
from tables.seating.services import seats
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.events.services import events, schedule

pytestmark = pytest.mark.django_db


@pytest.fixture
def full():
    night = Night(capacity=2)
    return night, *(night.sign_up(f"Sample {letter}") for letter in "ABCD")


def test_a_full_event_numbers_its_waitlist(full):
    night, *_ = full
    assert night.do(lambda change: desk.sign_up(change, "e", "Sample E")).message == "You are number 3 on the waitlist."


def test_a_freed_place_goes_to_whoever_has_waited_longest(full):
    night, a, _, _, d = full
    night.cancel(a)
    assert night.names("active") == ["Sample B", "Sample C"]
    assert field.place_in_line(d) == 1


def test_a_walk_in_cannot_jump_the_queue_and_pays_nothing_yet(full):
    night, *_ = full
    walk_in = night.add("Sample E")
    assert (field.place_in_line(walk_in), walk_in.paid) == (3, False)


def test_signing_up_again_goes_to_the_back(full):
    night, _, _, c, _ = full
    night.cancel(c)
    night.sign_up("Sample C")
    assert night.names("waiting") == ["Sample D", "Sample C"]


def test_raising_the_capacity_calls_in_order(full):
    night, *_ = full
    night.do(lambda change: events.edit(change, {"capacity": 3}) or "")
    assert night.names("waiting") == ["Sample D"]


def test_nobody_is_called_while_entry_is_closed(full):
    night, a, *_ = full
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    night.cancel(a)
    assert night.names("waiting") == ["Sample C", "Sample D"]
    night.do(lambda change: schedule.override_entry(change, is_open=True))
    assert night.names("waiting") == ["Sample D"]


def test_the_floor_cannot_seat_somebody_who_is_still_waiting(full):
    night, _, _, _, d = full
    night.draw()
    assert night.refuses(night.on(d, seats.seat_late), "still on the waitlist").rule
