"""What the televisions' lists say, in every state of a night."""

import re
from datetime import timedelta
from html import unescape

import pytest

from rules_engine.room.seating import Spot
from tables.cage.services import prize_deals
from tables.cash.services import games
from tables.floor.services import ending
from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tables.seating.services import seats
from tests.cash.game import HI_LO, CashGame
from tests.dealer import Dealer
from tests.factories import Night
from tests.leagues.club import Club
from tests.lobbies import close_entry, count, plan
from tests.money.test_prizes import deal
from tests.publicity.house import choose
from tests.sample_lists import STAKES
from tests.tables.live.test_reach import counting
from tests.watching import Watcher, lists_of
from tournaments.core import topics
from tournaments.events.services import clock
from tournaments.publicity.selectors import Choices, Names

pytestmark = pytest.mark.django_db
OF_AN_EVENT = (topics.seat_list, topics.prizes, topics.leaders, topics.waitlist)


class Shown:
    def __init__(self, night, topic, pk=None):
        self.fragment = fragments.draw(topic(pk or night.event_id), Reader(for_one_use(), night.now))
        self.html = self.fragment.html
        self.words, self.is_empty = _words(self.html), "data-empty" in self.html
        self.rows = [_words(row) for row in re.findall(r"<li\b.*?</li>", self.html, re.DOTALL)]


def _words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def playing(*names, **terms):
    """At table 1, in this order."""
    night = Night(**terms)
    typed = {night.add(name).pk: Spot(1, seat) for seat, name in enumerate(names, 1)}
    night.do(lambda change: seats.draw(change, everyone=True, typed=typed))
    night.do(clock.start)
    return night


def test_every_list_says_why_it_is_empty_before_play_and_after_a_cancellation():
    night = Night()
    reasons = ("Seats have not been drawn yet", "No prizes yet", "Play has not started", "Nobody is waiting")
    for topic, reason in zip(OF_AN_EVENT, reasons, strict=True):
        shown = Shown(night, topic)
        assert shown.is_empty and reason in shown.words and "Starts Fri 5 Mar 2027, 19:00" in shown.words
    night.do(ending.cancel_event, reason="Sample")
    assert all("This event was cancelled" in Shown(night, topic).words for topic in OF_AN_EVENT)


def test_the_seat_list_follows_moves_busts_and_undo_and_ends_with_the_winner():
    night = playing("Zoe Ash", "Émile Birch", "ada Crane")
    assert Shown(night, topics.seat_list).rows == ["ada Crane 1 3", "Émile Birch 1 2", "Zoe Ash 1 1"]
    night.do(night.on(night.at(1, 1), seats.move_one, Spot(1, 1), Spot(1, 7)))
    shown = Shown(night, topics.seat_list)
    assert shown.rows[-1] == "Zoe Ash 1 7" and '"moved"><span class="clip">Zoe' in shown.html
    night.now = shown.fragment.until + timedelta(seconds=1)
    assert "moved" not in Shown(night, topics.seat_list).html
    bust = night.bust(night.at(1, 2))
    assert len(Shown(night, topics.seat_list).rows) == 2
    night.undo(bust)
    assert len(Shown(night, topics.seat_list).rows) == 3
    close_entry(night)
    night.bust(night.at(1, 2), night.at(1, 3), stacks=[100, 200])
    for topic in (topics.seat_list, topics.leaders, topics.waitlist):
        assert "This event has finished Won by Zoe Ash" in Shown(night, topic).words


def test_with_initials_the_seat_list_is_in_the_order_of_what_is_shown():
    night = playing("Ann Young", "Avi Birch", "Al Birch")
    choose(night, Choices(Names.INITIALS))
    assert Shown(night, topics.seat_list).rows == ["A. B. 1 2", "A. B. (2) 1 3", "A. Y. 1 1"]


