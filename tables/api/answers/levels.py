"""Levels and breaks, for the clock and the structure."""

from rules_engine.games import Limit
from rules_engine.structure import stakes
from rules_engine.structure.blinds import Break, Level, Structure
from rules_engine.structure.rotation import Place
from rules_engine.structure.variants import Variant
from tables.api.answers.base import Shape
from tournaments import models
from tournaments.events.selectors import level_words


class GameAmounts(Shape):
    """What one game is played for, in chips. An amount that it does not take is 0."""

    game: str
    """Its name, such as `No-limit Hold'em` or `Razz`."""
    small_blind: int
    big_blind: int
    ante: int
    bring_in: int
    small_bet: int
    big_bet: int


class BlindLevel(Shape):
    number: int
    minutes: int
    small_blind: int
    """This and the next two are what the clock puts first. Stud has no blinds, so they are 0: see `games`."""
    big_blind: int
    ante: int
    games: tuple[GameAmounts, ...]
    """The level's one game, or each game of a rotation in its order."""


class PlannedBreak(Shape):
    after_level: int
    minutes: int
    colour_up: str | None
    """The chips that leave play, in the house's words."""
    is_optional: bool
    """The floor may skip it."""


def level_from(event: models.Event, stage: int) -> BlindLevel:
    """The level at this stage or, in a break, the one that follows it."""
    structure, usual, past_last = event.structure, event.usual_game, event.rulebook.timing.past_last_level
    level = structure.level_from(stage, past_last)
    _, main = level_words.headline(structure, level, usual)
    places = (Place(game=index) for index, _ in enumerate(stakes.games_in(structure, level, usual)))
    return BlindLevel(
        number=structure.level_number(stage) + isinstance(structure.stage(stage, past_last), Break),
        minutes=level.minutes,
        small_blind=main.small_blind,
        big_blind=main.big_blind,
        ante=main.ante,
        games=tuple(_amounts(*stakes.played(structure, level, usual, place)) for place in places),
    )


def break_at(structure: Structure, stage: int) -> PlannedBreak | None:
    """None if that stage is a level."""
    found = structure.stage(stage, "repeat")
    if not isinstance(found, Break):
        return None
    return PlannedBreak(
        after_level=structure.level_number(stage),
        minutes=found.minutes,
        colour_up=found.colour_up or None,
        is_optional=found.optional,
    )


def of_cash_game(event: models.Event) -> GameAmounts:
    stake = event.stake
    is_fixed = stake.limit is Limit.FIXED_LIMIT
    return GameAmounts(
        game=event.usual_game.name,
        small_blind=stake.small_blind,
        big_blind=stake.big_blind,
        ante=0,
        bring_in=0,
        small_bet=stake.low if is_fixed else 0,
        big_bet=stake.high if is_fixed else 0,
    )


def _amounts(game: Variant, share: Level) -> GameAmounts:
    share = stakes.with_bets(share) if game.limit is Limit.FIXED_LIMIT else share
    return GameAmounts(
        game=game.name,
        small_blind=share.small_blind,
        big_blind=share.big_blind,
        ante=share.ante,
        bring_in=share.bring_in,
        small_bet=share.small_bet,
        big_bet=share.big_bet,
    )
