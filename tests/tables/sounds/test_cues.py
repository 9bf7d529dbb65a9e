from datetime import timedelta

import pytest

from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import Break, Level, Structure
from tables.live.store import Reader, for_one_use
from tables.seating.services import floor_plan, seats
from tables.sounds import speech
from tables.sounds.selectors.clock_cues import clock_cues
from tables.sounds.selectors.field_cues import bubble_cues, move_cues
from tests.dealer import Dealer
from tests.factories import Night
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db
STAGES = (
    Level(small_blind=100, big_blind=200, minutes=10),
    Level(small_blind=1_500, big_blind=3_000, ante=3_000, minutes=1),
    Break(minutes=15),
    Level(small_blind=2_000, big_blind=4_000, minutes=10),
)


def playing(seating=None, **terms):
    night = Night.at_tables(seating or {1: 2}, start=False, **terms)
    night.do(lambda change: clock.edit_structure(change, Structure(stages=STAGES)))
    night.do(clock.start)
    return night


def cues(night):
    read = Reader(for_one_use(), night.now)
    return [cue for load in (clock_cues, bubble_cues, move_cues) for cue in read(load, night.event_id)]


def sounding(night):
    """The cues for this instant."""
    return [cue for cue in cues(night) if cue.at == night.now]


def after(night, service, *arguments):
    """What a change sounds, when it is made a few seconds after the last."""
    night.wait(seconds=5)
    night.last = night.do(lambda change: service(change, *arguments))
    return [cue.sound for cue in sounding(night)]


def after_undoing(night, outcome):
    night.wait(seconds=5)
    before = cues(night)
    assert night.undo(outcome).ok
    return [cue for cue in cues(night) if cue not in before and outcome.logged.at <= cue.at <= night.now]


def test_a_running_clock_lists_its_sounds_ahead_and_a_one_minute_level_has_no_warning():
    night = playing()
    ahead = [((cue.at - night.now) / timedelta(minutes=1), cue.sound, cue.words) for cue in cues(night)]
    assert ahead[:6] == [
        (0, "level", "Level 1. The blinds are 100 and 200."),
        (9, "minute", ""),
        (10, "level", "Level 2. The blinds are 15 hundred and 3 thousand, with an ante of 3 thousand."),
        (11, "break", "A break of 15 minutes."),
        (25, "minute", ""),
        (26, "level", "Level 3. The blinds are 2 thousand and 4 thousand."),
    ]


def test_a_level_is_the_same_cue_before_and_after_the_scheduler_records_it():
    night = playing()
    [foreseen] = [cue for cue in cues(night) if cue.key == "stage:1"]
    night.catch_up(minutes=10)
    assert sounding(night) == [foreseen]


def test_nothing_sounds_before_the_start_or_in_a_pause_and_a_resume_repeats_no_warning():
    assert cues(Night.at_tables({1: 2}, start=False)) == []
    night = playing()
    night.wait(minutes=9, seconds=20)
    after(night, clock.pause)
    assert cues(night) == []
    after(night, clock.resume)
    first = cues(night)[0]
    assert (first.sound, first.at - night.now) == ("level", timedelta(seconds=35))


def test_time_taken_off_sounds_what_it_passes_and_time_added_brings_the_warning_back():
    night = playing()
    assert after(night, clock.shift, -60, 0) == []
    assert after(night, clock.shift, -8 * 60, 0) == ["minute"]
    assert after(night, clock.shift, -10, 0) == []
    assert after(night, clock.shift, 60, 0) == []
    assert (cues(night)[0].sound, cues(night)[0].at - night.now) == ("minute", timedelta(seconds=30))
    assert after(night, clock.shift, -120, 0) == ["level"]


def test_a_jump_either_way_sounds_and_its_undo_does_not():
    night = playing()
    assert after(night, clock.jump, 2, 0) == ["break"]
    assert after_undoing(night, night.last) == []
    assert after(night, clock.jump, 3, 0) == ["level"]
    assert after(night, clock.jump, 3, 3) == []
    assert after(night, clock.jump, 0, 3) == ["level"]
    assert sounding(night)[0].words.startswith("Level 1.")


