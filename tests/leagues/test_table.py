"""Ranking, with no database."""

from datetime import date

import pytest

from rules_engine.leagues.league import Period
from rules_engine.leagues.points import Formula
from rules_engine.leagues.standings import Result, dropped, next_invited, table, total
from rules_engine.rules import rulebook_file
from rules_engine.rules.rulebook import preset
from tests.leagues.club import PUB


def ranks(results, line=0, **formula):
    return [(one.player, one.rank, one.qualifies) for one in table(Formula(**formula), results, line)]


def test_level_players_are_split_by_wins_and_then_by_their_best_finishes():
    nights = {1: [(3, 5), (3, 5)], 2: [(2, 6), (9, 4)], 3: [(1, 10)], 4: [(2, 6), (4, 4)], 5: [(2, 10)]}
    results = [
        Result(player, str(night), points, place, wins=place == 1)
        for player, theirs in nights.items()
        for night, (place, points) in enumerate(theirs)
    ]
    assert [player for player, _, _ in ranks(results)] == [3, 4, 2, 5, 1]


def test_those_who_cannot_be_split_on_the_line_all_qualify_and_are_invited_together():
    results = [Result(player, "a", points) for player, points in {1: 9, 2: 5, 3: 5, 4: 1}.items()]
    assert ranks(results, 2) == [(1, 1, True), (2, 2, True), (3, 2, True), (4, 4, False)]
    ranked = table(Formula(), results, 2)
    assert [one.player for one in next_invited(ranked, 1, {1})] == [2, 3]
    assert next_invited(ranked, 0, ()) == []


def test_points_that_only_look_equal_are_not_a_tie():
    assert ranks([Result(1, "a", 3.331), Result(2, "a", 3.334)], 1) == [(2, 1, True), (1, 2, False)]


def test_a_player_short_of_nights_leaves_the_place_to_the_next():
    results = [Result(1, "a", 50), Result(2, "a", 1), Result(2, "b", 1)]
    assert ranks(results, 1, min_nights=2) == [(1, 1, False), (2, 2, True)]


def test_among_the_best_nights_a_carried_total_is_so_many_equal_ones():
    best = Formula(best_nights=3)
    results = [Result(1, "carried", 12, nights=4), Result(1, "good", 5), Result(1, "poor", 1)]
    assert (total(best, results), dropped(best, results)) == (11, {"poor"})
    assert total(best, [*results, Result(1, "uncounted", 100, nights=0)]) == 111


@pytest.mark.parametrize(("key", "last"), [("2027-q1", (3, 31)), ("2027-q4", (12, 31)), ("2027", (12, 31))])
def test_a_period_ends_with_its_last_month(key, last):
    assert Period.parse(key).last_day == date(2027, *last)


def test_certificates_give_a_stack_between_the_least_and_the_most():
    assert [PUB.stack(won) for won in range(7)] == [1000, 1000, 2000, 3000, 4000, 5000, 5000]


@pytest.mark.parametrize(
    "formula",
    [Formula(), Formula(kind="table", table=(10, 2.5), best_nights=8), Formula(kind="expression", expression="n")],
)
def test_a_rulebook_file_keeps_its_league(formula):
    house = preset("pub-league").model_copy(update={"league": PUB.model_copy(update={"formula": formula})})
    assert rulebook_file.read(rulebook_file.write(house).encode()) == house


def test_a_rulebook_with_no_league_writes_none():
    text = rulebook_file.write(preset("standard"))
    assert "league" not in text
    assert rulebook_file.read(text.encode()) == preset("standard")
