import json

import pytest
from pokerkit import HandHistory

from rules_engine.errors import Refusal
from rules_engine.hands.phh.files import MOST_BYTES, MOST_HANDS
from rules_engine.hands.phh.reading import replay_file
from tests.rules_engine.hands.dealing import RULEBOOKS

DEAL = ["d dh p1 AcAd", "d dh p2 KcKd", "d dh p3 ????"]
BOARD = ["d db 2c7d9h", "d db Js", "d db 3d"]
ALL_IN = ["p3 f", "p1 cbr 1000", "p2 cc"]


def phh(*actions, deal=DEAL, **changes):
    """`changes` are written as TOML; None leaves a field out."""
    fields = {
        "variant": '"NT"',
        "antes": "[0, 0, 0]",
        "blinds_or_straddles": "[50, 100, 0]",
        "min_bet": "100",
        "starting_stacks": "[2000, 1000, 1000]",
        "actions": json.dumps([*deal, *actions]),
    }
    return "".join(f"{key} = {value}\n" for key, value in (fields | changes).items() if value is not None)


def answers(text):
    return [hand.answer for hand in replay_file(text.encode() if isinstance(text, str) else text, RULEBOOKS.get)]


def answer(*actions, **changes):
    [only] = answers(phh(*actions, **changes))
    return only


@pytest.mark.parametrize(
    "text", [phh(deal=[]), phh(deal=DEAL[:2]), phh("p3 f", "p1 cc", "p2 cc"), phh(*ALL_IN, *BOARD[:2])]
)
def test_a_replay_waits_for_cards(text):
    assert answers(text) == [{"to_act": None}]


def test_a_showdown_that_needs_an_unknown_card_is_not_over():
    hands = ["p3 cbr 1000", "p1 f", "p2 cc", *BOARD]
    assert answer(*hands) == answer(*hands, "p3 sm -") == answer(*hands, "p3 sm As??") == {"to_act": None}
    assert answer(*ALL_IN, "d db ??????", *BOARD[1:]) == {"to_act": None}
    assert answer(*hands, "p3 sm AsAh") == {"stacks": [1950, 0, 2050]}


@pytest.mark.parametrize(
    "rest",
    [
        BOARD,
        ["p1 sm -", "p2 sm KdKc", *BOARD],
        [*BOARD, "p2 sm KcKd # beaten", "", "# over", "p1 sm AcAd"],
        ["p1 cc", BOARD[0], "p1 cc", *BOARD[1:], "p1 cc"],
        ["p2 sm", "p1 sm"],
    ],
)
def test_every_way_of_writing_an_all_in_ends_the_same(rest):
    assert answer(*ALL_IN, *rest) == {"stacks": [3000, 0, 1000]}


def test_a_raise_that_nobody_could_call_counts_as_a_call():
    assert answer("p3 cbr 1000", "p1 cbr 1100", "p2 f", *BOARD, "p3 sm") == {"stacks": [3100, 900, 0]}


def test_the_winner_may_show_after_everyone_folds():
    assert answer("p3 f", "p1 f", "p2 sm -") == {"stacks": [1950, 1050, 1000]}


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["p3 cbr 150"], "p3 cannot raise to 150: the least raise is to 200"),
        (["p3 cbr 150.5"], "whole number"),
        (["p3 cbr -200"], "whole number"),
        (["p3 cbr " + "9" * 5000], "whole number"),
        (["p4 f"], "p4 is not in this hand"),
        (["p0 f"], "p0 is not in this hand"),
        (["px f"], "not a player"),
        (["p3 sd"], "not an action"),
        (["p3 f\nand more"], "not an action"),
        ([7], "must be text"),
        (["p3 sm AsAh"], "before the betting is over"),
        (["p3 sm"], "before the betting is over"),
        (["d dh p3 2c3c"], "already been dealt"),
        (["p3 f", "p1 cc", "p2 cc", "p1 cc"], "before the flop is dealt"),
        (["p3 f", "p1 cc", "p2 cc", "d db 2c7d"], "three cards"),
        (["p3 f", "p1 cc", "p2 cc", "d db 2c7d1x"], "not a card"),
        (["p3 f", "p1 f", "p2 cc"], "betting is over"),
        (["p3 f", "p1 f", "d db 2c7d9h"], "no more cards"),
        ([*ALL_IN, *BOARD, "d db 4d"], "no more cards"),
        ([*ALL_IN, BOARD[0], "p1 cbr 500"], "betting is over"),
        ([*ALL_IN, "p1 sm AsAh"], "was dealt AcAd"),
        ([*ALL_IN, "p3 sm 2s2h"], "has folded"),
        (["p3 cbr 1000", "p1 f", "p2 cc", "p3 sm Ac2h"], "two places"),
    ],
)
def test_a_bad_action_is_named_with_its_hand(actions, words):
    error = answer(*actions)["error"]
    assert words in error
    assert f"(hand 1, action {len(actions) + 3}: " in error
    assert "\n" not in error and len(error) < 250


