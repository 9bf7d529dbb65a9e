"""Mixed games at a table, in both modes."""

import json

import pytest

from rules_engine.games import Game, Limit
from rules_engine.hands.options import options
from rules_engine.room.plans import Move
from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import Break, Structure
from tables.bagging.selectors import last_hands
from tables.dealer.services import seats_mode
from tables.floor.selectors import floor_map
from tables.floor.services import busts
from tables.hands.services import modes
from tables.live.store import Reader, for_one_use
from tables.mixed import services
from tables.models import Seat
from tables.seating.services import seats
from tests.days import Days, bag_up, open_day
from tests.dealer import Dealer
from tests.mixed import level, playing, rotating, shown, stud, tracked
from tests.tables.bagging.evenings import call, flight
from tests.tablet import Tablet
from tests.watching import Watcher
from tournaments.entries.selectors import field
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


def banner(night, table=1):
    mixed = shown(night, table).mixed
    return mixed.game.name, mixed.note


def games_dealt(night):
    return [hand.setup.game for hand in night.table(1).hands.order_by("number")]


def counts(night, *chips):
    stacks = {night.at(1, seat).pk: stack for seat, stack in enumerate(chips, 1)}
    return {"entry": list(stacks)} | {f"stack_{entry}": stack for entry, stack in stacks.items()}


def test_an_ordinary_event_shows_and_stores_nothing():
    night, dealer, tablet = tracked(Structure(stages=[level()]))
    tablet.says("/ /")
    assert (shown(night).mixed, dealer.table.games_data) == (None, None)


def test_a_limit_level_gives_the_engine_its_bets():
    bets = level(small_blind=100, big_blind=200, small_bet=300, big_bet=800)
    _, dealer, tablet = tracked(Structure(stages=[bets]))
    assert dealer.deal().limit is Limit.FIXED_LIMIT
    assert options(dealer.hand.played()).max_to == 500
    tablet.says("1 2 > >")
    offer = options(dealer.hand.played())
    assert (offer.min_to, offer.max_to) == (800, 800)


def test_a_hand_keeps_its_game_when_the_level_changes():
    night, dealer, tablet = tracked(Structure(stages=[level(game="NLHE"), level(2, "PLO8")]))
    tablet.says("1")
    night.catch_up(minutes=21)
    assert banner(night) == ("No-limit Hold'em", "Next hand: Pot-limit Omaha Hi-Lo")
    assert not shown(night).keypad.has_low
    tablet.says("/1 >")
    assert games_dealt(night) == [Game.HOLDEM, Game.OMAHA_HI_LO]
    assert shown(night).keypad.has_low and dealer.hand.setup.big_blind == 400


def test_each_game_of_a_rotation_takes_its_own_stakes():
    night, dealer, tablet = tracked(rotating("Limit Hold'em", "PLO", hands=2))
    assert banner(night) == ("Fixed-limit Hold'em", "2 hands left, then Pot-limit Omaha")
    tablet.says("/ >")
    assert banner(night) == ("Fixed-limit Hold'em", "Last hand, then Pot-limit Omaha")
    tablet.says("/ / / /")
    dealt = [hand.setup for hand in dealer.table.hands.order_by("number")]
    limit, pot = (Limit.FIXED_LIMIT, 200, 0, 400), (Limit.POT_LIMIT, 100, 100, None)
    assert [(one.limit, one.big_blind, one.ante, one.big_bet) for one in dealt] == [limit, limit, pot, pot, limit]


def test_a_round_has_a_hand_for_each_player_who_began_it():
    night = playing(rotating("NLHE", "PLO"), {1: 4})
    night.next_hand(1)
    night.bust(night.at(1, 4))
    assert banner(night)[1] == "3 hands left, then Pot-limit Omaha"
    for _ in range(3):
        night.next_hand(1)
    assert banner(night) == ("Pot-limit Omaha", "3 hands left, then No-limit Hold'em")


