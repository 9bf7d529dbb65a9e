"""A PHH hand's fields as a setup. Player pN sits in seat N.

Beyond the standard's fields there are `_rulebook`, `_smallest_chip` and `_max_bet`, and those that an export uses
for what PHH cannot say:

    _game, _limit       where they are not the variant's
    _betting            settings that differ from the rulebook's
    _two_left           where it is not simply whether two are dealt in
    _dead_small_blind   its size, where that is not half the big blind
    _absent             players whose hands died at the deal
    _penalised          those of them who were serving a penalty
    _posts              players who posted a big blind to come in, whatever blinds_or_straddles has for them
    _antes              the real antes, where `antes` also holds the posts of players who gave them up
    _dead_hands         [actions before it, player] for each hand that was killed
    _left_in            [actions before it, player, total] for chips put out before the turn that had to stay in
    _losses             [player, total] for each loss that was entered in place of the rest of the betting
    _won_by             players who matched those losses, and whose hands were the only ones left
    _winners            [[pot], high winners, low winners] for each pot awarded by name; 0 is the main pot
    _forfeited          players whose winnings left play
    _misdeal            true if all chips went back
"""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.actions import Award, Forfeit, Lost
from rules_engine.hands.phh.files import Fields
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import MOST_CHIPS, Player, Setup
from rules_engine.rules.rulebook import DEFAULT_PRESET
from rules_engine.rules.setting import first_fault
from rules_engine.rules.toml_text import quoted

MOST_ITEMS = 1_000  # in any one list, the actions included

VARIANTS = {
    "NT": (Game.HOLDEM, Limit.NO_LIMIT),
    "FT": (Game.HOLDEM, Limit.FIXED_LIMIT),
    "PO": (Game.OMAHA, Limit.POT_LIMIT),
    "FO/8": (Game.OMAHA_HI_LO, Limit.FIXED_LIMIT),
}

RulesByName = Callable[[str], Betting]
Choice = TypeVar("Choice", bound=StrEnum)


