"""A finished hand as PHH text. Cards that were not entered are written as unknown.

A hand that skipped to its result is a partial history: the actions that were entered, and the result in our own fields.
"""

from collections.abc import Iterable, Mapping

import tomlkit
from tomlkit.items import InlineTable

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.actions import Award
from rules_engine.hands.hand import Hand, Phase, Verb
from rules_engine.hands.outcome import Outcome, outcome
from rules_engine.hands.phh.fields import VARIANTS
from rules_engine.hands.phh.files import Fields
from rules_engine.hands.phh.transcript import Transcript, transcribe
from rules_engine.hands.play import act, play
from rules_engine.hands.posting import dead_at_the_deal
from rules_engine.hands.setup import Player, Setup


def write_hand(hand: Hand, /, names: Mapping[int, str] | None = None, **details: str | int) -> str:
    """The text of a `.phh` file. `details` are further PHH fields, such as `event`, `table`, `hand` and `level`."""
    result = outcome(hand)
    if result is None:
        raise Refusal("A hand cannot be exported until every pot is awarded")
    seats = [seat.number for seat in hand.seats]
    is_partial = hand.skipped and hand.phase is not Phase.MISDEAL
    entered, skip = _at_the_skip(hand) if is_partial else (hand, hand)
    transcript = transcribe(entered, None if is_partial else result)
    fields: Fields = _stakes(entered) | {
        "starting_stacks": [seat.starting_stack for seat in hand.seats],
        "actions": transcript.lines,
        "finishing_stacks": [result.stacks[seat] for seat in seats],
        "seats": seats,
    }
    if names:
        fields["players"] = [names.get(seat) or hand.name(seat) for seat in seats]
    fields |= details | _own_fields(entered, fields["variant"], transcript)
    ending = _skip_fields(entered, skip, result) if is_partial else {"_winners": _winners(hand, hand.named)}
    ending |= {"_forfeited": _players(hand, hand.forfeited), "_misdeal": hand.phase is Phase.MISDEAL}
    fields |= {key: value for key, value in ending.items() if value}
    return tomlkit.dumps({key: _inline(value) if isinstance(value, dict) else value for key, value in fields.items()})


def join_hands(hands: Iterable[str]) -> str:
    """The text of a `.phhs` file, from that of several `.phh` files."""
    return "\n".join(f"[{number}]\n{text}" for number, text in enumerate(hands, 1))


def _at_the_skip(hand: Hand) -> tuple[Hand, Hand]:
    """Just before it, and just after."""
    before = after = play(hand.setup, [], hand.rules, hand.label)
    actions = iter(hand.actions)
    while not after.skipped:
        before, after = after, act(after, next(actions))
    return before, after


def _skip_fields(before: Hand, hand: Hand, result: Outcome) -> Fields:
    """Where several won, each pot is awarded by name, since the board may not be among the actions."""
    awards = [
        Award(
            decided.pot.index,
            tuple(share.seat for share in decided.shares if share.half != "low"),
            tuple(share.seat for share in decided.shares if share.half == "low"),
        )
        for decided in result.pots
        if len(hand.live) > 1
    ]
    said = {lost.seat for lost in hand.losses}
    losers = [seat for seat in hand.seats if seat.number in said and seat.put_in > before.seat(seat.number).put_in]
    return {
        "_losses": [[hand.setup.position[seat.number] + 1, seat.put_in] for seat in losers],
        "_won_by": _players(hand, (seat.number for seat in hand.live)),
        "_winners": _winners(hand, awards),
    }


def _winners(hand: Hand, awards: Iterable[Award]) -> list[list[list[int]]]:
    return [[[award.pot], _players(hand, award.high), _players(hand, award.low)] for award in awards]


def _players(hand: Hand, seats: Iterable[int]) -> list[int]:
    return sorted(hand.setup.position[seat] + 1 for seat in seats)


def _stakes(hand: Hand) -> Fields:
    setup, holdem = hand.setup, hand.setup.game is Game.HOLDEM
    players = _as_listed(setup)
    if setup.limit is Limit.FIXED_LIMIT:
        variant, sizes = "FT" if holdem else "FO/8", {"small_bet": setup.least_bet, "big_bet": setup.late_bet}
    else:
        variant, sizes = "NT" if holdem else "PO", {"min_bet": setup.least_bet}
    return {
        "variant": variant,
        "ante_trimming_status": setup.ante_kind is AnteKind.PER_PLAYER and not setup.dead_antes,
        "antes": _antes(hand),
        "blinds_or_straddles": [0 if player.posts else setup.blind_due(player.seat) for player in players],
        **sizes,
    }


def _as_listed(setup: Setup) -> tuple[Player, ...]:
    return setup.clockwise[::-1] if len(setup.players) == 2 else setup.clockwise


def _antes(hand: Hand) -> list[int]:
    """PHH has no posts, and among the blinds one would be read as a straddle, which changes who acts first.

    So other readers see a post as the player's call or, if they never played on, as an ante.
    """
    setup = hand.setup
    played_on = {move.seat for move in hand.moves if move.verb in (Verb.CHECK, Verb.CALL, Verb.RAISE)}
    given_up = {seat: hand.seat(seat).staked for seat in setup.posting - played_on if not hand.seat(seat).live}
    return [setup.ante_due(player) + given_up.get(player.seat, 0) for player in _as_listed(setup)]


def _own_fields(hand: Hand, variant: str, transcript: Transcript) -> Fields:
    setup = hand.setup
    game, limit = VARIANTS[variant]
    no_small_blind = setup.small_blind_seat is None or not setup.small_blind
    written_and_assumed: dict[str, tuple[object, object]] = {
        "_game": (setup.game, game),
        "_limit": (setup.limit, limit),
        "_max_bet": (setup.spread_top if setup.limit is Limit.SPREAD_LIMIT else None, None),
        "_smallest_chip": (setup.smallest_chip, 1),
        # Losers whose cards were not entered are written as mucking, so a rule against that is left out.
        "_betting": (hand.rules.model_dump(exclude_defaults=True, exclude={"all_ins_must_show"}), {}),
        "_two_left": (setup.two_left, len(setup.players) == 2),
        "_dead_small_blind": (setup.small_blind if no_small_blind else setup.big_blind // 2, setup.big_blind // 2),
        "_absent": (_players(hand, dead_at_the_deal(setup, hand.rules)), []),
        "_penalised": (_players(hand, (player.seat for player in setup.players if player.penalised)), []),
        "_posts": (_players(hand, setup.posting), []),
        "_antes": ([setup.ante_due(player) for player in _as_listed(setup)], _antes(hand)),
        "_dead_hands": (transcript.dead_hands, []),
        "_left_in": (transcript.left_in, []),
    }
    return {key: value for key, (value, assumed) in written_and_assumed.items() if value != assumed}


def _inline(values: Mapping[str, object]) -> InlineTable:
    """A table under a heading of its own would leave its hand, once hands are joined."""
    table = tomlkit.inline_table()
    table.update(values)
    return table