def test_undo_goes_back_across_a_change_of_game():
    night, _, tablet = tracked(rotating("NLHE", "PLO", hands=1))
    tablet.says("/ 2 -")
    assert banner(night)[0] == "Pot-limit Omaha"
    tablet.says("-")
    assert banner(night)[0] == "No-limit Hold'em"
    tablet.says("/ /")
    assert games_dealt(night) == [Game.HOLDEM, Game.OMAHA]


def test_undo_in_seats_mode_takes_back_a_hand_and_a_correction():
    night = playing(rotating("HORSE", hands=2))
    tablet, before = Tablet(night), banner(night)
    tablet.tell("next-hand")
    tablet.tell("game", game=3, left=1)
    assert banner(night) == ("Stud", "Last hand, then Stud Hi-Lo")
    tablet.says("-")
    assert banner(night) == ("Fixed-limit Hold'em", "Last hand, then Fixed-limit Omaha Hi-Lo")
    tablet.says("-")
    assert banner(night) == before


def test_the_button_moves_into_stud_and_then_waits():
    night, buttons = playing(rotating("LHE", "Razz", hands=2)), []
    night.set_button(1, 1)
    for _ in range(6):
        buttons.append(night.table(1).positions.button)
        night.next_hand(1)
    assert buttons == [1, 2, 3, 3, 3, 1]


def test_a_tracked_table_gets_through_a_round_of_stud_and_back():
    night, dealer, tablet = tracked(rotating("LHE", "Razz", hands=2))
    tablet.says("/ /")
    assert "does not track Razz" in shown(night).alerts.play[-1].words
    tablet.tell("mode", mode="seats")
    assert banner(night) == ("Razz", "2 hands left, then Fixed-limit Hold'em")
    assert not any(chair.blind for chair in shown(night).seats.chairs)
    night.refuses(dealer.work(modes.track, {}), "does not track Razz")
    tablet.tell("next-hand")
    tablet.tell("next-hand")
    assert shown(night).seats.prompt.buttons[0].label == "Count the stacks"
    night.refuses(dealer.work(modes.track, {}), "No stack was entered", sure=False)
    each = night.event.starting_stack
    tablet.tell("mode", mode="action", **counts(night, each - 900, each, each + 900))
    assert banner(night) == ("Fixed-limit Hold'em", "2 hands left, then Razz")
    setup = dealer.deal()
    assert (setup.button_seat, [one.stack - each for one in setup.players]) == (3, [-900, 0, 900])
    assert not tablet.listed


def test_the_same_with_no_connection():
    night, dealer, tablet = tracked(rotating("LHE", "Razz", hands=1))
    each = night.event.starting_stack
    tablet.cut_off().says("/")
    tablet.tell("mode", mode="seats")
    tablet.tell("next-hand")
    tablet.tell("mode", mode="action", **counts(night, each - 900, each, each + 900))
    tablet.says("/")
    tablet.come_back()
    assert not tablet.listed and len(games_dealt(night)) == 2
    assert (dealer.hand.setup.button_seat, sum(dealer.stacks.values())) == (2, 3 * each)


def test_a_hand_entered_during_stud_is_listed_until_the_game_is_corrected():
    night, _, tablet = tracked(rotating("LHE", "Razz", hands=1))
    tablet.says("/")
    night.wait(minutes=1)
    [key] = tablet.says("/")
    assert "does not track" in tablet.outcomes[key].message and tablet.listed
    tablet.tell("game", game=0, left=1, sure=1)
    assert not tablet.listed and len(games_dealt(night)) == 2


def test_stacks_are_counted_after_a_level_that_nobody_tracked():
    night, dealer, tablet = tracked(Structure(stages=[level(), stud(), level(2)]))
    tablet.says("/")
    night.catch_up(minutes=41)
    night.refuses(dealer.dealing(), "Razz has been played, untracked")
    tablet.tell("mode", mode="seats")
    tablet.tell("mode", mode="action", **counts(night, *dealer.stacks.values()))
    assert dealer.deal().big_blind == 400


