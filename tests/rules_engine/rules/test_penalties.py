import pytest

from rules_engine.errors import Refusal
from rules_engine.rules import penalties
from rules_engine.rules.penalties import Kind, Penalty
from rules_engine.rules.sections.conduct import Conduct, Note, Offence

TIMED = Conduct(most_hands=0, most_rounds=0, least_minutes=10, most_minutes=25, repeats_escalate=True)


@pytest.mark.parametrize(
    ("setting", "value", "penalty"),
    [
        ("warnings", False, Penalty(Kind.WARNING)),
        ("most_hands", 0, Penalty(Kind.HANDS, 1)),
        ("most_hands", 3, Penalty(Kind.HANDS, 4)),
        ("most_rounds", 1, Penalty(Kind.ROUNDS, 2)),
        ("most_minutes", 0, Penalty(Kind.MINUTES, 5)),
        ("most_minutes", 40, Penalty(Kind.MINUTES, 45)),
        ("least_minutes", 10, Penalty(Kind.MINUTES, 5)),
        ("minutes_step", 11, Penalty(Kind.MINUTES, 10)),
        ("disqualification", False, Penalty(Kind.DISQUALIFICATION)),
    ],
)
def test_a_house_can_rule_out_a_usual_penalty(setting, value, penalty):
    penalties.check(penalty, Conduct())
    rules = Conduct(**{setting: value})
    with pytest.raises(Refusal) as caught:
        penalties.check(penalty, rules)
    assert rules.cite(setting) in caught.value.rule


def test_chips_are_forfeited_only_where_allowed_and_only_up_to_the_stack():
    rules = Conduct(chip_forfeit=True)
    assert set(penalties.kinds(rules)) - set(penalties.kinds(Conduct())) == {Kind.CHIPS}
    penalties.check(Penalty(Kind.CHIPS, 1500), rules, stack=1500)
    with pytest.raises(Refusal, match="from 1 to 1,500"):
        penalties.check(Penalty(Kind.CHIPS, 1501), rules, stack=1500)


@pytest.mark.parametrize(
    ("penalty", "message"),
    [(Penalty(Kind.MINUTES, 12), "from 10 to 25, in steps of 5"), (Penalty(Kind.WARNING, 2), "has no amount")],
)
def test_a_wrong_amount_is_refused_with_the_right_ones(penalty, message):
    with pytest.raises(Refusal, match=message):
        penalties.check(penalty, TIMED)


def record(rules, offences):
    given = []
    for _ in range(offences):
        given.append(penalties.suggested(given, rules))
    return [penalty.amount or penalty.kind for penalty in given]


def test_repeats_escalate_only_where_the_house_says_so():
    assert record(TIMED, 7) == ["warning", 10, 15, 20, 25, "disqualification", "disqualification"]
    assert record(Conduct(), 3) == ["warning"] * 3


def test_escalation_goes_on_from_the_heaviest_penalty_and_keeps_its_kind_while_it_can():
    rules = Conduct(repeats_escalate=True, most_rounds=2)
    assert penalties.suggested([Penalty(Kind.ROUNDS, 1), Penalty(Kind.WARNING)], rules) == Penalty(Kind.ROUNDS, 2)
    assert penalties.suggested([Penalty(Kind.ROUNDS, 2)], rules) == Penalty(Kind.MINUTES, 40)


def test_a_house_with_no_penalties_suggests_none():
    rules = Conduct(warnings=False, most_hands=0, most_rounds=0, most_minutes=0, disqualification=False)
    assert penalties.suggested([], rules) is None


def test_the_rules_page_has_the_houses_rules_of_conduct_and_not_its_procedures():
    hats, cut = Offence(name="Hats", sentence="No\n hats."), Note(name="Cut", sentence="Cut with one hand.")
    sentences = Conduct(rules=(hats,), procedures=(cut,)).sentences()
    assert "No hats." in sentences and cut.sentence not in sentences
