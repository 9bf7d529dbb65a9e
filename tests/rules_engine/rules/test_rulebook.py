import re

import pytest
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Rulebook, preset, preset_names
from rules_engine.rules.sections.days import Days
from rules_engine.rules.sections.placing import Placing
from rules_engine.rules.sections.seating import Seating
from rules_engine.rules.sections.timing import Timing
from rules_engine.rules.setting import first_fault


def test_the_standard_preset_has_the_default_settings():
    assert preset("standard").rulebook == Rulebook()


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_survives_being_stored_as_json(name):
    loaded = preset(name)
    assert type(loaded).model_validate(loaded.model_dump(mode="json")) == loaded


def test_an_unknown_preset_is_refused_with_the_names_of_the_real_ones():
    with pytest.raises(Refusal, match=r"no rulebook called 'sample'.*standard"):
        preset("sample")


@pytest.mark.parametrize(
    ("data", "setting"),
    [
        ({"seating": {"balance_gap": 1}}, "seating.balance_gap"),
        ({"seating": {"ballance_gap": 2}}, "seating.ballance_gap"),
        ({"timing": {"past_last_level": "stop"}}, "timing.past_last_level"),
        ({"version": 2}, "version"),
    ],
)
def test_a_bad_setting_is_named(data, setting):
    with pytest.raises(ValidationError) as caught:
        Rulebook.model_validate(data)
    assert first_fault(caught.value).startswith(f"{setting}: ")


def test_every_setting_has_a_sentence():
    sentences = [sentence for section in Rulebook().sections for sentence in section.sentences()]
    assert len(set(sentences)) == len(sentences) > 20
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in sentences)


def test_a_sentence_follows_its_setting():
    assert (
        Seating(balance_gap=3).cite("balance_gap")
        == "A player is moved when one table has at least 3 players more than another."
    )
    assert "repeats" in Timing(past_last_level="repeat").cite("past_last_level")


SETTINGS = [setting for section in Rulebook().sections for setting in section.settings().values()]


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_a_setting_is_a_choice_or_a_bounded_number_and_each_value_reads_right(setting):
    values = setting.choices or range(setting.least, min(setting.most, 50_000) + 1)
    values = [(), *((one,) for one in values)] if setting.is_list else values
    assert setting.default in values
    sentences = [setting.says.of(value) for value in values]
    assert len(set(sentences)) == len(values)
    assert not any(re.search(r"\b0 |\b1 \w+s\b|[{}]", sentence) for sentence in sentences)


def test_only_the_conduct_lists_are_not_settings():
    others = [name for s in Rulebook().sections for name in type(s).model_fields if name not in s.settings()]
    assert others == ["rules", "procedures"]


def test_one_and_nought_have_sentences_of_their_own():
    assert "a minute comes off" in Placing(hand_for_hand_minutes=1).cite("hand_for_hand_minutes")
    assert "no time comes off" in Placing(hand_for_hand_minutes=0).cite("hand_for_hand_minutes")


def test_the_rules_page_leaves_out_a_setting_that_another_has_made_idle():
    running, merging = Seating(), Seating(merge_halted=True, halt_at=4, halt_gap=0)
    for section, shown, idle in ((running, "balance_gap", "merge_timeout"), (merging, "merge_timeout", "balance_gap")):
        assert section.cite(shown) in section.sentences()
        assert section.cite(idle) not in section.sentences()


NOTE = {"name": "Phone", "sentence": "No phones."}


@pytest.mark.parametrize(
    ("section", "values", "names"),
    [
        ("seating", {"merge_halted": True, "halt_gap": 0}, "merge_halted.*halt_at"),
        ("seating", {"merge_halted": True, "halt_at": 4}, "halt_gap.*merge_halted"),
        ("seating", {"clock_stops": "from_halt", "halt_gap": 0}, "clock_stops.*halt_at"),
        ("conduct", {"least_minutes": 20, "most_minutes": 10}, "least_minutes.*most_minutes"),
        ("conduct", {"minutes_step": 7}, "minutes_step"),
        (
            "conduct",
            {"repeats_escalate": True, "most_hands": 0, "most_rounds": 0, "most_minutes": 0, "disqualification": False},
            "repeats_escalate",
        ),
        ("conduct", {"rules": [NOTE, NOTE | {"name": "phone "}]}, "rules.*two are named"),
        ("conduct", {"rules": [NOTE | {"name": "x" * 41}]}, "rules.0.name"),
        ("conduct", {"rules": [NOTE | {"sentence": " "}]}, "rules.0.sentence"),
        ("conduct", {"procedures": [NOTE | {"name": str(n)} for n in range(21)]}, "procedures.*at most 20"),
    ],
)
def test_settings_that_contradict_or_overrun_are_refused_by_name(section, values, names):
    with pytest.raises(ValidationError) as caught:
        Rulebook.model_validate({section: values})
    assert re.search(names, first_fault(caught.value))


def test_a_payment_for_a_bag_is_spoken_of_only_where_bags_are_surrendered():
    best, added = Days(surrender_payment=1_500), Days(several_bags="sum", surrender_payment=1_500)
    assert "A surrendered bag is paid 1,500 from the prize pool." in best.sentences()
    assert added.cite("surrender_payment") not in added.sentences()
