from tables.floor.services import ending
from tables.seating.services import floor_plan
from tests.factories import Night
from tests.races.race import race
from tournaments.models import Event


def test_a_table_that_is_freed_while_another_event_is_being_settled_is_still_opened_there():
    main = Night.at_tables({1: 8}, capacity=18)
    side = Night(venue=main.venue, capacity=9)
    side.do(lambda change: floor_plan.set_tables(change, {2: 9}))
    side.add_crowd(2)
    side.draw()
    main.do(lambda change: floor_plan.set_room(change, 2, True))
    Event.objects.filter(pk=main.event_id).update(next_due_at=main.now)

    # The first has seen that table 2 is taken, and is about to store when it is next due.
    race(
        main.catch_up,
        lambda: side.do(ending.cancel_event),
        held_before='UPDATE "tournaments_event" SET .*"next_due_at"',
        second_held_before="NEVER",
    )
    main.catch_up(seconds=30)
    assert main.counts() == {1: 4, 2: 4}
