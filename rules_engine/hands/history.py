"""A hand in plain words, a line for each action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules_engine.hands.actions import (
    Action,
    AllIn,
    Award,
    Back,
    Board,
    Call,
    Check,
    Count,
    Decision,
    Fold,
    Forfeit,
    Lost,
    Misdeal,
    NextStreet,
    OutOfTurn,
    Raise,
    Show,
    Won,
)
from rules_engine.hands.cards import in_symbols
from rules_engine.hands.counts import tracked_total
from rules_engine.hands.hand import Hand, Move, Phase, State, Verb
from rules_engine.hands.outcome import outcome
from rules_engine.hands.play import act, play
from rules_engine.hands.posting import start
from rules_engine.hands.pots import pots

Namer = Callable[[int], str]

_MOVES = {
    Verb.FOLD: "{name} folds",
    Verb.CHECK: "{name} checks",
    Verb.CALL: "{name} calls {to:,}",
    Verb.BET: "{name} bets {to:,}",
    Verb.RAISE: "{name} raises to {to:,}",
    Verb.KILL: "{name} has a dead hand",
    Verb.MUCK: "{name} mucks",
    Verb.LEAVE: "{name} must leave {to:,} in the pot",
}


@dataclass(frozen=True)
class Step:
    words: str
    hand: Hand  # as it stood afterwards


def history(hand: Hand, names: Mapping[int, str] | None = None) -> list[Step]:
    """The deal, and then one step for each action."""
    name = _namer(hand, names)
    posts = _posts(start(hand.setup, hand.rules, hand.label), name)
    before = play(hand.setup, [], hand.rules, hand.label)
    steps = [Step(_sentences(posts + [_move_words(move, name) for move in before.moves]), before)]
    for action in hand.actions:
        steps.append(step(steps[-1].hand, action, names))
    return steps


def step(before: Hand, action: Action, names: Mapping[int, str] | None = None) -> Step:
    name, after = _namer(before, names), act(before, action)
    moves = [_move_words(move, name) for move in after.moves[len(before.moves) :]]
    return Step(
        _sentences(_entry_words(before, action, name) + moves + _closing_words(before, after, action, name)), after
    )


def outcome_lines(hand: Hand, names: Mapping[int, str] | None = None) -> list[str]:
    """Where the chips went. Empty until the hand is over."""
    name, result = _namer(hand, names), outcome(hand)
    if result is None:
        return []
    lines = [f"{name(seat)} takes back {amount:,} uncalled." for seat, amount in result.uncalled.items()]
    for decided in result.pots:
        for share in decided.shares:
            half = "" if share.half == "whole" else f" for the {share.half}"
            cards = f" ({share.hand_name})" if share.hand_name else ""
            lines.append(f"{decided.pot.name}: {name(share.seat)} wins {share.amount:,}{half}{cards}.")
    return lines + [f"{name(seat)} forfeits {chips:,}, which leaves play." for seat, chips in result.forfeited.items()]


def decision_words(hand: Hand, decision: Decision) -> str:
    """What a decision that is yet to be made would do: "raises to 600"."""
    reach = hand.seat(decision.seat).reach
    match decision:
        case Fold():
            return "folds"
        case Check():
            return "checks"
        case Call() if hand.price.bet < reach:
            return f"calls {hand.price.bet:,}"
        case Raise(to=to) if to < reach:
            return f"raises to {to:,}" if hand.price.bet else f"bets {to:,}"
    return f"is all-in for {reach:,}"


def _namer(hand: Hand, names: Mapping[int, str] | None) -> Namer:
    return lambda seat: (names or {}).get(seat) or hand.name(seat)


def _sentences(clauses: list[str]) -> str:
    return " ".join(f"{clause}." for clause in clauses)


def _posts(hand: Hand, name: Namer) -> list[str]:
    setup = hand.setup
    clauses = ["The small blind is dead"] if setup.small_blind_seat is None else []
    for number, size in ((setup.small_blind_seat, "small"), (setup.big_blind_seat, "big")):
        if number is not None and hand.seat(number).bet:
            clauses.append(f"{name(number)} posts a {size} blind of {hand.seat(number).bet:,}")
    clauses += [f"{name(number)} posts {hand.seat(number).bet:,} to come in" for number in sorted(setup.posting)]
    antes = [seat for seat in hand.seats if seat.ante]
    if len(antes) == 1:
        clauses.append(f"{name(antes[0].number)} pays an ante of {antes[0].ante:,}")
    elif antes:
        clauses.append(f"The antes come to {sum(seat.ante for seat in antes):,}")
    for seat, player in zip(hand.seats, setup.clockwise, strict=True):
        if player.penalised:
            clauses.append(f"{name(seat.number)} is serving a penalty, so the hand is dead")
        elif seat.state is State.DEAD:
            clauses.append(f"{name(seat.number)} is away, so the hand is dead")
        elif seat.number in hand.away:
            clauses.append(f"{name(seat.number)} is away")
        elif seat.state is State.ALL_IN:
            clauses.append(f"{name(seat.number)} is all-in")
    return clauses


def _move_words(move: Move, name: Namer) -> str:
    return _MOVES[move.verb].format(name=name(move.seat), to=move.to) + (" and is all-in" if move.all_in else "")


def _entry_words(hand: Hand, action: Action, name: Namer) -> list[str]:
    """For the part of an action that is not a move."""
    match action:
        case Count(seat=seat, total=total) | AllIn(seat=seat, counted=int(total)):
            return [f"{name(seat)} is counted at {total:,} (tracked: {tracked_total(hand, seat):,})"]
        case OutOfTurn(decision=decision):
            return [f"Out of turn, {name(decision.seat)} {decision_words(hand, decision)}"]
        case Board(cards=cards):
            return [f"The board is {in_symbols(cards)}" if cards else "The board is cleared"]
        case Show(seat=seat, cards=cards):
            return [f"{name(seat)} shows {in_symbols(cards)}" if cards else f"The cards of {name(seat)} are cleared"]
        case Award():
            high, low = (" and ".join(map(name, half)) for half in (action.high, action.low))
            goes = f"high to {high}, low to {low}" if low else f"awarded to {high}"
            return [f"{pots(hand)[action.pot].name}: {goes if high else 'the award is taken back'}"]
        case Lost(seat=seat, total=total):
            return [f"{name(seat)} loses {'every chip' if total is None else format(total, ',')}"]
        case Back(seat=seat):
            return [f"{name(seat)} is back"]
        case Forfeit(seat=seat):
            return [f"{name(seat)} forfeits the pot"]
        case Misdeal():
            return ["Misdeal: all chips go back"]
    return []


def _closing_words(before: Hand, after: Hand, action: Action, name: Namer) -> list[str]:
    """For what an action says once the moves that it stands for are made."""
    match action:
        case NextStreet() if after.phase is Phase.BETTING:
            return [f"The {after.street.label.lower()} is dealt"]
        case NextStreet():
            return ["The betting is over"]
        case Won():
            high, low = (" and ".join(map(name, half)) for half in (action.high, action.low))
            pot = "a side pot" if action.side else "the pot"
            won = f"{high} {'share' if len(action.high) > 1 else 'wins'} {pot}"
            if low:
                won = f"In {pot}, the high goes to {high} and the low to {low}"
            return ["The rest of the betting was not entered"] * (after.skipped and not before.skipped) + [won]
    return []
