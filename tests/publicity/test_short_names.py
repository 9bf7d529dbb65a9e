import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.core.names import visible
from tournaments.publicity.selectors import Choices, Names
from tournaments.publicity.short_names import shortened


@pytest.mark.parametrize(
    ("name", "first", "initials"),
    [
        ("Ada Quill", "Ada Q.", "A. Q."),
        ("ada quill", "ada Q.", "A. Q."),
        ("Madonna", "Madonna", "M."),
        ("José García López", "José G. L.", "J. G. L."),
        ("Anna Maria Luisa Sofia Rossi", "Anna M. R.", "A. M. R."),
        ("Ludwig van der Berg", "Ludwig B.", "L. B."),
        ("Van Morrow", "Van M.", "V. M."),
        ("Minh le", "Minh L.", "M. L."),
        ("Jean-Luc Smith-Jones", "Jean-Luc S.-J.", "J.-L. S.-J."),
        ("Omar al-Rashid", "Omar R.", "O. R."),
        ("Sean O'Brien", "Sean O.", "S. O."),
        ("D'Arcy O'Brien", "D'Arcy O.", "D. O."),
        ("Sam Hill Jr", "Sam H. Jr.", "S. H. Jr."),
        ("Sam Hill, III", "Sam H. III", "S. H. III"),
        ("Quill, Ada", "Ada Q.", "A. Q."),
        ("A.Quill", "A. Q.", "A. Q."),
        ("ada_quill", "ada Q.", "A. Q."),
        ('Ada "Ace High" Quill', "Ada Q.", "A. Q."),
        ("Ada “Ace” Quill", "Ada Q.", "A. Q."),
        ("'Ace' Ada Quill", "Ada Q.", "A. Q."),
        ('"Ace High"', "Ace H.", "A. H."),
        ("Ada Quill (2)", "Ada Q.", "A. Q."),
        ("Ada (Quill)", "Ada", "A."),
        ("Dave 2", "Dave 2", "D. 2"),
        ("Dave 07700900123", "Dave", "D."),
        ("Élodie Ørsted", "Élodie Ø.", "É. Ø."),
        ("Ọ̀la Ẹ́niọlá", "Ọ̀la Ẹ́.", "Ọ̀. Ẹ́."),
        ("Иван Петров", "Иван П.", "И. П."),
        ("محمد علي", "محمد ع.", "م. ع."),
        ("किरण शेट्टी", "किरण शे.", "कि. शे."),
        ("王小明", "王.", "王."),
        ("王 伟", "王.", "王."),
        ("김민준", "김.", "김."),
        ("🦈 Ada Quill 🃏", "Ada Q.", "A. Q."),
        ("👩🏽‍🚀🦈", "👩🏽‍🚀", "👩🏽‍🚀"),
        ("🇮🇪🇫🇷", "🇮🇪", "🇮🇪"),
        ("Erased player", "Erased player", "Erased player"),
    ],
)
def test_a_name_is_shortened(name, first, initials):
    assert (shortened(name, keeps_first=True), shortened(name, keeps_first=False)) == (first, initials)


@given(st.text(min_size=1, max_size=30).map(visible).filter(bool), st.booleans())
def test_any_name_leaves_something_to_show_and_no_surname(name, keeps_first):
    assert shortened(name, keeps_first=keeps_first)
    assert "Quill" not in shortened(f"Ada {name.replace(',', '')} Quill", keeps_first=keeps_first)


def test_people_who_come_out_alike_are_numbered_but_erased_ones_are_not():
    names = dict(enumerate(["Ada Quill", "Bo Reed", "Abe Quinn", "Erased player", "Erased player", "Ada Quill"]))
    worded = list(Choices(Names.INITIALS).told_apart(names).values())
    assert worded == ["A. Q.", "B. R.", "A. Q. (2)", "Erased player", "Erased player", "A. Q. (3)"]
