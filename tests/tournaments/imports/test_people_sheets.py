"""Lists of players, results and standings as people keep them, and as they come out when they are copied."""

from datetime import date

import pytest

from tournaments.imports.grid import Kind
from tournaments.imports.loading import READERS, load

NAMES = ["Ada Quill", "Tom van Ash", "Li"]


def read(kind, text):
    return READERS[kind](load(kind, text))


@pytest.mark.parametrize(
    "text",
    [
        "Versenyző;Január;Február\nAda Quill;10;4\nTom van Ash;7;\nLi;;3",
        "Liga 2026\n\nAtleta,1,2,3,4\nAda Quill,10,4,1,1\nTom van Ash,7,2,0,0\nLi,1,3,9,9",
        "Wie\t6/1\t13/1\nAda Quill\t10\t4\nTom van Ash\t7\t2\nLi\t1\t3",
        "Kdo,Kontakt\nAda Quill,ada@example.com\nTom van Ash,tom@example.com\nLi,",
        "Giocatore;Città\nAda Quill;Roma\nTom van Ash;Bari\nLi;Pisa",
        "Nº;Atleta;Pontuação\n1;Ada Quill;9\n2;Tom van Ash;5\n3;Li;1",
        "Atleta;2024;2025\nAda Quill;10;4\nTom van Ash;7;2\nLi;3;3",
        "Seat 1 – Ada Quill, 41,000\nSeat 2 – empty\nSeat 3 – Tom van Ash, 900\nSeat 4 – Li, 12,000",
        "Gracz\nAda Quill\nTom van Ash\nLi",
        "Ada Quill;-;4\nTom van Ash;7;2\nLi;3;3",
        "Final table\nSeat 1: Ada Quill (1,250,000)\nSeat 2: Tom van Ash (87,500)\nSeat 9: Li (900)",
        "Table 1, Seat 3 - Ada Quill - 41,000 chips\nTable 1, Seat 4 - Tom van Ash - 9,000 chips\n"
        "Table 2, Seat 1 - Li - 500 chips",
        "Seat 1 Ada Quill 41k\nSeat 2 Tom van Ash 8.5k\nSeat 3 Li 12k",
        "Seat 1 – Ada Quill,  41, 000\nSeat 2 – Tom van Ash,  8, 000\nSeat 3 – Li,  12, 000",
        "Seat #1. Ada Quill\nSeat #2. Tom van Ash\nSeat #3. Li",
        "Seat 1 – Ada Quill, Leeds, 41,000\nSeat 2 – Tom van Ash, York, 8,000\nSeat 3 – Li, Hull, 12,000",
        "Seat 1\tAda Quill\t41,000\nSeat 2\tTom van Ash\t8,000\nSeat 3\tLi\t12,000",
        "Ada Quill 41,000\nTom van Ash 8,000\nLi 12,000",
        "Ada Quill - $20 paid\nTom van Ash - owes\nLi - $20 paid",
        "Pos Player Name Total Points Games\n1 Ada Quill 1,041.5 9\nT2 Tom van Ash 33 8\nT2 Li 33 7\nPage 1 of 1",
        "Name Points\nAda Quill 41\nTom van Ash 33\nLi 8",
        "Platz Spieler Punkte\n1. Ada Quill 41,25\n2. Tom van Ash 33,5\n3. Li 8,75",
        "Sija Nimimerkki Pisteet\n1 Ada Quill 41\n2 Tom van Ash 33\n3 Li 8",
        "#   Player        Pts\n1   Ada Quill      41\n2   Tom van Ash    33\n3   Li              8",
        "Name Email\nAda Quill ada@example.com\nTom van Ash tom@example.com\nLi li@example.com",
        "Ada Quill, Tom van Ash, and Li",
        "Pos.;Atleta;1;2\n1;Ada Quill;20;14\n2;Tom van Ash;12;18\n3;Li;5;0\n;Média;12;11",
        "Table 1\nSeat One: Ada Quill\nSeat Two: Tom van Ash\nSeat Three: Open\nTable 2\nSeat One: Li",
        "Stol 1: Ada Quill, 41.000\nStol 2: Tom van Ash, 8.000\nStol 3: Li, 900",
        "1-1 Ada Quill 41,000\n1-2 Tom van Ash 8,000\n2-1 Li 900\nAverage stack: 16,600",
        "Seat 1: Ada Quill (Canada) 41,000\nSeat 2: Tom van Ash (Spain) 8,000\nSeat 3: Li 900",
        "Ada Quill, paid\nTom van Ash (bringing chips)\nLi - owes $20",
        "1. Ada Quill ✅\n2. Tom van Ash +1\n3. Li (late)",
        "Seat 1) Ada Quill (Leeds, UK) - 41,000\nSeat 2) Tom van Ash (York) - 8,000\nSeat 3) Li (Reno, NV) - 900",
        "Confirmed\nAda Quill\nTom van Ash\nWaiting list\nLi",
        "Convidados\n\nAda Quill\nTom van Ash\nLi",
    ],
    ids=lambda value: str(len(value)),
)
def test_a_list_gives_its_names_and_nothing_else(text):
    assert [row.name for row in read(Kind.PLAYERS, text).rows] == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Guest 1", "Guest 2", "Guest 3"],
        ["Ada Quill", "Mike 2", "50 Pence", "Li (2)"],
        ["Ada Quill", "Mary-Ann O'Dell", "Tom - the tall one", "Seaton Wells"],
        ["Player1", "Player2"],
        ["Jo Marsh (senior)", "Jo Marsh (the plumber)", "Mike (tall)"],
        ["Marco Pago", "Johnny Cash", "Li Wen (Ace)"],
        ["Ada Quill", "Ada Quill +1", "Li"],
        ["Christopher", "Ada Quill", "Li", "Tom van Ash"],
    ],
)
def test_a_number_or_a_dash_can_be_part_of_a_name(names):
    assert [row.name for row in read(Kind.PLAYERS, "\n".join(names)).rows] == names


