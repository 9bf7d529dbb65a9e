from tables.seating.selectors import room
from tables.seating.services import suggestions
from tests.factories import EVENING, Night
from tests.races.race import race

DEALT_WITH = "That suggestion has been dealt with"


def tables_of_five_and_eight():
    night = Night.playing(16)
    short = min(night.counts())
    for entry in night.seated(short)[:3]:
        night.bust(entry)
    return night, night.suggestion()


def accept(night, suggestion, choices=None):
    return lambda: night.attempt(lambda change: suggestions.accept(change, suggestion.key, choices))


def two_floors_accept():
    night, suggestion = tables_of_five_and_eight()
    return night, *race(accept(night, suggestion), accept(night, suggestion))


def test_a_suggestion_that_is_accepted_twice_at_once_moves_one_player():
    night, first, second = two_floors_accept()
    assert (first.ok, second.ok) == (True, False)
    assert second.message.startswith(DEALT_WITH)
    assert night.event.moves.count() == 1


def test_without_the_lock_the_second_floor_gets_as_far_as_an_empty_seat(no_lock):
    _, _, second = two_floors_accept()
    assert "is no longer at" in second.message


def one_floor_accepts_while_another_chooses_somebody_else():
    night, suggestion = tables_of_five_and_eight()
    [move] = suggestion.plan.moves
    other = next(entry for entry in night.seated(move.origin.table) if entry.pk != move.entry)
    open_spots = room.view(night.event, EVENING).open_spots()
    spot = next(spot for spot in open_spots if spot.table == move.target.table and spot != move.target)
    outcomes = race(accept(night, suggestion), accept(night, suggestion, [(other.pk, spot)]))
    return [outcome.ok for outcome in outcomes], night.event.moves.count()


def test_a_suggestion_that_is_accepted_and_changed_at_once_moves_one_player():
    assert one_floor_accepts_while_another_chooses_somebody_else() == ([True, False], 1)


def test_without_the_lock_one_suggestion_moves_two_players(no_lock):
    assert one_floor_accepts_while_another_chooses_somebody_else() == ([True, True], 2)
