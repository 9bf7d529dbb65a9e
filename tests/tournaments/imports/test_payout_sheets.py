"""Payout tables as houses print them, and as they come out when they are copied."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from tests.tournaments.imports.test_payouts import bands, read
from tests.tournaments.imports.test_structure_sheets import RULES

TABLE = [(2, 6, [100]), (7, 12, [70, 30]), (13, None, [52.5, 30, 17.5])]


@pytest.mark.parametrize(
    "text",
    [
        "| How many came | Who gets what |\n|-|-|\n| 2-6 | 100% |\n| 7-12 | 70%, 30% |\n| 13+ | 52.5%, 30%, 17.5% |",
        "Deelnemers;Verdeling\n2-6;100\n7-12;70/30\n13+;52,5/30/17,5",
        "No. of Players\tPlaces Paid\tPrize split\n2-6\t1\t100%\n7-12\t2\t70% / 30%\n13+\t3\t52.5% / 30% / 17.5%",
        "2-6 players: winner takes all\n7-12 players: top 2 paid (70/30)\n13+ players: 3 places, 52.5-30-17.5 split",
        "Finish 2-6 7-12 13+\nWinner 100% 70% 52.5%\nRunner-up 30% 30%\nThird 17.5%",
        "1 table (2-6 players): 100%\n2 tables (7-12 players): 70% / 30%\n3 tables (13+ players): 52.5/30/17.5",
        "1st 100% (2-6 players)\n2nd 30%, 1st 70% (7-12 players)\n1st 52.5%, 2nd 30%, 3rd 17.5% (13+ players)",
        "With 6 players or fewer, 1st takes 100%. With 7 to 12, 70% and 30%. With 13 or more, 52.5%, 30%, 17.5%.",
        "1. Between 2 and 6 players: 100%\n2. 7-12 players: 70% + 30%\n3. 13 players and up: 52.5% + 30% + 17.5%",
        "Field,Winner,Runner-up,Bronze\n2-6,100\n7-12,70,30\n13+,52.5,30,17.5",
        "Payouts\nFinish 2 - 6 7 - 12 13+\n1 100 70 52.5\n2 30 30\n3 17.5\nTotal 100 100 100",
        "Place 13+ 7-12 2-6\n1st 52.5% 70% 100%\n2nd 30% 30%\n3rd 17.5%",
        "Players 2-6 7-12 13+\n1st Place 100% 70% 52.5%\n2nd Place - 30% 30%\n3rd Place - - 17.5%",
        "2-6 7-12 13+\n1st 100% 70% 52.5%\n2nd 30% 30%\n3rd 17.5%\nAmounts are rounded to the dollar.",
        "Platz 2-6 7-12 13+\n1. 100 % 70 % 52,5 %\n2. 30 % 30 %\n3. 17,5 %",
        "Place    2-6    7-12     13+\n1st     100%     70%   52.5%\n2nd              30%     30%\n3rd"
        "                    17.5%",
        "Place\t2-6\t7-12\t13+\n1st\t100%\t70%\t52.5%\n2nd\t30%\t30%\n3rd\t17.5%",
        "Entrants Paid 1st 2nd 3rd\n2-6 1 100\n7-12 2 70 30\n13+ 3 52.5 30 17.5",
        "Players 1st 2nd 3rd Total\n2 to 6 100% 100%\n7 to 12 70% 30% 100%\n13 or more 52.5% 30% 17.5% 100%",
        "- With 2 to 6 players, the winner takes all.\n- With 7 to 12 players, 1st gets 70% and 2nd gets 30%.\n"
        "- With 13 or more players, 1st gets 52.5%, 2nd 30% and 3rd 17.5%.",
        "* 2~6 entries: 1st place 100%\n* 7~12 entries (top 2): 70% to first, 30% to second\n"
        "* 13+ entries → 1st: 52.5% | 2nd: 30% | 3rd: 17.5%",
        "Up to 6 players = 100%; 7-12 players: 70/30%; 13+ players: 52.5% 30% 17.5%",
        "2-6 players\n1st 100%\n\n7-12 players\n1st 70%\n2nd 30%\n\n13+ players\n1st 52.5%\n2nd 30%\n3rd 17.5%",
        "2-6 players: winner takes all\n7-12 players:\n1. 70%\n2. 30%\n13+ players:\n1. 52.5%\n2. 30%\n3. 17.5%",
        "2 bis 6 Spieler: 100 %\n7 bis 12 Spieler: 70 % / 30 %\nab 13 Spielern: 52,5 % / 30 % / 17,5 %",
        f"{RULES}\nPrizes\n2-6 players: 100%\n7-12 players: 70%, 30%\n13+ players: 52.5%, 30%, 17.5%\n{RULES}",
    ],
    ids=lambda value: str(len(value)),
)
def test_a_table_reads_as_it_was_meant(text):
    assert bands(text) == TABLE


@pytest.mark.parametrize(
    "text",
    [
        "1st - 50% ($1,000)\n2nd - 30% ($600)\n3rd-4th - 10% ($200) each",
        "Prize pool: $2,000\nFirst place: $1,000 (50%)\nSecond place: $600 (30%)\nThird place: $200 (10%)\n"
        "Fourth place: $200 (10%)",
        "1. 50%= $1,000\n2. 30%= $600\n3. 10%= $200\n4. 10%= $200",
        "Place,Prize,Share of pot\n1,$1000,50%\n2,$600,30%\n3,$200,10%\n4,$200,10%\nTotal,$2000,100%",
        "Place;Payout;Anteil\n1;1000;50\n2;600;30\n3;200;10\n4;200;10",
        "1st\t£1,000\t50%\n2nd\t£600\t30%\n3rd\t£200\t10%\n4th\t£200\t10%",
        "Place Amount Percent\n1 1,000 50%\n2 600 30%\n3 200 10%\n4 200 10%",
        "1. Platz 1.000 € oder 50 %\n2. Platz 600 € oder 30 %\n3. Platz 200 € oder 10 %\n4. Platz 200 € oder 10 %",
        "1st $1000 or 50%, 2nd $600 or 30%, 3rd and 4th $200 or 10%",
        "The house keeps 5%\nPlace,Percent\n1,50\n2,30\n3,10\n4,10",
        "Place;Percent\n1;50\n2;30\n3;10\n4;10\nThe house keeps 5%",
        "Champion 50%\nRunner up 30%\n3rd 10%\n4th 10%",
        "4+ players: 1st 50%, 2nd 30%, 10% each for 3rd-4th",
        "Top 4 paid: 50/30/10/10",
        "4th 10%\n3rd 10%\n2nd 30%\n1st 50%",
        "Place % Payout\n1 50%\n2 30%\n3 10%\n4 10%\n5 -\n6 -",
    ],
    ids=lambda value: str(len(value)),
)
def test_amounts_beside_the_shares_are_passed_over(text):
    assert bands(text) == [(4, None, [50, 30, 10, 10])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Entries\tPlaces Paid\n8 - 9\t1\n10 -- 18\t2\n19 – 96\t10 - 12", "how many places are paid, but gives no"),
        ("Players,Places\n2-9,2\n10+,3", "how many places are paid"),
        ("2-9 1\n10-18 2\n19+ 3", "how many places are paid"),
        ("2-9 players: top 2 paid\n10+ players: top 3 paid", "how many places are paid"),
        (f"{RULES}\nGuests\tWinners\n8 - 9\t1\n10 - 18\t2\n{RULES}", "how many places are paid"),
        ("2-6 players: 100%\n7-12 players: top 2 paid (65/30)", "Row 2: the percentages add up to 95"),
        ("1st $500\n2nd $300\n3rd $200", "Row 1: “.500” is an amount"),
        ("Place,Prize\n1,500\n2,300", "500 is an amount"),
        ("Place 2-6 7-12\n1st 100% 70%\n2nd 20%", "under “7-12” add up to 90"),
        ("2-6 players: 100%\n7-12 players: 1st 70%, 2nd 20%", "Row 2: the percentages add up to 90"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_refusal_names_the_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


SHARES = ([100], [65, 35], [50, 30, 20], [42.5, 27.5, 18, 12], [38, 25, 16.5, 12, 8.5])
PLACES = ("1st", "2nd", "3rd", "4th", "5th")


@st.composite
def printed(draw):
    first, size = draw(st.integers(0, 2)), draw(st.integers(3, 12))
    meant = [(5 + at * size, 4 + (at + 1) * size, shares) for at, shares in enumerate(SHARES[first:])]
    dash, sign, point = (draw(st.sampled_from(each)) for each in (["-", " – ", " to "], ["%", " %", ""], ".,"))
    fields = [f"{least}{dash}{most}" for least, most, _ in meant]
    cells = [[f"{share}{sign}".replace(".", point) for share in shares] for *_, shares in meant]
    rows = [
        ["Players", *PLACES],
        *([field, *shares, *[""] * (5 - len(shares))] for field, shares in zip(fields, cells, strict=True)),
    ]
    if draw(st.booleans()):
        rows = [list(row) for row in zip(["Place", *PLACES], *rows[1:], strict=True)]
    gap = draw(st.sampled_from(["\t", ";", " | ", " ", "aligned"]))
    lines = ["".join(f"{cell:>12}" for cell in row) if gap == "aligned" else gap.join(row) for row in rows]
    return "\n".join([*draw(st.sampled_from([[], ["Our prizes", ""]])), *lines]), meant


@settings(max_examples=40)
@given(printed())
def test_any_table_in_any_layout_reads_back(sheet):
    text, meant = sheet
    assert bands(text) == meant