def test_a_note_that_is_left_out_is_told_of():
    reading = read(Kind.PLAYERS, "Bo Lind\nAda Quill, paid\nCy Moss\nDi Park")
    assert reading.warnings == ["Notes beside names, like “paid” in row 2, were left out."]


def test_under_known_headings_a_name_is_its_whole_cell():
    assert read(Kind.PLAYERS, "Name,Email\nAda Quill (paid),ada@example.com").rows[0].name == "Ada Quill (paid)"


@pytest.mark.parametrize(
    ("top", "mark", "is_heading"), [("Convidados", "", True), ("Cher", "", False), ("Annabelle", "- ", False)]
)
def test_a_long_word_over_whole_names_is_their_heading(top, mark, is_heading):
    names = [top, "Ada Quill", "Bo Lind", "Cy Moss"]
    reading = read(Kind.PLAYERS, "\n".join(mark + name for name in names))
    assert [row.name for row in reading.rows] == names[is_heading:]
    assert ("Row 1 was taken for the headings." in reading.warnings) == is_heading


def test_unknown_headings_are_told_of():
    assert "Row 1 was taken for the headings." in read(Kind.PLAYERS, "Wie;Jan\nAda;1\nLi;2").warnings


@pytest.mark.parametrize(
    "text",
    [
        "Spring league\nPos Player Games Wins Total Points\n1 Ada Quill 9 3 1,041.5\n2 Tom van Ash 9 1 33\n3 Li 2 0 8",
        "Rank Name Points Played\n1 Ada Quill 1041.5 4\n2 Tom van Ash 33 9\n3 Li 8 2\nUpdated after the game of 3 May",
        "Name Week 1 Week 2 Total\nAda Quill 1000 41.5 1041.5\nTom van Ash 33 33\nLi 4 4 8",
        "Platz Name Punkte\n1. Ada Quill 1.041,5\n2. Tom van Ash 33\n3. Li 8",
        "1. Ada Quill - 1,041.5 pts\n2. Tom van Ash - 33 pts\n3. Li - 8 pts",
        "1) Ada Quill (1041.5)\n2) Tom van Ash (33)\n3) Li (8)",
        "Rank Name Points\n1 Ada Quill 1 041,5\n  Tom van Ash 33\n3 Li 8",
        "Rank Name Points\n1 Ada Quill 1041.5 7\n2 Tom van Ash 33 2\n3 Li 8 1",
        "Rank Points Name\n1 1041.5 Ada Quill\n2 33 Tom van Ash\n3 8 Li",
        "Ada Quill: 1041.5\nTom van Ash: 33\nLi: 8",
        "1 Ada Quill 1041.5 4\n2 Tom van Ash 33 9\n3 Li 8 2",
        "Rank  Name         Town     Points\n1     Ada Quill    Leeds    1041.5\n2     Tom van Ash               33\n"
        "3     Li           Hull          8",
        "Atleta;Soma;Jan;Fev\nAda Quill;1041,5;1000;41,5\nTom van Ash;33;3;30\nLi;8;;8",
        "Rank Name Points Winnings\n1 Ada Quill 1041.5 $1,200\n2 Tom van Ash 33 $40\n3 Li 8",
    ],
    ids=lambda value: str(len(value)),
)
def test_standings_give_names_and_points(text):
    assert [(row.name, row.points) for row in read(Kind.STANDINGS, text).rows] == list(
        zip(NAMES, [1041.5, 33, 8], strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Last night:\n1. Ada Quill\n2. Tom van Ash\n3. Li\nThanks to everybody who came along!",
        "1st - Ada Quill\n2nd - Tom van Ash\n3rd - Li",
        "1st Place: Ada Quill ($1,200)\n2nd Place: Tom van Ash ($60)\n3rd Place: Li",
        "#1 Ada Quill\n#2 Tom van Ash\n#3 Li",
        "3) Li\n2) Tom van Ash\n1) Ada Quill",
        "🥇 Ada Quill\n🥈 Tom van Ash\n🥉 Li",
        "Winner: Ada Quill\nSecond: Tom van Ash\nThird: Li",
        "Champion: Ada Quill\nRunner-up: Tom van Ash\nThird place: Li",
        "Results: 1st Ada Quill, 2nd Tom van Ash and 3rd Li.",
        "12 players, $240 pool\n(1) Ada Quill\n(2) Tom van Ash, knocked out by Ada\n(3) Li (bubble)",
        "1er Ada Quill\n2e Tom van Ash\n3ème Li",
        "1. Platz: Ada Quill\n2. Platz: Tom van Ash\n3-4. Li",
        "Name,Points,Winner\nChampion,9,Ada Quill\nRunner Up,5,Tom van Ash\nThird,2,Li",
        "1.Ada Quill\n2.Tom van Ash\n3.Li",
        "1. Ada Quill\t$120\n2. Tom van Ash\t$60\n3. Li\t",
        "Place Player Prize\n1 Ada Quill $1,200\n2 Tom van Ash $60\n3 Li",
        "Name;Amount;Recipient\n1st Place;120;Ada Quill\n2nd Place;60;Tom van Ash\n3rd Place;;Li",
        "Prize,Points,Goes to\nFirst,9,Ada Quill\nSecond,5,Tom van Ash\nThird,2,Li",
        "#,Name,Points,Who\n1,1st Place,9,Ada Quill\n2,2nd Place,5,Tom van Ash\n3,3rd Place,2,Li\n4,4th Place,,",
        "#,Player,Points\n1,Ada Quill,9\n2,Tom van Ash,5\n3,Li,2",
    ],
    ids=lambda value: str(len(value)),
)
def test_results_give_names_and_places(text):
    assert sorted((row.place, row.name) for row in read(Kind.RESULTS, text).rows) == list(enumerate(NAMES, 1))


def test_an_amount_after_a_name_is_a_prize_and_not_points():
    rows = read(Kind.RESULTS, "1. Ada Quill - $1,200\n2. Li won $60.50\n3. Tom").rows
    assert [(row.name, row.prize, row.points) for row in rows] == [
        ("Ada Quill", 1200, None),
        ("Li", 60.5, None),
        ("Tom", None, None),
    ]


def test_a_count_of_rows_is_no_place():
    rows = read(Kind.RESULTS, "#,Name,Points\n1,Ada,2\n2,Li,9").rows
    assert [row.place for row in rows] == [None, None]


def test_lists_under_their_dates_are_nights():
    rows = read(Kind.RESULTS, "Friday 6 March 2026\n1. Ada\n2. Li\n\n13 March 2026\n1. Li\n2. Tom\n3. Ada").rows
    assert [(row.day, row.entries) for row in rows] == [(date(2026, 3, 6), 2)] * 2 + [(date(2026, 3, 13), 3)] * 3