def test_untracked_stacks_neither_leave_play_nor_travel_as_known():
    night, dealer, _ = tracked(Structure(stages=[level(), stud()]), {1: 4, 2: 3})
    Dealer(night, 2).track()
    night.catch_up(minutes=25)
    chips, mover = field.summary(night.event).chips, night.at(1, 3)
    night.do(dealer.work(busts.bust, {night.at(1, 4).pk: None}))
    night.do(lambda change: str(seats.move(change, [Move(mover.pk, Spot(1, 3), Spot(2, 5))])))
    assert field.summary(night.event).chips == chips
    assert Seat.objects.get(entry=mover).needs_count


def test_a_hand_dealt_just_before_stud_is_questioned_and_entered():
    night, _, tablet = tracked(Structure(stages=[level(), stud()]))
    night.catch_up(minutes=20, seconds=10)
    [key] = tablet.says("/")
    assert "Razz has begun" in tablet.outcomes[key].message
    tablet.tell("retry", of=key, sure=1)
    assert games_dealt(night) == [Game.HOLDEM]


def test_late_hands_are_ruled_under_the_level_of_their_time():
    night, _, tablet = tracked(Structure(stages=[level(game="PLO"), level(game="NLHE"), stud()]))
    tablet.cut_off().says("/")
    night.catch_up(minutes=21)
    tablet.says("/")
    night.catch_up(minutes=25)
    tablet.come_back()
    assert games_dealt(night) == [Game.OMAHA, Game.HOLDEM] and not tablet.listed


def test_late_hands_keep_the_game_from_before_the_floors_correction():
    night, dealer, tablet = tracked(rotating("NLHE", "PLO", "PLO8", hands=2))
    tablet.cut_off().says("/ / /")
    night.wait(seconds=20)
    night.do(dealer.work(services.correct, 2, 2))
    tablet.come_back()
    assert games_dealt(night) == [Game.HOLDEM, Game.HOLDEM, Game.OMAHA]
    assert banner(night) == ("Pot-limit Omaha Hi-Lo", "2 hands left, then No-limit Hold'em")


def test_late_hands_count_though_the_floor_has_placed_the_button():
    night = playing(rotating("NLHE", "PLO", hands=4))
    tablet = Tablet(night).cut_off()
    tablet.tell("next-hand")
    night.wait(seconds=20)
    night.set_button(1, 2)
    tablet.come_back()
    assert banner(night)[1].startswith("3 hands left")


def test_a_correction_in_mid_hand_outlasts_taking_the_deal_back():
    night, dealer, _ = tracked(rotating("NLHE", "PLO", hands=4))
    dealer.deal()
    night.do(dealer.work(services.correct, 1, 2))
    assert banner(night) == ("No-limit Hold'em", "Next hand: Pot-limit Omaha")
    dealer.undo()
    assert dealer.deal().game is Game.OMAHA


def test_a_level_with_its_own_game_sets_the_rotation_aside():
    mix = rotating("LHE", "PLO", hands=2)
    night, dealer, tablet = tracked(
        Structure(stages=[mix.stages[0], level(game="PLO8"), mix.stages[1]], rotation=mix.rotation)
    )
    tablet.says("/")
    night.catch_up(minutes=21)
    night.refuses(dealer.work(services.correct, 1, 1), "do not rotate")
    tablet.says("/ /")
    night.catch_up(minutes=21)
    tablet.says("/ /")
    assert games_dealt(night) == [Game.HOLDEM, Game.OMAHA_HI_LO, Game.OMAHA_HI_LO, Game.HOLDEM, Game.OMAHA]


def test_every_kept_screen_follows_the_games():
    night, dealer, tablet = tracked(Structure(stages=[level(), level()]))
    hub, mix = Watcher(), rotating("LHE", "Razz", hands=1)
    edited = Structure(stages=[level(), mix.stages[0], stud()], rotation=mix.rotation)
    for step in (
        lambda: None,
        lambda: night.do(lambda change: clock.edit_structure(change, edited)),
        lambda: tablet.says("/"),
        lambda: night.do(dealer.work(services.correct, 0, 1)),
        lambda: night.catch_up(minutes=41),
        lambda: tablet.tell("mode", mode="seats"),
    ):
        step()
        hub.check(night.event, night.now)
    assert banner(night) == ("Razz", "")


