"""A tracked hand on its tablet. Every bet draws this, from states that are already kept."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from rules_engine.games import AnteKind, Limit
from rules_engine.hands import hand as engine
from rules_engine.hands.options import Options, options
from rules_engine.hands.pots import Pot, uncalled
from rules_engine.hands.rounds import awaits_cards, street_on_the_table
from rules_engine.hands.setup import Setup
from rules_engine.hands.winnings import PotResult, pot_results
from rules_engine.room.button import Positions
from tables.bounties.screens.words import heads
from tables.dealer.screens import parts
from tables.dealer.screens.parts import Button, PotLine, Pots
from tables.dealer.selectors import table
from tables.dealer.selectors.state import Loan, Serving, Sitter
from tables.hands.screens import prompts
from tables.hands.selectors.state import LiveHand, live_hand
from tables.live.store import Reader
from tables.seating.selectors import layout
from tournaments.core.controls import tap

MOST_POTS_SHOWN = 2
_STATES = {
    engine.State.ALL_IN: "All-in",
    engine.State.FOLDED: "Folded",
    engine.State.DEAD: "Dead hand",
    engine.State.MUCKED: "Mucked",
}


class Place(NamedTuple):
    """A chair during a hand. Its player is the one who was dealt in, whoever has the seat now."""

    number: int
    x: int
    y: int
    has_button: bool
    blind: str
    style: str
    entry_id: int | None
    name: str
    state: str = ""
    stack: int | None = None
    bet: int = 0
    cards: tuple[str, ...] = ()
    penalty: Serving | None = None
    moves_after: bool = False
    head: str = ""  # a progressive bounty


class Countdown(NamedTuple):
    seat: int
    ends: datetime
    time_up: Button


@dataclass(frozen=True)
class Hand:
    places: tuple[Place, ...]
    street: str
    streets_dealt: int  # since the hole cards, with the showdown as a fourth
    through: str
    about: str
    board: tuple[str, ...]
    pots: Pots
    all_pots: Pots | None  # if the felt has no room for them
    countdown: Countdown | None
    next: str
    last: str
    corners: tuple[Button, Button]


def project(read: Reader, table_id: int) -> Hand | None:
    hand = read(live_hand, table_id)
    loan = read(table.state, table_id).loan if hand else None
    if hand is None or loan is None or loan.pk != hand.loan_id:
        return None
    played, results = hand.played, pot_results(hand.played)
    offer, street = options(played), street_on_the_table(played)
    undecided = [] if offer else [result.pot for result in results if not result.shares]
    pots, is_crowded = _pots(hand, results, undecided), len(results) > MOST_POTS_SHOWN
    is_lit = not (awaits_cards(played) or played.losses or played.winners)
    places = _places(loan, hand, offer if is_lit else None, undecided)
    if loan.terms.has_bounty and (on_each := heads(read, loan.terms.pk, loan.terms.house, hand.entries.values())):
        places = tuple(one._replace(head=on_each.get(one.entry_id or 0, "")) for one in places)
    return Hand(
        places=places,
        street=street.label if offer else "Showdown",
        streets_dealt=int(street) if offer else len(engine.Street),
        through=hand.through,
        about=f"Hand {hand.number} · {_stakes(played.setup)}",
        board=tuple(played.board),
        pots=pots._replace(lines=pots.lines[:1]) if is_crowded else pots,
        all_pots=pots if is_crowded else None,
        countdown=_countdown(hand, offer),
        next=prompts.what_next(played, offer, undecided),
        last=hand.says or hand.last_step,
        corners=(parts.call_button(loan), parts.to_seats_mode(loan)),
    )


def _stakes(setup: Setup) -> str:
    if setup.limit is Limit.FIXED_LIMIT:
        bets = f"bets {setup.least_bet:,} and {setup.late_bet:,}"
    else:
        bets = f"{setup.small_blind:,} / {setup.big_blind:,}"
    return bets + f", {'BB ' * (setup.ante_kind is AnteKind.BIG_BLIND)}ante {setup.ante:,}" * bool(setup.ante)


def _countdown(hand: LiveHand, offer: Options | None) -> Countdown | None:
    if offer is None or hand.clock_called_at is None:
        return None
    ends = hand.clock_called_at + timedelta(seconds=hand.played.rules.clock_seconds)
    time_up = tap("rule", hand.loan_id, hand=hand.pk, seen=hand.version, what="time_up")
    return Countdown(offer.seat, ends, Button("Time is up", time_up))


def _pots(hand: LiveHand, results: list[PotResult], undecided: list[Pot]) -> Pots:
    def line(result: PotResult) -> PotLine:
        pot, names_seats = result.pot, not result.shares and (len(results) > 1 or bool(undecided))
        seats = f"seat{'s' * (len(pot.claimants) != 1)} {', '.join(map(str, sorted(pot.claimants)))}"
        name = "Pot" if len(results) == 1 else f"{pot.name}:"
        return PotLine(name, pot.amount, parts.shares(result, hand.names), seats * names_seats)

    return Pots(tuple(map(line, results)), tuple(uncalled(hand.played).items()))


def _places(loan: Loan, hand: LiveHand, offer: Options | None, undecided: list[Pot]) -> tuple[Place, ...]:
    setup, claimants = hand.played.setup, {seat for pot in undecided for seat in pot.claimants}
    positions = Positions(setup.button_seat, setup.small_blind_seat or 0, setup.big_blind_seat)
    return tuple(
        _dealt_in(chair, hand, offer, claims=chair.number in claimants)
        if chair.number in hand.entries
        else _not_dealt_in(chair)
        for chair in layout.chairs(loan, loan.sitters, positions)
    )


def _not_dealt_in(chair: layout.Chair[Sitter]) -> Place:
    where, sitter = (chair.number, chair.x, chair.y, chair.button, chair.blind), chair.seat
    if sitter is None:
        return Place(*where, "empty", None, "Blocked" if chair.blocked else "Open")
    return Place(*where, "folded", sitter.entry_id, sitter.name, "Not dealt in", penalty=sitter.penalty)


def _dealt_in(chair: layout.Chair[Sitter], hand: LiveHand, offer: Options | None, *, claims: bool) -> Place:
    number, played = chair.number, hand.played
    player, to_act = played.seat(number), offer is not None and offer.seat == number
    stayed = chair.seat if chair.seat and chair.seat.entry_id == hand.entries[number] else None
    return Place(
        number=number,
        x=chair.x,
        y=chair.y,
        has_button=chair.button,
        blind=chair.blind,
        style="folded" if not player.live else "to-act" if to_act else "claims" if claims else "",
        entry_id=hand.entries[number],
        name=hand.names[number],
        state=prompts.on_seat(offer) if offer and to_act else _state(played, player),
        stack=player.stack,
        bet=player.bet,
        cards=() if to_act else tuple(player.cards or ()),
        penalty=stayed.penalty if stayed and not to_act else None,
        moves_after=stayed is None,
    )


def _state(played: engine.Hand, player: engine.Seat) -> str:
    if lost := next((lost for lost in played.losses if lost.seat == player.number), None):
        return f"Lost {lost.total:,}" if lost.total else "Lost all"
    if any(player.number in won.high + won.low for won in played.winners):
        return "Wins"
    if player.live and player.number in played.away:
        return "Away"
    acted_early = any(decision.seat == player.number for decision in played.held)
    return "Acted early" if acted_early else _STATES.get(player.state, "")
