import pytest

from tournaments.players.mentions import Person

OTHERS = ["Alice Allen", "Al Smith", "Big Al", "Mary Ann Lee", "Bob Quill", "Ada Jones"]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Al", "Al hit Alice Allen, and Sal also saw.", "… hit Alice Allen, and Sal also saw."),
        ("Al", "AL's chips went to al (seat 3).", "…'s chips went to … (seat 3)."),
        ("Al", "Al Smith and big al told Al off", "Al Smith and big al told … off"),
        ("Al", "Al-Rashid wrote to al@sample.test", "Al-Rashid wrote to al@sample.test"),
        ("Ann Lee", "Mary Ann Lee sat by ann  lee.", "Mary Ann Lee sat by …."),
        ("Will", "Will says he will leave", "… says he will leave"),
        ("Don", "Don't let Don in", "Don't let … in"),
        ("José Núñez", "jose nunez, JOSÉ NÚÑEZ and Jose\u0301\nNu\u0301n\u0303ez", "…, … and …"),
        ("Sean O'Neil", "Sean O’Neil or Sean ONeil", "… or …"),
        ("Mary-Jo Tarn", "Mary Jo Tarn", "…"),
        ("Ada Quill", "Quill, Ada; A. Quill; Ada Q; Mr Quill; then Ada left", "…; …; …; Mr …; then … left"),
        ("Ada Quill", "Bob Quill, Ada Jones and Ada Lovelace had a quill", None),
        ("Jack King", "King high beat a Jack", None),
        ("Ada Quill", "Write to ADA@sample.test.", "Write to …."),
        ("Ada Quill", "Write to nada@sample.test or ada@sample.test.uk", None),
        ("王伟", "王伟骂了王芳", "…骂了王芳"),
        ("राम", "रामू और राम", "रामू और …"),
        ("(.*)", "Anything at all, even (.*)", "Anything at all, even …"),
        ("...", "Wait... no", None),
        ("2", "Seat 2 at table 2 owes $2", None),
        ("A", "A player took a chip", None),
        ("?", "Whose chips? Nobody knew", None),
        ("P2", "P2 left table 2", "… left table 2"),
    ],
)
def test_only_the_person_is_taken_out(name, text, left):
    person = Person([name], ["ada@sample.test"], OTHERS)
    assert person.removed_from(text, person.whole | person.short) == (left or text)
    assert person.may_be_in(text) or left is None
