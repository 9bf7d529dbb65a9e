"""A level's game and amounts, in the words that screens and papers use."""

from typing import NamedTuple

from rules_engine.games import Limit
from rules_engine.structure import stakes, variants
from rules_engine.structure.blinds import Level, Structure
from rules_engine.structure.rotation import Place, Rotation
from rules_engine.structure.variants import Variant


class Lines(NamedTuple):
    """A level on the clock, largest first."""

    game: str
    blinds: str  # or the bets, where it has none
    ante: str
    details: tuple[str, ...]


def blinds(level: Level) -> str:
    return f"{level.small_blind:,} / {level.big_blind:,}"


def bets(level: Level) -> str:
    return f"{level.small_bet:,} / {level.big_bet:,}"


def amounts(level: Level) -> str:
    """Of a level with one game: "100 / 200, ante 25", or "ante 25, bring-in 50, bets 200 / 400"."""
    said = (
        blinds(level) * bool(level.big_blind),
        f"ante {level.ante:,}" * bool(level.ante),
        f"bring-in {level.bring_in:,}" * bool(level.bring_in),
        f"bets {bets(level)}" * bool(level.small_bet),
    )
    return ", ".join(filter(None, said))


def in_brief(level: Level, rotation: Rotation | None) -> str:
    """One line, which for a rotation has only its main amounts."""
    if level.game:
        return f"{level.game}, {amounts(level)}"
    return amounts(_main(level, rotation) if rotation else level)


def headline(structure: Structure, level: Level, usual: Variant) -> tuple[str, Level]:
    """The name of the level's game or mix, and the amounts that the clock puts first."""
    if rotation := stakes.rotation_in(structure, level):
        return variants.mix_name(rotation.games), _main(level, rotation)
    variant, main = stakes.played(structure, level, usual, Place())
    return variant.name, main


def lines(structure: Structure, level: Level, usual: Variant) -> Lines:
    (game, main), rotation = headline(structure, level, usual), stakes.rotation_in(structure, level)
    others = [f"{kind}: {said}" for kind, said in _others(level, rotation, main)] if rotation else []
    details = [f"Bets {bets(main)}"] * bool(main.big_blind and main.small_bet)
    details += [f"Bring-in {main.bring_in:,}"] * bool(main.bring_in)
    first = blinds(main) if main.big_blind else f"Bets {bets(main)}"
    return Lines(game, first, f"{main.ante:,}" if main.ante else "", (*details, *others))


def by_game(structure: Structure, level: Level, usual: Variant) -> list[str]:
    """The amounts of each game of the structure's rotation, or of the level's one game."""
    count = len(structure.rotation.games) if structure.rotation else 1
    return [amounts(stakes.played(structure, level, usual, Place(game=index))[1]) for index in range(count)]


def of_rotation(rotation: Rotation) -> str:
    count = f"{rotation.hands} hand{'s' * (rotation.hands > 1)}"
    after = count if rotation.hands else "one hand for each player at the table"
    return f"The game changes after {after}, in this order: {', '.join(rotation.games)}."


def _main(level: Level, rotation: Rotation) -> Level:
    """The share of the limit games that have blinds, if there are any."""
    shares = [stakes.share_of(level, rotation, game) for game in rotation.variants]
    return max(shares, key=lambda share: (bool(share.big_blind), bool(share.small_bet)))


def _others(level: Level, rotation: Rotation, main: Level) -> list[tuple[str, str]]:
    """What the other kinds of game take, leaving out bets that the main amounts already give."""
    kinds: dict[str, str] = {}
    for game in rotation.variants:
        share = stakes.share_of(level, rotation, game)
        own = share.model_copy(update={"small_bet": 0}) if main.small_bet else share
        if share.amounts != main.amounts and amounts(own):
            apart = "PL" if game.limit is Limit.POT_LIMIT else "NL"
            big_bet = apart if level.ante and not rotation.pot_limit_ante else "NL and PL"
            kinds.setdefault("Stud" if game.is_stud else big_bet, amounts(own))
    return list(kinds.items())
