import pytest

from rules_engine.errors import Refusal
from tournaments.imports import players
from tournaments.imports.decoding import decode
from tournaments.imports.duplicates import Duplicate, find_duplicates
from tournaments.imports.grid import Kind
from tournaments.imports.loading import load


def read(source, known=(), **options):
    return players.read(load(Kind.PLAYERS, source, **options), known)


def names(source, **options):
    return [row.name for row in read(source, **options).rows]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill\n\nLi Wen\nSam Tarn",
        "Players:\n• Ada Quill\n• Li Wen\n• Sam Tarn",
        "Friday\n1) Ada Quill\n2) Li Wen\n3) Sam Tarn\n4)",
        "1 Ada Quill\n2 Li Wen\n3 Sam Tarn",
        "1.\tAda Quill\n2.\tLi Wen\n3.\tSam Tarn",
        "Ada Quill, Li Wen, Sam Tarn",
        "Quill, Ada\nWen, Li\nTarn, Sam",
        "Ada,Quill,ada@example.com\nLi,Wen,\nSam,Tarn,sam@example.com",
        "Ada Quill <ada@example.com>\nLi Wen - +44 20 7946 0000\nSam Tarn",
        "ada@example.com;Ada Quill\nli@example.com;Li Wen\n;Sam Tarn",
        "Exported by,Pat\nPlayers,3\n\nID,Player Name,Paid\n7,Ada Quill,yes\n8,Li Wen,no\n9,Sam Tarn,no\nTotal,3",
        "Surname,Name\nQuill,Ada\nWen,Li\nTarn,Sam",
        "Nom;Prénom\nQuill;Ada\nWen;Li\nTarn;Sam",
        "Who,E-mail\nAda Quill,ada@example.com\nLi Wen,\nSam Tarn,",
        "| # | Player |\n|:-|:-|\n| 1 | **Ada Quill** |\n| 2 | Li  Wen |\n| 3 | Sam\u00a0Tarn |",
        "Spring league\n\nName\nAda Quill\nLi Wen\nSam Tarn",
        "No.,Name\n1,Ada Quill\n2,Li Wen\n3,Sam Tarn",
    ],
)
def test_layouts_of_one_list(text):
    assert names(text) == ["Ada Quill", "Li Wen", "Sam Tarn"]


def test_commas_under_one_heading_are_part_of_the_names():
    assert names("Name\nQuill, Ada\nWen, Li") == ["Quill, Ada", "Wen, Li"]


def test_the_tournament_directors_columns():
    rows = read(
        "Nickname,First Name,Last Name,Email 1,Email 2\nAce,Ada,Quill,a@example.com,b@example.com\nSlim,,,,"
    ).rows
    assert [(r.name, r.nickname, r.email) for r in rows] == [
        ("Ada Quill", "Ace", "a@example.com"),
        ("Slim", "Slim", ""),
    ]


def test_a_player_whose_name_is_also_a_heading_or_a_total_is_kept():
    assert names("Ada Quill\nNick\nSum\nGuest\nLi Wen") == ["Ada Quill", "Nick", "Sum", "Guest", "Li Wen"]
    assert names("First name,Last name\nLi,Sum\nNick,Guest") == ["Li Sum", "Nick Guest"]
    assert names("Nick\nAda") == ["Nick", "Ada"]


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", ["Søren Åberg", "Jürgen Weiß", "Inês Muñoz"]),
        ("cp1250", ["Łukasz Żółć", "Jiří Dvořák"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
        ("cp949", ["김민준", "이서연"]),
        ("utf-16-le", ["Renée O'Dell", "José Marl"]),
        ("utf-16-be", ["Ada Quill", "Li Wen"]),
    ],
)
def test_encodings(encoding, people):
    assert names("\r\n".join(["Name", *people]).encode(encoding)) == people


def test_a_guessed_encoding_is_warned_of_and_can_be_overruled():
    assert "cp1252" in read("Name\nSøren Åberg\nInês Muñoz".encode("cp1252")).warnings[0]
    assert names("Name\nJiří".encode("cp1250"), encoding="cp1250") == ["Jiří"]
    people = ["Renée O'Dell", "José Marl"]
    data = "\r\n".join(["Name", *people]).encode("mac_roman")
    assert "If any letters look wrong" in read(data).warnings[0]
    assert names(data, encoding="mac_roman") == people


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accents_of_a_long_list_may_be_on_its_last_line(encoding):
    text = "Ada Quill\n" * 30_000 + "José Müller"
    assert decode(text.encode(encoding))[0] == text


def test_text_with_a_stray_nul_is_read_once_its_encoding_is_chosen():
    data = b"Ada Quill\nLi\x00 Wen"
    with pytest.raises(Refusal, match="choose its encoding"):
        read(data)
    assert names(data, encoding="utf_8") == ["Ada Quill", "Li Wen"]


def test_plain_text_gets_no_warning():
    assert decode(b"Name\nAda") == ("Name\nAda", [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Name\nAda\n{'x' * 61}", "Row 3: A name can have at most 60"),
        ("Name,Email\nAda,\n#N/A,", "Row 3: “#N/A” is not a name"),
        ("10,20\n20,40", "No column holds the names"),
        ("Name,Email", "No players"),
        ('Name,Email\n"Ada,a@example.com\nLi,li@example.com', "Row 2: .*quote"),
    ],
)
def test_an_unclear_list_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_duplicates_are_flagged_and_kept():
    found = read(
        "Name,Email\nJosé Marl,j@example.com\nAda Quill,\nPepe,J@example.com\nQuill Ada,oops", ["Li", "jose marl"]
    )
    assert [(row.known, row.repeats) for row in found.rows] == [
        (Duplicate(1, "same name"), None),
        (None, None),
        (None, Duplicate(0, "same email")),
        (None, Duplicate(1, "similar name")),
    ]
    assert len(found.warnings) == 4


@pytest.mark.parametrize("other", ["Ada Quil", "Ada Quilll", "Ada Qwill", "Ada Qiull", "Quill, Ada", "Ada M. Quill"])
def test_a_slip_is_a_similar_name_either_way_round(other):
    for one, two in (("Ada Quill", other), (other, "Ada Quill")):
        assert find_duplicates([one], [two]) == [(Duplicate(0, "similar name"), None)]


def test_different_people_are_not_flagged():
    people = ["Jan Wu", "Ian Wu", "Michael B", "Michael C", "Guest 101", "Guest 102", "Ada M Quill", "Ada B Quill"]
    assert find_duplicates(people) == [(None, None)] * len(people)
