"""Mixed and limit structures, as their sheets are laid out."""

import pytest

from rules_engine.errors import Refusal
from rules_engine.structure.rotation import Rotation
from rules_engine.structure.variants import MIXES, mix_name
from tournaments.imports import structures
from tournaments.imports.grid import Kind
from tournaments.imports.loading import load


def read(text):
    reading = structures.read(load(Kind.STRUCTURE, text))
    rotation = Rotation(games=reading.rotation, hands=reading.hands) if reading.rotation else None
    return structures.to_structure(reading.rows, rotation=rotation)


def amounts(structure):
    return [{name: chips for name, chips in level.amounts.items() if chips} for level in structure.levels]


def doubling(**first):
    return [{name: chips * times for name, chips in first.items()} for times in (1, 2)]


LIMIT = {"small_blind": 100, "big_blind": 200, "small_bet": 200, "big_bet": 400}
STUD = {"ante": 25, "bring_in": 50, "small_bet": 200, "big_bet": 400}


@pytest.mark.parametrize(
    "text",
    [
        "Level Blinds Limits\n1 100-200 200-400\n2 200-400 400-800",
        "Level,Stakes,Blinds\n1,200/400,100/200\n2,400/800,200/400",
        "Level,Small Blind,Big Blind,Small Bet,Big Bet\n1,100,200,200,400\n2,200,400,400,800",
        "Level;SB;BB;Limits;;Minutes\n1;100;200;200;400;20\n2;200;400;400;800;20",
        "Level 1: Blinds 100/200, Limits 200/400, 20 minutes\nLevel 2: Blinds 200/400, Limits 400/800, 20 minutes",
        "Sample event\n1) 100/200 blinds, 200/400 limits (30 min)\n2) 200/400 blinds, 400/800 limits (30 min)",
        "Level,Game,Blinds,Limits\n1,Limit,$100-$200,$200-$400\n2,Limit,$200-$400,$400-$800",
    ],
)
def test_a_limit_sheet_gives_bets(text):
    structure = read(text)
    assert amounts(structure) == doubling(**LIMIT)
    assert not structure.rotation and not structure.levels[0].game


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Level,Ante,Bring-in,Completion,Limits\n1,25,50,200,200-400\n2,50,100,400,400-800", "Stud"),
        ("Sample Razz event\nLevel Ante Bring-In Limits\n1 25 50 200-400\nBreak 10 min\n2 50 100 400-800", "Razz"),
        ("Stud 8 or better\nAnte\tLow card\tSmall bet\tBig bet\n25\t50\t200\t400\n50\t100\t400\t800", "Stud Hi-Lo"),
        ("Razz\nLevel,Ante/Bring-in,Limits\n1,25/50,200/400\n2,50/100,400/800", "Razz"),
        ("Level  Ante  Bring In  Completion\n1      25    50        200\n2      50    100       400", "Stud"),
    ],
)
def test_a_stud_sheet_has_no_blinds(text, game):
    structure = read(text)
    assert amounts(structure) == doubling(**STUD)
    assert {level.game for level in structure.levels} == {game}


ROW_FOR_EACH = """Level,Game,Ante,Bring-in,Completion,Blinds,Limits,Minutes
1,Hold'em,,,,100-200,200-400,20
,Omaha Hi/Lo,,,,100-200,200-400,
,Razz,25,50,200,,200-400,
,Stud,25,50,200,,200-400,
,Stud Hi-Lo,25,50,200,,200-400,
Break,,,,,,,10
2,Hold'em,,,,200-400,400-800,20
,Omaha Hi/Lo,,,,200-400,400-800,
,Razz,50,100,400,,400-800,
,Stud,50,100,400,,400-800,
,Stud Hi-Lo,50,100,400,,400-800,
"""


