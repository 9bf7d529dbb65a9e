"""Games' names, rotations, and what each game takes from a level."""

import pytest
from pydantic import ValidationError

from rules_engine.games import Game, Limit
from rules_engine.rules import rulebook_file
from rules_engine.rules.rulebook import preset
from rules_engine.structure import stakes, variants
from rules_engine.structure.blinds import MAX_CHIPS, Level, Structure
from rules_engine.structure.rotation import Place, Rotation
from tests.mixed import level, rotating, stud

USUAL = variants.named("NLHE")


@pytest.mark.parametrize(
    ("names", "game", "limit"),
    [
        ("NLH; nlhe; No Limit Texas Hold’em; Holdem; NL Hold 'em", Game.HOLDEM, Limit.NO_LIMIT),
        ("LHE; Limit Hold'em; Hold'em (Fixed Limit); Limit", Game.HOLDEM, Limit.FIXED_LIMIT),
        ("PLO; Omaha; Pot-Limit Omaha High", Game.OMAHA, Limit.POT_LIMIT),
        ("PLO8; PLO/8; PL Omaha Hi/Lo", Game.OMAHA_HI_LO, Limit.POT_LIMIT),
        ("O8; Limit Omaha Hi-Lo 8 or Better; FL Omaha/8", Game.OMAHA_HI_LO, Limit.FIXED_LIMIT),
        ("Razz; Seven Card Stud; Stud 8", None, Limit.FIXED_LIMIT),
        ("5-card Omaha; Short Deck Hold'em; Big O; Badugi; ???", None, None),
        ("No-limit 2-7 Single Draw", None, Limit.NO_LIMIT),
    ],
)
def test_names(names, game, limit):
    for found in map(variants.named, names.split("; ")):
        assert (found.game, found.limit) == (game, limit)
        assert variants.named(found.name, has_bets=True) == found


def test_a_mix_is_spelt_out():
    typed = Rotation(games=("Hold'em", "Omaha hi-lo", "Razz", "Stud", "Stud Hi-Lo"))
    assert typed == Rotation(games=("H.O.R.S.E.",))
    assert variants.mix_name(typed.games) == "HORSE"


def test_an_ordinary_structure_is_stored_as_it_always_was():
    plain = {"kind": "level", "small_blind": 100, "big_blind": 200, "ante": 0, "minutes": 20}
    assert Structure(stages=[level()]).model_dump(mode="json") == {"version": 1, "stages": [plain]}
    assert "small_bet" not in rulebook_file.write(preset("standard"))


def test_a_mixed_structure_survives_json_and_a_rulebook_file():
    mix, base = rotating("8-game", hands=6), preset("standard")
    structure = Structure(stages=[*mix.stages, stud(9), level(9, "PLO")], rotation=mix.rotation)
    assert Structure.model_validate(structure.model_dump(mode="json")) == structure
    own = base.model_copy(update={"event": base.event.model_copy(update={"structure": structure})})
    assert rulebook_file.read(rulebook_file.write(own).encode()) == own


def test_pot_limit_takes_the_ante_unless_a_stored_structure_or_a_rulebook_file_says_otherwise():
    base, stored = preset("standard"), rotating("NLHE", "PLO").model_dump(mode="json")
    stored["rotation"]["pot_limit_ante"] = False
    own = base.model_copy(update={"event": base.event.model_copy(update={"structure": Structure(**stored)})})
    written = rulebook_file.write(own)
    assert rulebook_file.read(written.encode()) == own

    del stored["rotation"]["pot_limit_ante"]
    silent = rulebook_file.read(written.replace("pot_limit_ante = false", "").encode()).event.structure
    assert (
        silent == Structure(**stored) and stakes.played(silent, silent.stages[0], USUAL, Place(game=1))[1].ante == 100
    )


def test_each_kind_of_game_takes_its_own_amounts():
    structure = rotating("LHE", "Razz", "PLO", "Badugi")
    taken = [stakes.played(structure, structure.stages[0], USUAL, Place(game=at))[1].amounts for at in range(4)]
    limit = {"small_blind": 100, "big_blind": 200, "small_bet": 200, "big_bet": 400}
    assert [{name: chips for name, chips in one.items() if chips} for one in taken] == [
        limit,
        {"ante": 25, "bring_in": 50, "small_bet": 200, "big_bet": 400},
        {"small_blind": 50, "big_blind": 100, "ante": 100},
        limit,
    ]


def test_every_amount_doubles_past_the_last_level_and_counts_for_the_smallest_chip():
    structure = Structure(stages=[stud()])
    assert structure.stage(2, "double") == stud(4)
    assert structure.stage(500, "double").big_bet <= MAX_CHIPS
    assert structure.smallest_chip(0) == 25


def test_designed_blinds_get_studs_forced_bets():
    made = stakes.rotating(Structure(stages=[level(small_blind=25, big_blind=50), level(2)]), Rotation(games=["HORSE"]))
    assert [(one.stud_ante, one.bring_in) for one in made.levels] == [(25, 25), (100, 100)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"small_bet": 2, "big_bet": 4}, "it needs blinds"),
        ({"small_bet": 2, "big_bet": 4, "game": "LHE"}, "it needs blinds"),
        ({"game": "Razz", "ante": 1}, "or bets if its game has no blinds"),
        ({"game": "Razz", "small_bet": 2}, "the big bet is missing"),
        ({"game": "Razz", "small_bet": 4, "big_bet": 2}, "small bet .4. is more than"),
        ({"small_blind": 1, "big_blind": 2, "bring_in": 1}, "it has a bring-in"),
        ({"small_blind": 1, "big_blind": 2, "stud_ante": 1}, "for a rotation"),
        ({"small_blind": 1, "big_blind": 2, "game": "HORSE"}, "is a rotation"),
        ({"small_blind": 1, "big_blind": 2, "small_bet": 2, "big_bet": 4, "game": "PLO"}, "no fixed bets"),
    ],
)
def test_amounts_that_do_not_suit_the_game_are_refused(given, words):
    with pytest.raises(ValidationError, match=words):
        Structure(stages=[Level(minutes=20, **given)])


def test_tables_drawn_together_play_the_game_that_most_were_at():
    places = [Place(game=0), Place(game=2, hand=5, of=6), Place(game=2, hand=3, of=8), Place(game=3)]
    assert Rotation(games=["HORSE"]).shared(places) == Place(game=2, hand=3, of=8)
