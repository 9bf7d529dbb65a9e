import pytest

from rules_engine.errors import Refusal
from tests.door.phones import phone
from tests.factories import Night
from tests.web import Visitor
from tournaments.core.names import clean_name, name_key, search_form

UNSEEN = "\u3164\u115f\u1160\uffa0\u2800\u200b\u200c\u200d\u2060\ufeff\u00ad\u034f\u17b4\u180e\ufe0f\u0301\U000e0020"
UNSEEN += "\U000e0100\U0001d159\u2065\u202e"


@pytest.mark.parametrize("unseen", [*UNSEEN, UNSEEN, " ".join(UNSEEN)], ids=ascii)
def test_a_name_that_cannot_be_seen_is_no_name(unseen):
    with pytest.raises(Refusal, match="Enter a name"):
        clean_name(unseen * 2)


def test_a_name_with_something_unseen_in_it_is_still_that_name():
    spellings = [f"Sample{one}Ann" for one in UNSEEN] + [f"Sam{one}ple Ann{one}" for one in UNSEEN]
    assert {name_key(name) for name in spellings} == {name_key("sample ann")}
    assert clean_name("\u3164 Sam\u200dple\u2800Ann\u3164") == "Sample Ann"
    assert search_form("Sample An\u3164n") == "sample ann"


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🚀", "❤\ufe0f", "김민준", "ශ්\u200dරී", "José O'Neil", "?"])
def test_joiners_and_marks_that_belong_to_a_name_are_kept(name):
    assert clean_name(name) == name


@pytest.mark.django_db
def test_no_page_takes_an_invisible_name():
    night = Night(now=None)
    director, entry = Visitor(night.director), night.add()
    assert phone(night).refused("register", night.code, name="\u3164") == "Enter a name."
    assert director.refused("add", night.code, name="\u3164") == "Enter a name."
    assert director.refused("rename", night.code, entry=entry.pk, name="\u2800") == "Enter a name."