def test_nobody_acts_before_the_deal_is_finished():
    assert "hole cards" in answer("p3 f", deal=DEAL[:2])["error"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"variant": '"F7S"'}, "'F7S' is not supported"),
        ({"variant": "[1]"}, "variant must be text"),
        ({"variant": '"PO"'}, "must have 4 cards"),
        ({"variant": '"FT"'}, "small_bet is missing"),
        ({"min_bet": "true"}, "not true"),
        ({"min_bet": "100.5"}, "not 100.5"),
        ({"min_bet": "0"}, "not 0"),
        ({"min_bet": "0x" + "f" * 5000}, "that large"),
        ({"starting_stacks": "[inf, 5, 5]"}, "not inf"),
        ({"starting_stacks": "[5]"}, "two players"),
        ({"starting_stacks": "[[5], 5, 5]"}, "not a list"),
        ({"antes": "[0, 0]"}, "2 amounts for 3 players"),
        ({"antes": "2024-01-01"}, "must be a list"),
        ({"blinds_or_straddles": "[50, 100, 200.5]"}, "not 200.5"),
        ({"min_bet": "1e300"}, "whole numbers"),
        ({"_penalised": "[1, 2, 3]"}, "Everybody is serving a penalty"),
        ({"blinds_or_straddles": "[0, 0, 0]"}, "no big blind"),
        ({"ante_trimming_status": "1"}, "true or false"),
        ({"actions": None}, "actions is missing"),
        ({"actions": json.dumps([""] * 1001)}, "more than 1,000"),
        ({"_smallest_chip": "0"}, "_smallest_chip"),
        ({"_max_bet": "50"}, "top of the spread"),
        ({"_game": '"stud"'}, "_game must be one of"),
        ({"_betting": "{ raise_cap = true }"}, "raise_cap"),
        ({"_winners": "[[1]]"}, "_winners"),
        ({"_dead_hands": "[[99, 1]]"}, "_dead_hands"),
    ],
)
def test_a_bad_field_is_named_with_its_hand(changes, words):
    error = answer(**changes)["error"]
    assert words in error and "(hand 1" in error


@pytest.mark.parametrize(
    "broken", ["actions = [", "x = " + "[" * 5000, "x = " + "9" * 5000, "a." * 50_000 + "a = 1", "min_bet = 1"]
)
def test_a_broken_hand_does_not_stop_the_others(broken):
    good = phh("p3 f", "p1 f")
    first, second, third = answers(f"[1]\n{good}[2]\n{broken}\n[3]\n{good}")
    assert first == third == {"stacks": [1950, 1050, 1000]}
    assert second["error"].endswith("(hand 2)")


def test_a_syntax_error_gives_its_line_in_the_whole_file():
    assert "line 9," in answers(f"[1]\n{phh()}[2]\n= 5\n")[1]["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_as_windows_saves_it_reads_the_same(encoding):
    text = "[1]\n" + phh("p3 f", players='["Zoë", "B", "C"]')
    assert answers(text.replace("\n", "\r\n").encode(encoding)) == answers(text)
    assert answers(text)[0]["to_act"] == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no hands"),
        (b"\x81\x8d\xff", "not text"),
        (b"\xff\xfea", "not text"),
        *((phh(players='["Zoë", "B", "C"]').encode(other), "not text in UTF-8") for other in ("utf-16", "cp1252")),
        *((phh().encode(unmarked), "not text in UTF-8") for unmarked in ("utf-16-le", "utf-16-be")),
        (b"hello there", "not valid TOML"),
        (b"#" * (MOST_BYTES + 1), "larger than 10 MB"),
        (b"[1]\n" * (MOST_HANDS + 1), "more than 20,000 hands"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused(data, words):
    with pytest.raises(Refusal, match=words):
        answers(data)


def test_whole_floats_are_chips():
    floats = {"antes": "[0.0, 100.0, 0.0]", "blinds_or_straddles": "[50.0, 100.0, 0.0]", "min_bet": "1e2"}
    played = answer("p3 cbr 300.00", "p1 f", "p2 f", starting_stacks="[2000.0, 1000.0, 1000.0]", **floats)
    assert json.dumps(played) == '{"stacks": [1950, 800, 1250]}'


def test_a_post_that_an_earlier_release_wrote_as_a_negative_blind_is_read():
    played = answer("p3 cc", "p1 f", "p2 cbr 300", "p3 f", blinds_or_straddles="[50, 100, -100]", _posts="[3]")
    assert played == {"stacks": [1950, 1150, 900]}


@pytest.mark.parametrize(
    ("blinds", "order"),
    [
        ([50, 100, 200, 0, 0], [4, 5, 1, 2, 3]),
        ([50, 100, 200, 400, 0], [5, 1, 2, 3, 4]),
        ([50, 100, 0, 0, 200], [1, 2, 3, 4, 5]),
        ([100, 0, 0, 0, 200], [1, 2, 3, 4, 5]),
    ],
    ids=["under the gun", "double", "button", "with no small blind"],
)
@pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
def test_a_straddle_is_the_bet_and_acts_last(blinds, order):
    *others, last = order
    deal = [f"d dh p{player} ????" for player in range(1, 6)]
    table = {"deal": deal, "blinds_or_straddles": blinds, "antes": [0] * 5, "starting_stacks": [5000] * 5}
    calls = [f"p{player} cc" for player in others]
    option = {"to_act": last, "call_to": max(blinds), "min_to": max(blinds) + 100, "max_to": 5000}
    assert answer(*calls, **table) == option
    whole = [*calls, f"p{last} cbr 1000", *(f"p{player} f" for player in others)]
    *_, state = HandHistory.loads(phh(*whole, **table))
    assert answer(*whole, **table) == {"stacks": state.stacks}
    assert state.stacks[last - 1] == 5000 + 4 * max(blinds)