@pytest.mark.parametrize(
    "text",
    [
        ROW_FOR_EACH,
        ROW_FOR_EACH.replace(",", "\t"),
        "\n".join(line.partition(",")[2] for line in ROW_FOR_EACH.splitlines()),
        "\n".join(" ".join(filter(None, line.split(","))) for line in ROW_FOR_EACH.splitlines()),
        "H.O.R.S.E.\nLEVEL ANTE BRING-IN COMPLETION BLINDS LIMITS\n1 Flop Games - - - 100-200 200-400\n"
        "Stud Games 25 50 200 - 200-400\n2 Flop Games - - - 200-400 400-800\nStud Games 50 100 400 - 400-800",
        "Level,Game,Ante,Bring-in,Blinds,Limits\nLevel 1,,,,,\n,H/O,,,100/200,200/400\n,R/S/E,25,50,,200/400\n"
        "Level 2,,,,,\n,H/O,,,200/400,400/800\n,R/S/E,50,100,,400/800",
        "Level,Blinds,Limits,Ante (Stud),Bring-In (Stud)\n1,100/200,200/400,25,50\n2,200/400,400/800,50,100",
        "Level,Game,Ante,Blinds/Bring-in,Limits\n1,Flop,,100/200,200/400\n,Stud,25,50,200/400\n"
        "2,Flop,,200/400,400/800\n,Stud,50,100,400/800",
        "Level,Game,Small/Ante,Big/Bring-in,Limits\n1,H/O,100,200,200/400\n1,R/S/E,25,50,200/400\n"
        "2,H/O,200,400,400/800\n2,R/S/E,50,100,400/800",
        "Level 1: Flop games, blinds 100/200, limits 200/400\nStud games: ante 25, bring-in 50, limits 200/400\n"
        "Level 2: Flop games, blinds 200/400, limits 400/800\nStud games: ante 50, bring-in 100, limits 400/800",
        "Level,Blinds,Stud Ante,Bring-in,Limits\n1,100/200,25,50,200/400\n2,200/400,50,100,400/800",
        "Level,Game,Small Blind,Big Blind,Stud ante,Bring in,Stakes\n1,HORSE,100,200,25,50,200/400\n"
        "2,HORSE,200,400,50,100,400/800",
    ],
)
def test_horse_is_a_rotation(text):
    structure = read(text)
    assert amounts(structure) == doubling(**LIMIT, stud_ante=25, bring_in=50)
    assert structure.rotation.games == MIXES["HORSE"]


def test_the_order_of_the_columns_changes_nothing():
    assert read("\n".join(",".join(line.split(",")[::-1]) for line in ROW_FOR_EACH.splitlines())) == read(ROW_FOR_EACH)


@pytest.mark.parametrize("table", [ROW_FOR_EACH, "Level Blinds\n1 100/200\n2 200/400\n"])
def test_a_long_paragraph_about_the_game_is_passed_over(table):
    assert read(table + "The game is played by the house's rules. " * 40) == read(table)


def test_a_level_that_lacks_its_number_or_its_game_is_still_read():
    structure = read("Level,SB,BB,Bring-in,Limits,Minutes\n1,100,200,,200/400,20\n,0.0,0.0,50,300/600,20")
    assert [(level.game, level.small_bet) for level in structure.levels] == [("", 200), ("Stud", 300)]


def test_big_bet_games_have_blinds_of_their_own():
    structure = read(
        "Eight Game Mix. Games change every six hands.\nLevel Game Ante Bring-in Completion Blinds Limits\n"
        "1 Limit Flop & Draw 100-200 200-400\nStud Games 25 50 200 200-400\nNo-Limit & Pot-Limit 100 50-100\n"
        "2 Limit Flop & Draw 200-400 400-800\nStud Games 50 100 400 400-800\nNo-Limit & Pot-Limit 200 100-200"
    )
    big_bet = {"ante": 100, "no_limit_small_blind": 50, "no_limit_big_blind": 100}
    assert amounts(structure) == doubling(**LIMIT, **big_bet, stud_ante=25, bring_in=50)
    assert structure.rotation == Rotation(games=MIXES["8-game"], hands=6)


@pytest.mark.parametrize("gap", [",", " "])
def test_each_level_can_name_its_game(gap):
    rows = [
        ("Level", "Game", "Blinds", "Ante", "Bring-in", "Limits", "Minutes"),
        ("1", "Omaha 8", "100/200", "", "", "200/400", "15"),
        ("2", "7 Card Stud", "", "25", "50", "200/400", "15"),
        ("3", "2-7 Triple Draw", "100/200", "", "", "200/400", "15"),
        ("4", "PLO", "100/200", "", "", "", "15"),
    ]
    structure = read("\n".join(gap.join(row) for row in rows))
    games = ["Fixed-limit Omaha Hi-Lo", "7 Card Stud", "2-7 Triple Draw", "Pot-limit Omaha"]
    assert [(level.game, level.minutes) for level in structure.levels] == [(game, 15) for game in games]
    assert amounts(structure) == [LIMIT, STUD, LIMIT, {"small_blind": 100, "big_blind": 200}]


@pytest.mark.parametrize(
    "text",
    [
        "Level,Game,SB,BB\n1,NLH,25,50\n2,PLO8,50,100",
        "Level,Game,Stakes\n1,Hold'em,25/50\n2,PLO8,50/100",
        "Level Game Blinds\n1 NLHE 25/50\n2 Omaha 8 50/100\nPrizes\n1 50 30 20 5",
    ],
)
def test_games_alternate_with_only_blinds(text):
    played = [(level.game, level.big_blind, level.big_bet) for level in read(text).levels]
    assert played == [("No-limit Hold'em", 50, 0), ("Pot-limit Omaha Hi-Lo", 100, 0)]


