import pytest

from rules_engine.room.plans import PlanKind
from rules_engine.rules import rulebook_file
from rules_engine.rules.sections.seating import Seating
from tables.dealer.services import seats_mode
from tables.history.services import undo
from tables.seating.services import floor_plan, halts, seats, suggestions
from tests.dealer import Dealer
from tests.factories import Night, house
from tests.floor_screen import floor_screen
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Action

pytestmark = pytest.mark.django_db


def thirteen(*numbers, seating=None, **terms):
    """At four tables of four. Three hold twelve."""
    rules = {"seating.redraw_at": list(numbers or (12, 8))}
    return Night.at_tables(seating or {1: 3, 2: 3, 3: 3, 4: 4}, table_size=4, capacity=16, rules=rules, **terms)


def kind(night):
    return (suggestion := night.suggestion()) and suggestion.plan.kind


def spots(night):
    return {entry.pk: night.spot(entry) for entry in night.seated()}


def test_each_number_has_one_redraw_at_the_fewest_tables_with_new_buttons():
    night = thirteen()
    assert kind(night) is None
    night.bust(night.at(4, 1))
    assert floor_screen(night).tables.suggestion.title.startswith("Redraw all 12 players, and break table")
    cards = night.event.log.filter(action=Action.HIGH_CARD).count()
    assert night.accept().message.startswith("12 players have new seats, at tables")
    assert list(night.counts().values()) == [4, 4, 4]
    assert night.event.log.filter(action=Action.HIGH_CARD).count() == cards + 3
    for number in night.counts():
        night.bust(night.seated(number)[0])
        assert kind(night) is None
    night.bust(night.seated()[0])
    night.accept()
    assert (list(night.counts().values()), kind(night)) == ([4, 4], None)


def test_a_double_bust_past_two_numbers_brings_one_redraw():
    night = thirteen(12, 11)
    night.bust(night.at(4, 1), night.at(4, 2), stacks=[100, 200])
    assert night.suggestion().plan.redraws == (12, 11)
    night.accept()
    assert kind(night) is None


def test_a_field_that_was_never_above_the_number_has_none():
    assert kind(thirteen(13, 27)) is None


def test_a_comeback_above_the_number_puts_it_off_and_a_late_entry_does_not_repeat_it():
    night = thirteen()
    assert night.undo(night.bust(night.at(4, 1))).ok
    assert kind(night) is None
    night.bust(night.at(4, 1))
    night.accept()
    night.bust(night.add())
    assert kind(night) is not PlanKind.REDRAW


def test_a_field_that_grows_a_table_past_the_number_has_its_redraw_again():
    night = thirteen()
    night.bust(night.at(4, 1))
    night.accept()
    for late in night.add_many(4):
        assert kind(night) is not PlanKind.REDRAW
        night.bust(late)
    assert night.suggestion().plan.redraws == (12,)


def test_undo_gives_back_the_seats_the_buttons_and_the_suggestion():
    night = thirteen()
    night.bust(night.at(4, 1))
    before = spots(night), [night.table(number).positions for number in sorted(night.counts())]
    assert night.undo(night.accept()).ok
    assert (spots(night), [night.table(number).positions for number in sorted(night.counts())]) == before
    assert kind(night) is PlanKind.REDRAW


def test_one_that_is_skipped_gives_way_to_the_break_and_can_be_brought_back():
    night = thirteen()
    night.bust(night.at(4, 1))
    key = night.suggestion().key
    skipped = night.do(lambda change: suggestions.dismiss(change, key))
    assert kind(night) is PlanKind.BREAK
    assert night.undo(skipped).ok
    assert kind(night) is PlanKind.REDRAW


def test_the_final_table_does_for_a_redraw_at_its_own_number():
    night = thirteen(4, seating={1: 3, 2: 2})
    night.bust(night.at(1, 1))
    assert kind(night) is PlanKind.FINAL
    drawn = night.accept()
    assert kind(night) is None
    assert night.undo(drawn).ok
    assert night.event.room.redrawn_at == []


def test_a_locked_player_is_offered_their_own_seat_and_the_floor_confirms_it():
    night = thirteen(now=None)
    night.bust(night.at(4, 1))
    staying = night.suggestion().plan.moves[0].target.table
    locked, floor = night.seated(staying)[0], Visitor(night.director)
    own = night.spot(locked)
    night.do(night.on(locked, seats.lock_seat, locked=True))
    suggestion = night.suggestion()
    assert "Say where" in floor.refused("accept", night.code, seen=suggestion.key)
    choices = floor.page("change-sheet", night.code).context["choices"]
    chosen = [next(spot.value for spot in choice.spots if spot.is_chosen) for choice in choices]
    floor.do("accept", night.code, seen=suggestion.key, entry=[choice.entry.pk for choice in choices], spot=chosen)
    assert (night.spot(locked), kind(night)) == (own, None)


def test_hand_for_hand_it_waits_for_every_table_and_holds_the_next_hand():
    night = thirteen(entry_levels=0)
    night.do(lambda change: halts.call_next_hand(change, 0))
    night.bust(night.at(4, 1))
    for number in night.counts():
        assert kind(night) is None
        night.do(night.tap(number, seats_mode.next_hand, night.table(number).hand_number))
    assert (kind(night), night.event.hand_for_hand) == (PlanKind.REDRAW, 1)
    night.accept()
    assert night.event.hand_for_hand == 2


def test_players_in_a_tracked_hand_finish_it_first_and_no_chip_is_lost():
    night = thirteen()
    dealer = Dealer(night, 1).track()
    dealer.deal()
    playing, chips = [entry.pk for entry in night.seated(1)], field.summary(night.event).chips
    night.bust(night.at(4, 1))
    night.accept()
    assert set(night.event.moves.filter(waiting=True).values_list("entry", flat=True)) <= set(playing)
    dealer.fold_round()
    assert not night.event.moves.filter(waiting=True).exists()
    assert sum(entry.chips for entry in night.seated()) == chips - 10_000


def test_a_room_that_accepts_by_itself_redraws_and_does_not_again_on_the_undo():
    night = thirteen()
    night.do(lambda change: floor_plan.set_room(change, 1, auto_accept=True))
    night.bust(night.at(4, 1))
    drawn = night.event.log.get(action=Action.FIELD_REDRAWN)
    night.do(lambda change: undo.undo(change, drawn.pk))
    assert len(night.counts()) == 4


@pytest.mark.parametrize(("typed", "stored"), [("8 and 12", (12, 8)), ("27,18, 18", (27, 18)), ("", ()), ("0", ())])
def test_the_numbers_are_typed_in_the_rules_editor(typed, stored):
    night = Night(now=None, rules={"seating.redraw_at": [45]})
    director = Visitor(night.director)
    seen = director.page("event-rules", night.code).context["seen"]
    assert "Each number" in director.refused("event-rules", night.code, seen=seen, **{"seating.redraw_at": "27, 1"})
    director.do("event-rules", night.code, seen=seen, **{"seating.redraw_at": typed})
    assert night.event.rulebook.seating.redraw_at == stored


def test_the_numbers_read_as_a_sentence_and_survive_a_file():
    rules = house("standard", {"seating.redraw_at": [18, 45, 27]})
    assert "when 45, 27 and 18 players are left" in rules.rulebook.seating.cite("redraw_at")
    assert rulebook_file.read(rulebook_file.write(rules).encode()) == rules
    assert not [sentence for sentence in Seating().sentences() if "set number of players." in sentence]