def test_equal_prizes_are_one_band_from_which_those_that_are_taken_leave_with_their_names():
    night = playing(
        *"ABCDEF", buy_in=10_00, bounty=2_00, **plan(method="fixed", fixed=[50, 20, 20, 20, 20], guarantee=130)
    )
    close_entry(night)
    shown = Shown(night, topics.prizes)
    assert shown.rows == ["1st $50", "2nd–5th $20"]
    assert "Prize pool $130 $130 guaranteed Places paid 5 On the bubble Bounty $2" in shown.words
    night.bust(night.at(1, 6))
    night.bust(night.at(1, 5), night.at(1, 4), stacks=[100, 100])
    shown = Shown(night, topics.prizes)
    assert shown.rows == ["1st $50", "2nd–3rd $20", "=4th D $20", "=4th E $20"]
    assert "Next prize jump $50 at 1st place" in shown.words
    night.bust(night.at(1, 3), night.at(1, 2), stacks=[100, 200])
    assert Shown(night, topics.prizes).rows[:3] == ["1st A $50", "2nd B $20", "3rd C $20"]


def test_seats_and_gifts_are_prizes_and_a_long_gift_is_written_out():
    gifts = ["A trophy", "Dinner for two at the sample restaurant"]
    night = playing(*"ABCDE", buy_in=10_00, fee=0, **plan(method="seats", seat_value=15, gifts=gifts))
    shown = Shown(night, topics.prizes)
    assert shown.rows == [
        "1st A trophy A seat",
        "2nd A seat",
        "Dinner for two at the",
        "sample restaurant",
        "3rd A seat",
        "4th $5",
    ]
    assert "Seats 3" in shown.words


def test_the_shares_of_a_deal_are_shown_only_where_the_house_allows():
    night = playing(*"ABC", buy_in=100_00, fee=0, **plan(method="fixed", fixed=[200, 70, 30]))
    close_entry(night)
    night.do(deal(night, [night.event.stack] * 3, prize_deals.Method.CHIPS, left_to_play=30_00))
    assert Shown(night, topics.prizes).rows == ["1st + $30", "1st–3rd Deal"]
    night.bust(night.at(1, 3))
    assert Shown(night, topics.prizes).rows == ["1st + $30", "1st–2nd Deal", "3rd C Deal"]
    choose(night, Choices(shares=True))
    assert Shown(night, topics.prizes).rows == ["1st + $30", "Deal A $90", "Deal B $90", "3rd C $90"]


def test_leaders_are_ranked_only_once_known_stacks_differ_and_say_how_many_are_known():
    night = playing(*"ABCD", starting_stack=10_000)
    assert "No stack has been counted yet" in Shown(night, topics.leaders).words
    count(night, 10_000, 10_000)
    shown = Shown(night, topics.leaders)
    assert shown.is_empty and "The 2 stacks that are known are all 10,000" in shown.words
    count(night, 12_000, 6_000, 12_000)
    shown = Shown(night, topics.leaders)
    assert shown.rows == ["=1 A 12,000 BB", "=1 C 12,000 BB", "3 B 6,000 BB"]
    assert shown.words.startswith("Top known stacks") and "Stacks known 3 of 4 counted at 19:00" in shown.words
    count(night, 12_000, 6_000, 12_000, 10_000)
    assert Shown(night, topics.leaders).words.startswith("Chip leaders")
    choose(night, Choices(stacks=False))
    shown = Shown(night, topics.leaders)
    assert shown.is_empty and "12,000" not in shown.words and "12000" not in shown.html


def test_the_last_leader_shown_is_marked_as_level_with_one_who_is_not():
    night = Night.at_tables({1: 6, 2: 6}, starting_stack=10_000)
    count(night, *range(12_000, 11_400, -100))
    count(night, 9_000, 8_900, 8_800, 8_000, 8_000, 5_000, table=2)
    assert Shown(night, topics.leaders).rows[-2:] == ["9 Player 9 8,800 BB", "=10 Player 10 8,000 BB"]


def test_a_hand_reads_a_few_rows_for_the_leaders_and_sends_no_other_list():
    night = Night.at_tables({1: 6, 2: 9, 3: 9, 4: 9})
    dealer, watcher = Dealer(night).track(), Watcher()
    watcher.catch_up(names := lists_of(night.event), night.now)
    dealer.deal()
    dealer.fold_round()
    watcher.learn()
    with counting() as cost:
        assert list(watcher.draw(names)) == [topics.leaders(night.event_id)]
    assert cost["queries"] <= 2 and cost["rows"] <= 12


