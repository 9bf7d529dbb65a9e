from decimal import Decimal

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.leagues.points import Formula


def formula(text):
    return Formula(kind="expression", expression=text)


@pytest.mark.parametrize("made", [Formula(), formula("= SQRT(n × 10) / (f + 1)")])
def test_the_pub_leagues_ten_player_night(made):
    assert [round(points, 2) for points in made.preview([10])[10]] == [5, 3.33, 2.5, 2, 1.67, 1.43, 1.25, 1.11, 1, 0.91]


def test_a_tie_shares_its_places_and_keeps_its_own_knockouts():
    table = Formula(kind="table", table=[10, 6, 3], beyond_table=1)
    assert table.award(5, {1: 1, 2: 2, 3: 3, 4: 3, 5: 5}) == {1: 10, 2: 6, 3: 2, 4: 2, 5: 1}
    assert formula("n - f + 5 * k").award(3, {7: 2, 8: 2}, knockouts={7: 1}) == {7: 5.5, 8: 0.5}
    with pytest.raises(Refusal, match="no place 6"):
        table.award(5, {1: 5, 2: 5})


def test_only_the_best_nights_count_and_equal_totals_are_equal():
    made = Formula(best_nights=2, min_nights=3)
    assert (made.total([1, 5, 3]), made.qualifies(2), made.qualifies(3)) == (8, False, True)
    assert made.total([0.1, 0.2]) == made.total([0.3])


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("10 * sqrt(entries / place) * (1 + log(buy_in + 0.25))", 10 * 2 * 3),
        ("100 / (n - f + 1) + sqrt(3 * n - 3 * f) + 13 / (n - k)", 100 / 13 + 6 + 1),
        ("if(k > 0, 12 / k, 0) + if(b = 0, 0, 399 / b)", 4 + 4),
        ("if(f = 1, 100, if(f <= 4, 50 / (f - 1), 1))", 50 / 3),
        ("-2^2 + 2^3^0 + max(f, k, 1) + round(2.5) + floor(1.9) + ceil(0.1) + abs(k - n) + (f <> 4)", 20),
        ("100 * 0.5^(f - 1)", 12.5),
        ("sqrt(n * (b + 0.25) * 4) / (f + 1) + ln((n + 1) / f) * 0", 16),
        ("sqrt(n * (b + 0.25) ^ 2 / 100) / (f + 1)", 8),
        ("1 - f", 0),
    ],
)
def test_expressions(text, points):
    assert formula(text).points(16, 4, buy_in=Decimal("99.75"), knockouts=3) == pytest.approx(points)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 / (n - f)", "divides by zero when n = 2, f = 2"),
        ("1 / (n - 7919)", "divides by zero when n = 7919"),
        ("1 / (b - 12.34)", "divides by zero when b = 12.34"),
        ("n / k", "divides by zero"),
        ("log(b)", "logarithm"),
        ("sqrt(10 - f)", "negative"),
        ("(1 - f) ^ 0.5", "negative"),
        ("2 ^ n", "too large"),
        ("9 ^ 9 ^ 9 ^ 9", "too large"),
        ("1e999", "too large"),
        ("sqrt(1 - f / n)", "cannot be shown"),
        ("n.real", "not understood"),
        ("open(1)", "not understood"),
        ("min()", "not understood"),
        ("1j", "not understood"),
        ("'a' * 9", "cannot be read"),
        ("", "cannot be read"),
        ("-" * 30 + "1", "deep"),
        ("1+" * 100 + "1", "200 characters"),
    ],
)
def test_a_bad_formula_is_refused_when_it_is_made(text, words):
    with pytest.raises(ValidationError, match=words):
        formula(text)


@pytest.mark.parametrize("table", [[], [1, 2], [-1], [float("nan")]])
def test_a_bad_table_is_refused(table):
    with pytest.raises(ValidationError):
        Formula(kind="table", table=table)


EXPRESSIONS = st.recursive(
    st.sampled_from(["n", "f", "k", "b", "1", "2", "7", "0.5"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/^<="), inner)
        | st.builds("{}({})".format, st.sampled_from(["sqrt", "ln", "abs", "floor"]), inner)
        | st.builds("if({}, {}, {})".format, inner, inner, inner)
    ),
    max_leaves=5,
)


@given(EXPRESSIONS)
def test_a_formula_that_is_accepted_scores_every_result(text):
    try:
        made = formula(text)
    except ValidationError:
        assume(False)
    for entries in (1, 2, 7, 8, 14, 20_000):
        for place in {1, min(2, entries), min(7, entries), entries}:
            for buy_in, knockouts in ((0, 0), (Decimal("0.5"), 1), (7, 2), (2, 7), (10**9, 10**6)):
                assert 0 <= made.points(entries, place, buy_in=buy_in, knockouts=knockouts) <= 10**12
