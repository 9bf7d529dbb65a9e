"""The start of a hand: antes, blinds, and the hands of absent players."""

from rules_engine.games import AnteKind
from rules_engine.hands.hand import Hand, Seat, State
from rules_engine.hands.price import blind_price
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Player, Setup
from rules_engine.hands.streets import pass_turn


def start(setup: Setup, rules: Betting, label: str = "Seat {}") -> Hand:
    matched_ante = 0
    if setup.ante_kind is AnteKind.PER_PLAYER and not setup.dead_antes:
        matched_ante = min(map(setup.ante_due, setup.players))
    dead = dead_at_the_deal(setup, rules)
    seats = tuple(_post(setup, player, matched_ante, player.seat in dead) for player in setup.clockwise)
    away = frozenset(player.seat for player in setup.players if player.absent and rules.absent_hand_dies == "in_turn")
    hand = Hand(setup, rules, label, seats, blind_price(setup), away=away - dead)
    return pass_turn(hand, setup.position[setup.last_to_act] + 1)


def dead_at_the_deal(setup: Setup, rules: Betting | None = None) -> set[int]:
    penalised = {player.seat for player in setup.players if player.penalised}
    if rules and rules.absent_hand_dies == "in_turn":
        return penalised
    dead = penalised | {player.seat for player in setup.players if player.absent}
    if len(dead) < len(setup.players):
        return dead
    # Somebody has to win the blinds: whoever would be the last to fold, unless they are serving a penalty.
    last = setup.position[setup.big_blind_seat]
    return dead - {min(dead - penalised, key=lambda seat: (last - setup.position[seat]) % len(dead))}


def _post(setup: Setup, player: Player, matched_ante: int, dead: bool) -> Seat:
    if setup.ante_kind is AnteKind.PER_PLAYER:
        ante = min(setup.ante_due(player), player.stack)
        blind = min(setup.blind_due(player.seat), player.stack - ante)
    else:
        blind = min(setup.blind_due(player.seat), player.stack)
        ante = min(setup.ante_due(player), player.stack - blind)
    matched = min(ante, matched_ante)
    stack = player.stack - ante - blind
    return Seat(
        player.seat,
        stack,
        bet=blind,
        staked=blind + matched,
        dead_money=ante - matched,
        ante=ante,
        all_in_for=0 if stack else blind,
        out=State.DEAD if dead else None,
    )