def test_skipping_a_break_keeps_the_rotation():
    mix = rotating("HORSE")
    night = playing(
        Structure(stages=[mix.stages[0], Break(minutes=5, optional=True), mix.stages[1]], rotation=mix.rotation)
    )
    night.do(lambda change: clock.skip_break(change, 1))
    assert night.event.game_name == "HORSE"


def test_the_floors_map_has_no_blinds_during_stud():
    night, marked = playing(rotating("LHE", "Razz", hands=1)), []
    for _ in range(3):
        chairs = floor_map.chairs(Reader(for_one_use(), night.now), night.event_id)[1]
        marked.append({chair.blind for chair in chairs} - {""})
        night.next_hand(1)
    assert marked == [{"SB", "BB"}, set(), {"SB", "BB"}]


@pytest.mark.parametrize("first_taps", [None, "", "1"])
def test_a_tablet_is_told_the_headings_that_its_next_hands_will_have(first_taps):
    night = playing(rotating("LHE", "PLO"))
    tablet = Tablet(night)
    if first_taps is not None:
        Dealer(night).track()
        tablet.says(first_taps)
    for name, note, stakes in json.loads(shown(night).mixed.ahead)[:5]:
        assert (*banner(night), shown(night).mixed.stakes) == (name, note, stakes)
        if first_taps is None:
            night.next_hand(1)
        else:
            tablet.says("/1" if night.table(1).hands.filter(status="live") else "/")
    assert banner(night) == ("Pot-limit Omaha", "Last hand, then Fixed-limit Hold'em")


def test_players_join_the_game_of_the_table_that_they_are_drawn_to():
    night = playing(rotating("LHE", "Razz", "PLO", hands=2), {1: 5, 2: 5})
    for number in (1, 1, 1, 2, 2, 2, 2):
        night.next_hand(number)
    before = {number: banner(night, number) for number in (1, 2)}
    night.bust(night.at(2, 5))
    night.accept()
    [final] = [number for number, count in night.counts().items() if count]
    assert banner(night, final) == before[final]


def test_a_later_day_takes_the_rotation_up_where_it_stopped():
    mix = rotating("Razz", "LHE", hands=3)
    days = Days(flights=1)
    [first], [later] = days.flights, days.later
    for night in (first, later):
        night.do(lambda change: clock.edit_structure(change, mix))
    first.add_many(3)
    first.draw()
    first.do(clock.start)
    for _ in range(3):
        first.next_hand(1)
    first.catch_up(minutes=21)
    bag_up(first)
    open_day(later)
    assert banner(later) == ("Fixed-limit Hold'em", "2 hands left, then Razz")
    later.do(clock.resume)
    later.do(later.tap(1, seats_mode.all_arrived))
    dealt = Dealer(later).track().deal()
    assert (dealt.limit, dealt.big_blind, dealt.big_bet) == (Limit.FIXED_LIMIT, 400, 800)
    assert banner(later) == ("Fixed-limit Hold'em", "2 hands left, then Razz")


def test_each_of_the_last_hands_counts_once_into_stud_and_out_of_it():
    night = flight({1: 3}, structure_data=rotating("LHE", "Razz", hands=1).model_dump(mode="json"))
    dealer, tablet, left = Dealer(night).track(), Tablet(night), []
    call(night, 3)
    for taps in (
        lambda: tablet.says("/"),
        lambda: tablet.tell("mode", mode="seats"),
        lambda: tablet.tell("next-hand"),
        lambda: tablet.tell("mode", mode="action", **counts(night, *dealer.stacks.values())),
        lambda: tablet.says("/"),
    ):
        taps()
        left.append(last_hands.left(last_hands.call(night.event), 1))
    assert left == [2, 1, 0, 1, 0]
    assert len(games_dealt(night)) == 2 and not tablet.listed