def read_setup(fields: Fields) -> Setup:
    variant = _text("variant", _required(fields, "variant"))
    if variant not in VARIANTS:
        raise Refusal(f"the variant {quoted(variant)} is not supported: only {', '.join(VARIANTS)} are")
    game, limit = VARIANTS[variant]
    least_bet = _amount(fields, "small_bet" if limit is Limit.FIXED_LIMIT else "min_bet")
    limit = Limit.SPREAD_LIMIT if "_max_bet" in fields else _choice(fields, "_limit", limit)
    stacks = _numbers("starting_stacks", _required(fields, "starting_stacks"), least=1)
    if len(stacks) < 2:
        raise Refusal("starting_stacks must list at least two players")
    posts = _numbers("_posts", fields.get("_posts", []), least=1, most=len(stacks))
    if posts:
        written = enumerate(_list("blinds_or_straddles", _required(fields, "blinds_or_straddles")), 1)
        fields = {**fields, "blinds_or_straddles": [0 if seat in posts else blind for seat, blind in written]}
    antes = _by_player(fields, "_antes" if "_antes" in fields else "antes", len(stacks))
    blinds = _by_player(fields, "blinds_or_straddles", len(stacks))
    small_seat, big_seat = _blind_seats(blinds)
    big_blind = blinds[big_seat - 1]
    dead_small_blind = _number("_dead_small_blind", fields.get("_dead_small_blind", big_blind // 2))
    absent = _numbers("_absent", fields.get("_absent", []), least=1, most=len(stacks))
    penalised = _numbers("_penalised", fields.get("_penalised", []), least=1, most=len(stacks))
    straddles = [0 if seat in (small_seat, big_seat) else blind for seat, blind in enumerate(blinds, 1)]
    return Setup(
        game=_choice(fields, "_game", game),
        limit=limit,
        small_blind=blinds[small_seat - 1] if small_seat else dead_small_blind,
        big_blind=big_blind,
        ante=max(antes),
        ante_kind=AnteKind.PER_PLAYER if sum(map(bool, antes)) > 1 else AnteKind.BIG_BLIND,
        dead_antes=not flag(fields, "ante_trimming_status"),
        small_bet=least_bet,
        big_bet=_amount(fields, "big_bet") if limit is Limit.FIXED_LIMIT else None,
        spread_top=_amount(fields, "_max_bet") if limit is Limit.SPREAD_LIMIT else None,
        smallest_chip=_number("_smallest_chip", fields.get("_smallest_chip", 1), least=1),
        two_left=flag(fields, "_two_left", default=len(stacks) == 2),
        button_seat=len(stacks),
        small_blind_seat=small_seat,
        big_blind_seat=big_seat,
        players=tuple(
            Player(seat, stack, seat in absent, antes[seat - 1], seat in posts, seat in penalised, straddles[seat - 1])
            for seat, stack in enumerate(stacks, 1)
        ),
    )


def read_rules(fields: Fields, rules_by_name: RulesByName) -> Betting:
    name = _text("_rulebook", fields.get("_rulebook", DEFAULT_PRESET))
    if len(name) > 40 or not name.isprintable():
        raise Refusal(f"there is no rulebook called {quoted(name)}")
    rules, changes = rules_by_name(name), fields.get("_betting", {})
    if not isinstance(changes, dict):
        raise Refusal(f"_betting must be a table, not {quoted(changes)}")
    try:
        return Betting.model_validate(rules.model_dump() | changes, strict=True) if changes else rules
    except ValidationError as error:
        raise Refusal(f"_betting: {' '.join(first_fault(error).split())[:150]}") from None


def read_actions(fields: Fields) -> list[object]:
    return _list("actions", _required(fields, "actions"))


def read_dead_hands(fields: Fields, actions: int) -> list[tuple[int, int]]:
    pairs = [_numbers("_dead_hands", pair) for pair in _list("_dead_hands", fields.get("_dead_hands", []))]
    if any(len(pair) != 2 or pair[0] > actions for pair in pairs):
        raise Refusal("_dead_hands must list pairs of a number of actions and a player")
    return [(before, player) for before, player in pairs]


def read_left_in(fields: Fields, actions: int) -> list[tuple[int, int, int]]:
    rows = [_numbers("_left_in", row) for row in _list("_left_in", fields.get("_left_in", []))]
    if any(len(row) != 3 or row[0] > actions for row in rows):
        raise Refusal("_left_in must list a number of actions, a player and a total")
    return [(before, player, total) for before, player, total in rows]


def read_skip(fields: Fields) -> tuple[list[Lost], list[int]]:
    """The losses and the winners, where they stand in for the rest of the actions."""
    pairs = [_numbers("_losses", pair) for pair in _list("_losses", fields.get("_losses", []))]
    if any(len(pair) != 2 for pair in pairs):
        raise Refusal("_losses must list pairs of a player and a total")
    winners = _numbers("_won_by", fields.get("_won_by", []))
    if pairs and not winners:
        raise Refusal("_losses needs _won_by, which lists the winners")
    return [Lost(player, total) for player, total in pairs], winners


def read_forfeits(fields: Fields) -> list[Forfeit]:
    return [Forfeit(player) for player in _numbers("_forfeited", fields.get("_forfeited", []))]


def read_winners(fields: Fields) -> list[Award]:
    awards = []
    for row in _list("_winners", fields.get("_winners", [])):
        parts = [tuple(_numbers("_winners", part)) for part in _list("_winners", row)]
        if len(parts) != 3 or len(parts[0]) != 1:
            raise Refusal("_winners must list a pot, its high winners and its low winners")
        awards.append(Award(parts[0][0], parts[1], parts[2]))
    return awards


def flag(fields: Fields, key: str, default: bool = False) -> bool:
    value = fields.get(key, default)
    if not isinstance(value, bool):
        raise Refusal(f"{key} must be true or false, not {quoted(value)}")
    return value


def _blind_seats(blinds: list[int]) -> tuple[int | None, int]:
    """The small and the big. Anything posted after them is a straddle."""
    posted = [seat for seat, blind in enumerate(blinds, 1) if blind]
    if not posted:
        raise Refusal("blinds_or_straddles has no big blind")
    if posted[0] + 1 not in posted:
        return None, posted[0]
    return (2, 1) if len(blinds) == 2 else (posted[0], posted[1])


def _by_player(fields: Fields, key: str, players: int) -> list[int]:
    amounts = _numbers(key, _required(fields, key))
    if len(amounts) != players:
        raise Refusal(f"{key} lists {len(amounts)} amounts for {players} players")
    return amounts[::-1] if players == 2 else amounts


def _required(fields: Fields, key: str) -> object:
    if key not in fields:
        raise Refusal(f"{key} is missing")
    return fields[key]


def _amount(fields: Fields, key: str) -> int:
    return _number(key, _required(fields, key), least=1)


def _number(key: str, value: object, least: int = 0, most: int = MOST_CHIPS) -> int:
    if isinstance(value, float) and value.is_integer() and abs(value) <= most:
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise Refusal(f"{key} takes whole numbers from {least} to {most:,}, not {quoted(value)}")
    return value


def _numbers(key: str, value: object, least: int = 0, most: int = MOST_CHIPS) -> list[int]:
    return [_number(key, item, least, most) for item in _list(key, value)]


def _list(key: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise Refusal(f"{key} must be a list, not {quoted(value)}")
    if len(value) > MOST_ITEMS:
        raise Refusal(f"{key} has more than {MOST_ITEMS:,} items")
    return value


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise Refusal(f"{key} must be text, not {quoted(value)}")
    return value


def _choice(fields: Fields, key: str, default: Choice) -> Choice:
    value, kind = _text(key, fields.get(key, default)), type(default)
    if value not in list(kind):
        raise Refusal(f"{key} must be one of {', '.join(kind)}, not {quoted(value)}")
    return kind(value)
