"""Who is dealt into a cash game's next hand, who posts, and who pays the collection."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules_engine.cash.stakes import Stake
from rules_engine.errors import Refusal
from rules_engine.games import Limit
from rules_engine.hands.setup import Player, Setup
from rules_engine.room.button import Positions, between, big_blind_order, clockwise, from_button
from rules_engine.rules.sections.cash import Cash


@dataclass(frozen=True)
class Sitter:
    playing: bool = True  # has chips, and is not sitting out
    owes: bool = False  # is new, or has missed a blind
    posts: bool = False  # would rather post than wait for the big blind


@dataclass(frozen=True)
class Deal:
    positions: Positions  # its button is always dealt in, and its `waiting` are the taken seats that are not
    dealt_in: frozenset[int]
    posts: frozenset[int]
    owing: frozenset[int]  # once this hand has been dealt
    collection: int


def next_deal(last: Positions, sitters: Mapping[int, Sitter], rules: Cash) -> Deal:
    playing = {seat for seat, sitter in sitters.items() if sitter.playing}
    if len(playing) < 2:
        raise Refusal("A hand needs two players who have chips and are not sitting out.")
    owing = {seat for seat, sitter in sitters.items() if sitter.owes and rules.posting != "free"}
    if len(playing - owing) < 2:
        owing -= playing  # the game is starting, or starting again
        button, small, big = _afresh(last, playing)
        dealt_in = playing
    else:
        button, small, big = _moved_on(last, playing, playing - owing)
        willing = {seat for seat in owing if sitters[seat].posts and rules.posting == "post_or_wait"} - {small}
        ready = (playing - owing) | (playing & willing)
        dealt_in = {big, small} if button == small else {big} | {s for s in ready if not between(button, s, small)}
        if len(dealt_in) < 2:
            dealt_in = playing - owing | {big}
            button, small, big = _afresh(last, dealt_in)
    passed = {seat for seat in sitters if last.dealt and (between(last.big_blind, seat, big) or seat == last.big_blind)}
    if len(dealt_in) == 2:
        [button] = [small] = dealt_in - {big}
    else:
        button = _nearest_on_right(button, dealt_in)
    return Deal(
        Positions(button, small, big, frozenset(sitters.keys() - dealt_in)),
        frozenset(dealt_in),
        posts=frozenset((dealt_in & owing) - {small, big}),
        owing=frozenset((owing | (passed - playing)) - dealt_in),
        collection=rules.charge(len(dealt_in)),
    )


def covers(stack: int, collection: int) -> bool:
    """A player with nothing left could not be dealt in."""
    return stack > collection


def moves_away(last: Positions, others: Collection[int], origin: int, target: int) -> bool:
    """Whether a change of seats puts more players between the mover and the big blind."""
    before, after = (big_blind_order(last, [*others, seat]).index(seat) for seat in (origin, target))
    return after > before


def setup_for(stake: Stake, deal: Deal, stacks: Mapping[int, int], *, two_left: bool) -> Setup:
    """`stacks` are by seat, after the collection."""
    positions = deal.positions
    return Setup(
        game=stake.game,
        limit=stake.limit,
        small_blind=stake.small_blind,
        big_blind=stake.big_blind,
        big_bet=stake.high if stake.limit is Limit.FIXED_LIMIT else None,
        spread_top=stake.high if stake.limit is Limit.SPREAD_LIMIT else None,
        two_left=two_left,
        button_seat=positions.button,
        small_blind_seat=positions.small_blind if positions.small_blind in deal.dealt_in else None,
        big_blind_seat=positions.big_blind,
        players=tuple(Player(seat, stacks[seat], posts=seat in deal.posts) for seat in sorted(deal.dealt_in)),
    )


def _moved_on(last: Positions, playing: set[int], regulars: set[int]) -> tuple[int, int, int]:
    """The seats of the button and the blinds. The first two may be empty."""
    if last.dealt:
        return last.small_blind, last.big_blind, clockwise(playing, last.big_blind)[0]
    placed = from_button(_nearest_on_right(last.button, regulars), regulars)
    big = placed.big_blind if len(regulars) == 2 else clockwise(playing, placed.small_blind)[0]
    return placed.button, placed.small_blind, big


def _afresh(last: Positions, playing: set[int]) -> tuple[int, int, int]:
    if not last.dealt:
        return _moved_on(last, playing, playing)
    big = clockwise(playing, last.big_blind)[0]
    *_, button, small, _ = [big, *clockwise(playing, big)]
    return button, small, big


def _nearest_on_right(seat: int, taken: Collection[int]) -> int:
    """The seat itself, if it is taken."""
    return clockwise(taken, seat)[-1]