def test_undoing_a_long_pause_passes_levels_in_silence():
    night = playing()
    after(night, clock.pause)
    night.wait(minutes=12)
    assert after_undoing(night, night.last) == []


def test_an_edit_of_the_structure_is_silent_and_changes_what_will_be_said():
    night = playing()
    assert after(night, clock.edit_structure, Structure(stages=(STAGES[0], Break(minutes=90), *STAGES[1:]))) == []
    assert [cue.words for cue in cues(night)][:2] == ["", "A break of 1 hour and 30 minutes."]


def test_hand_for_hand_sounds_what_its_hands_run_the_clock_down_to():
    night = playing({1: 2, 2: 2}, rules={"placing.hand_for_hand_minutes": 3})
    heard = [after(night, clock.next_hand_for_hand, hand) for hand in range(5)]
    assert heard == [[], [], [], ["minute"], ["break"]]


def test_a_broken_table_is_one_sound_and_its_undo_is_none():
    night = playing({1: 4, 2: 4, 3: 3}, table_size=5)
    night.do(lambda change: floor_plan.set_break_order(change, 3, 1))
    night.bust(night.at(1, 1))
    night.wait(seconds=5)
    broken = night.accept()
    assert night.event.moves.count() == 3
    assert [cue.sound for cue in sounding(night)] == ["move"]
    assert after_undoing(night, broken) == []


def test_a_move_out_of_a_tracked_hand_sounds_when_the_hand_ends():
    night = playing({1: 3, 2: 3})
    dealer = Dealer(night).track()
    dealer.deal()
    night.wait(seconds=5)
    night.do(night.on(night.at(1, 1), seats.move_one, Spot(1, 1), Spot(2, 5)))
    assert "move" not in [cue.sound for cue in cues(night)]
    night.wait(seconds=45)
    dealer.fold_round()
    assert [cue.sound for cue in sounding(night)] == ["move"]


def test_a_move_that_is_undone_during_the_hand_stays_silent_when_it_ends():
    night = playing({1: 3, 2: 3})
    dealer = Dealer(night).track()
    dealer.deal()
    assert night.undo(night.do(night.on(night.at(1, 1), seats.move_one, Spot(1, 1), Spot(2, 5)))).ok
    dealer.fold_round()
    assert "move" not in [cue.sound for cue in cues(night)]


def bust(night, *numbers):
    night.wait(seconds=30)
    night.last = night.bust(*(night.at(1, seat) for seat in numbers), stacks=numbers)
    return [cue.words for cue in sounding(night) if cue.sound == "bubble"]


def test_the_bubble_sounds_when_it_is_reached_and_when_it_bursts_and_not_on_an_undo():
    night = playing({1: 7}, qualifiers=4, entry_levels=0)
    assert bust(night, 1) == []
    assert bust(night, 2) == ["We are on the bubble."]
    assert bust(night, 3) == ["The bubble has burst."]
    assert after_undoing(night, night.last) == []
    assert bust(night, 4, 5) == ["The bubble has burst."]
    assert bust(night, 6) == []


def test_the_bubble_waits_for_entry_to_close():
    night = playing({1: 5}, qualifiers=3, entry_levels=1)
    assert bust(night, 1) == []
    assert after(night, clock.jump, 3, 0) == ["level", "bubble"]


@pytest.mark.parametrize(
    ("chips", "said"),
    [
        (25, "25"),
        (1_000, "1 thousand"),
        (1_200, "12 hundred"),
        (1_250, "1 thousand 250"),
        (12_500, "12 thousand 500"),
        (250_000, "250 thousand"),
        (1_000_000, "1 million"),
        (1_250_000, "1.25 million"),
        (1_125_000, "1 million 125 thousand"),
        (999_990_000, "999.99 million"),
        (10**12, "1 trillion"),
    ],
)
def test_amounts_are_said_as_at_a_table(chips, said):
    assert speech.amount(chips) == said