def test_the_waitlist_shows_its_order_and_a_called_players_time():
    night = playing(*"ABC", capacity=3, rules={"entries.call_minutes": 10})
    for name in "DEF":
        night.sign_up(name)
    assert Shown(night, topics.waitlist).rows == ["1 D", "2 E", "3 F"]
    night.bust(night.at(1, 1))
    shown, ends = Shown(night, topics.waitlist), night.now + timedelta(minutes=10)
    assert shown.rows == ["D", "1 E", "2 F"] and shown.fragment.until == ends
    assert f'data-left="{ends.timestamp() * 1000:.0f}"' in shown.html
    night.wait(minutes=11)
    assert Shown(night, topics.waitlist).rows[0] == "D Time is up"
    close_entry(night)
    assert Shown(night, topics.waitlist).is_empty


def test_the_cash_board_has_a_column_for_each_open_game():
    game = CashGame(size=2)
    game.sit(1)
    game.add("Ann"), game.add("Ben")
    other = CashGame(venue=game.venue, stake=HI_LO, table=None)
    words = Shown(game, topics.cash_board, game.venue.pk).words
    assert "1 table · 1 playing" in words and "No table yet Taking names" in words
    assert "$1–$2 No-limit Hold'em Buy in $40 to $400 Table 1 1 waiting Ann 1 Ben" in words
    other.do(games.end_game)
    assert "Omaha" not in Shown(game, topics.cash_board, game.venue.pk).words


def test_more_than_twelve_cash_games_share_pages_evenly():
    night = Night()
    assert Shown(night, topics.cash_board, night.venue.pk).is_empty
    for stake in STAKES[:13]:
        CashGame(venue=night.venue, stake=stake, table=None)
    assert [len(page) for page in Shown(night, topics.cash_board, night.venue.pk).fragment.view.pages] == [7, 6]


def test_the_board_has_what_is_running_then_what_is_to_come_then_the_winners():
    over = playing("Ann", "Ben", name="Lunch", capacity=2)
    close_entry(over)
    over.bust(over.at(1, 2))
    venue = over.venue
    Night(venue=venue, name="Late to start", capacity=2)
    CashGame(venue=venue, stake=HI_LO, table=None)
    CashGame(venue=venue, table=30).sit(1)
    Night.playing(2, venue=venue, name="Evening", capacity=2, starts_at=over.now + timedelta(minutes=5))
    rows = Shown(over, topics.board, venue.pk).rows
    expected = (
        "Playing Evening",
        "No-limit Hold'em Table 30",
        "Late to start",
        "Taking names",
        "Ann Winner · 2 entries",
    )
    assert all(words in row for words, row in zip(expected, rows, strict=True)), rows


def test_once_today_is_over_the_board_shows_the_next_events():
    over = playing("Ann", "Ben")
    Night(venue=over.venue, name="Next week", starts_at=over.now + timedelta(days=7))
    assert "Next week" not in Shown(over, topics.board, over.venue.pk).words
    close_entry(over)
    over.bust(over.at(1, 2))
    assert "Next week" in Shown(over, topics.board, over.venue.pk).rows[0]


def test_the_standings_follow_results_and_names_and_no_bust_adds_them_up():
    club, watcher = Club(), Watcher()
    topic = topics.standings(club.league.pk)
    night = club.start("2027-03-05", ["Ann Ash", "Ben Birch", "Cy Crane"])

    def drawn_again():
        return bool(watcher.catch_up([topic], night.now))

    assert drawn_again() and "No results yet" in watcher.shown[topic].html
    club.knock_out(night, "Cy Crane")
    assert not drawn_again()
    club.knock_out(night, "Ann Ash")
    if night.event.is_running:
        night.do(ending.finish)
    assert drawn_again()
    assert re.search("Standings, Q1 2027.* 1 Ben Birch.* 2 Ann Ash.* 3 Cy Crane", _words(watcher.shown[topic].html))
    choose(night, Choices(Names.INITIALS), club.second)
    assert drawn_again() and "B. B." in watcher.shown[topic].html and "Birch" not in watcher.shown[topic].html