def test_games_in_sentences_are_read():
    structure = read(
        "Round 1: Omaha 8, blinds 100/200, limits 200/400, 15 minutes\nBreak 10 minutes\n"
        "Round 2 - Razz: ante 25, bring-in 50, limits 200/400 (15 min)\nRound 3: PLO 500/1,000, 15 minutes"
    )
    assert [level.game for level in structure.levels] == ["Fixed-limit Omaha Hi-Lo", "Razz", "Pot-limit Omaha"]
    assert amounts(structure) == [LIMIT, STUD, {"small_blind": 500, "big_blind": 1_000}]
    assert [stage.minutes for stage in structure.stages] == [15, 10, 15, 15]


def test_games_that_cannot_be_read_are_not_passed_over_in_silence():
    reading = structures.read(load(Kind.STRUCTURE, "Round 1: NLHE 25/50/5, 20 minutes\nRound 2: PLO 50/100/10"))
    assert any("name their games" in warning for warning in reading.warnings)


@pytest.mark.parametrize(
    "headings",
    [
        "Level,SB,BB,Limits,Stud ante,Bring-in,Stud limits,NL/PL Small Blind,NL/PL Big Blind,Ante",
        ",Limit games,,,Stud games,,,NL/PL games,,\nLevel,SB,BB,Limits,Ante,Bring-in,Limits,SB,BB,Ante",
    ],
)
def test_each_kind_of_game_can_have_columns_of_its_own(headings):
    text = f"{headings}\n1,100,200,200/400,25,50,200/400,50,100,75\n2,200,400,400/800,50,100,400/800,100,200,150"
    big_bet = {"ante": 75, "no_limit_small_blind": 50, "no_limit_big_blind": 100}
    assert amounts(read(text)) == doubling(**LIMIT, **big_bet, stud_ante=25, bring_in=50)
    assert not any("not read" in warning for warning in structures.read(load(Kind.STRUCTURE, text)).warnings)


def test_a_column_of_amounts_is_not_passed_over_in_silence():
    text = "Level,Blinds,Bring-in,Limits,Cap\n1,100/200,50,200/400,3000\n2,200/400,100,400/800,6000"
    assert "The column “Cap” was not read." in structures.read(load(Kind.STRUCTURE, text)).warnings


@pytest.mark.parametrize("table", ["Level Limits\n1 200/400\n2 400/800", "Limits,Minutes\n200-400,20\n400-800,20"])
def test_bets_alone_are_read_under_the_name_of_a_limit_game(table):
    structure = read(f"Sample $100 Limit Omaha Hi-Lo Open\n{table}")
    assert amounts(structure) == doubling(**LIMIT)
    assert {level.game for level in structure.levels} == {"Fixed-limit Omaha Hi-Lo"}


def test_a_column_chosen_as_the_bets_does_not_make_the_game_stud():
    grid = load(Kind.STRUCTURE, "Level,Limits\n1,200/400\n2,400/800").with_roles(["level", "bets"])
    structure = structures.to_structure(structures.read(grid).rows)
    assert amounts(structure) == doubling(**LIMIT) and not structure.levels[0].game


@pytest.mark.parametrize("last", ["Stud 8", "Seven Card Stud Hi-Lo 8 or Better", "Eight or Better"])
def test_horse_is_known_however_its_games_are_spelt(last):
    rotation = read(ROW_FOR_EACH.replace("Stud Hi-Lo", last).replace(",Stud,", ",7-Card Stud,")).rotation
    assert mix_name(rotation.games) == "HORSE" and rotation.variants[-1].is_stud


def test_a_list_of_cash_games_beside_a_structure_is_passed_over():
    structure = read("Side games\n1. NLHE 1/2\n2. PLO 2/5\nLevel,Small Blind,Big Blind\n1,25,50\n2,50,100\n3,100,200")
    assert [level.big_blind for level in structure.levels] == [50, 100, 200]


def test_a_list_of_cash_games_is_no_structure():
    with pytest.raises(Refusal, match="betting limits"):
        read("Game,Limits\nLimit Hold'em,3/6\nStud,4/8")


@pytest.mark.parametrize("game", ["No Limit", "NLHE", "Pot Limit", "Texas Hold'em"])
def test_a_column_that_says_the_usual_leaves_an_ordinary_structure(game):
    assert not read(f"Level,Game Type,SB,BB\n1,{game},25,50\n2,{game},50,100").is_mixed


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("2,Razz,50,100,,4OO-800", "Row 3: its blinds or its bets cannot be read"),
        ("2,Razz,50,1oo,,400-800", "Row 3: the bring-in is “1oo”"),
        ("2,Razz,50,900,,400-800", "Row 3: the bring-in .900. is more than the small bet"),
    ],
)
def test_a_faulty_row_is_refused_by_name(row, words):
    with pytest.raises(Refusal, match=words):
        read(f"Level,Game,Ante,Bring-in,Blinds,Limits\n1,Holdem,,,100-200,200-400\n{row}\n3,Stud,50,100,,400-800")
